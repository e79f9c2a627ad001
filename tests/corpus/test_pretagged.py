import pytest

from lexbuild.corpus.annotation import MAX_TOKENS
from lexbuild.corpus.passage import Markup, Passage, Position
from lexbuild.corpus.pretagged import parse_pretagged, word_position
from lexbuild.errors import InputError
from lexbuild.tokens import ROOT, Token


def conllu(*lines):
    """Columns are given with spaces between, and those left out at the end are empty."""
    return "".join("\t".join([*line.split(" "), *"_" * 10][:10]) + "\n" for line in lines)


def parse(*lines):
    return parse_pretagged(Passage(conllu(*lines), 10, markup=Markup.CONLLU))


RAN = "# text = Ann ran\n" + conllu("1 Ann Ann PROPN _ _ 2 nsubj", "2 ran run VERB _ _ 0 root")


def test_a_sentence():
    parsed = parse(
        "1 Ann Ann PROPN NNP _ 2 nsubj _ NER=B-PER",
        "2-3 didn’t _ _ _ _ _ _ _ SpaceAfter=No",
        "2 did do VERB VBD Mood=Ind 0 root _ ner=O",
        "3 n’t not PART RB _ 2 advmod",
        "3.1 go go VERB",
        "4 . . PUNCT . _ 2 punct",
    )
    assert parsed.text == "Ann didn't."
    assert parsed.sentences == [
        [
            Token("Ann", 0, "Ann", "PROPN", "Number=Sing", "PERSON", 1, "nsubj"),
            Token("did", 4, "do", "VERB", "Mood=Ind", "", ROOT, "root"),
            Token("n't", 7, "not", "PART", "", "", 1, "advmod"),
            Token(".", 10, ".", "PUNCT", "", "", 1, "punct"),
        ]
    ]


def test_a_contraction_whose_words_are_not_in_it():
    parsed = parse("1 Gosto", "2-3 do", "2 de", "3 o", "4 mar")
    assert parsed.text == "Gosto do mar"
    assert [token.start for token in parsed.sentences[0]] == [0, 6, 7, 9]


def test_what_is_missing_or_odd():
    (sentence,) = parse("1 sold _ _ VBD", "2 _ _ SYM", "3 a\u2028b", "4 #").sentences
    assert sentence[0] == Token("sold", 0, "", "VERB", "Tense=Past|VerbForm=Fin")
    assert [(t.form, t.lemma) for t in sentence[1:]] == [("_", "_"), ("a b", ""), ("#", "")]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["1 a a X _ _ 0 root", "2 b b X _ _ 3 dep", "3 c c X _ _ 2 dep"], "line 11: .*cycle"),
        (["1 a a X _ _ 1 dep"], "line 10: .*cycle"),
        (["1 a a X _ _ 0 root", "2 b b X _ _ 7 dep"], "line 11: the head '7'"),
        (["1 a a X _ _ -1 dep"], "line 10: the head '-1'"),
        (["1 a a X _ _ 0 root", "2 b b X _ _ 1 dobj"], "line 11: the relation 'dobj'"),
        (["1 a a _ NN1"], "line 10: the tag 'NN1'"),
        (["1 a", "3 b"], "line 11: expected word 2"),
        ([f"{n + 1} a" for n in range(MAX_TOKENS + 1)], "line 10: .*limit of 500"),
    ],
)
def test_a_bad_sentence(lines, message):
    with pytest.raises(InputError, match=f"^{message}"):
        parse(*lines)


@pytest.mark.parametrize("name", ["a.conllu", "A.CONLL", "a.txt", "train"])
def test_a_bad_sentence_leaves_the_others_whole(read, name):
    first, bad, last = read(f"{RAN}\n1 spaces not tabs\n\n# only a comment\n\n\ufeff{RAN}", name)
    assert parse_pretagged(first) == parse_pretagged(last)
    with pytest.raises(InputError, match=r"^line 5: expected 10 tab-separated columns"):
        parse_pretagged(bad)
    assert word_position(last, 4) == Position(11, 3)


def test_files_joined_without_a_blank_line(read):
    (passage,) = read(f"{RAN}\ufeff{RAN}")
    assert [[t.head for t in s] for s in parse_pretagged(passage).sentences] == [[1, ROOT]] * 2


def test_entity_words_in_tagged_text(read):
    passages = read(
        "person/PRP\tbought/VBD\tthing/PRP number/CD days/NNS ago/RB\n"
        "a/DT number/NN date/VBP organization/NNP\n"
    )
    assert [[t.entity for t in parse_pretagged(p).sentences[0]] for p in passages] == [
        ["PERSON", "", "THING", "NUMBER", "", ""],
        ["", "", "", "ORGANIZATION"],
    ]
    assert word_position(passages[1], 2) == Position(2, 6)


@pytest.mark.parametrize("space", [" ", "\n"])
def test_wrapped_tagged_text_is_cut_at_full_stops(read, space):
    text = "``/`` We/PRP ate/VBD 1\\/2/CD ./. ''/'' It/PRP was/VBD good/JJ ./. Go/VB !/."
    parsed = map(parse_pretagged, read(text.replace(" ", space)))
    found = [" ".join(t.form for t in sentence) for p in parsed for sentence in p.sentences]
    assert found == ['" We ate 1/2 . "', "It was good .", "Go !"]


@pytest.mark.parametrize(
    "space", ["2\t \t \tSPACE\t_SP\t_\t1\t\t_\t_", "2\t\xa0\t_\tX" + "\t_" * 6]
)
def test_a_token_that_is_a_space_leaves_the_tree(read, space):
    ann, ran = conllu("1 Ann Ann PROPN _ _ 3 nsubj"), conllu("3 ran run VERB _ _ 0 ROOT")
    (passage,) = read(f"{ann}{space}\n{ran}")
    parsed = parse_pretagged(passage)
    assert parsed == parse_pretagged(*read(RAN))
    assert word_position(passage, 4) == Position(3, 3)


@pytest.mark.parametrize("name", ["a.conllup", "a.txt"])
def test_conllu_plus(read, name):
    header = "# global.columns = ID UPOS FORM HEAD DEPREL LEMMA PARSEME:MWE\n"
    sentence = "1\tPROPN\tAnn\t2\tnsubj\tAnn\t*\n2\tVERB\tran\t0\troot\trun\t*\n\n"
    _, second = read(header + sentence * 2, name)
    assert parse_pretagged(second) == parse_pretagged(*read(RAN))
    assert word_position(second, 4) == Position(6, 8)


def test_an_unknown_tag_is_named():
    with pytest.raises(InputError, match=r"^line 3: 'the/at'"):
        parse_pretagged(Passage("the/at jury/nn", 3, markup=Markup.SLASHED))


@pytest.mark.parametrize(
    ("text", "upos"),
    [
        ("She/PRP has/VBZ not/RB left/VBN", "PRON AUX PART VERB"),
        ("She/PRP had/VBD it/PRP washed/VBN", "PRON VERB PRON VERB"),
        ("Did/VBD Ann/NNP do/VB this/DT ?/.", "AUX PROPN VERB PRON PUNCT"),
        ("to/TO go/VB to/TO Rome/NNP", "PART VERB ADP PROPN"),
        ("after/IN lunch/NN ,/, after/IN Ann/NNP left/VBD", "ADP NOUN PUNCT SCONJ PROPN VERB"),
        ("cars/NNS that/WDT were/VBD sold/VBN", "NOUN PRON AUX VERB"),
    ],
)
def test_penn_tags_are_read_in_context(text, upos):
    words = (item.split("/") for item in text.split())
    from_conllu = parse(*(f"{n} {word} _ _ {tag}" for n, (word, tag) in enumerate(words, 1)))
    for parsed in (from_conllu, parse_pretagged(Passage(text, markup=Markup.SLASHED))):
        assert [token.upos for token in parsed.sentences[0]] == upos.split()
