"""Annotation that is not understood is set aside, and its words are tagged anew."""

import json
import re

import pytest

from lexbuild import Lexicon
from lexbuild.corpus.files import find_sources
from lexbuild.corpus.passage import Markup
from lexbuild.corpus.readers import Notices, ReadOptions, read_passages
from lexbuild.errors import InputError

PLAIN = "Ann didn't sell the car to Tom."
WORDS = "Ann did n't sell the car to Tom .".split()
PENN = "NNP VBD RB VB DT NN TO NNP .".split()
UPOS = "PROPN AUX PART VERB DET NOUN ADP PROPN PUNCT".split()
CLAWS = "NP0 VDD XX0 VVI AT0 NN1 PRP NP0 PUN".split()
BROWN = "np dod * vb at nn in np .".split()
UD = "nsubj aux advmod root det obj case obl punct"


def table(*columns, between="\t"):
    columns = [[c] * len(WORDS) if isinstance(c, str) else c for c in columns]
    return "".join(between.join(map(str, row)) + "\n" for row in zip(*columns, strict=True))


def conll(relations, heads="4 4 4 0 6 4 8 4 4", upos=UPOS, xpos=PENN):
    tree = heads.split(), relations.split()
    return table(range(1, 10), WORDS, "_", upos, xpos, "_", *tree, "_", "_") + "\n"


def inline(mark, tags):
    return " ".join(map(mark.join, zip(WORDS, tags, strict=True))) + "\n"


SPACY = conll("nsubj aux neg ROOT det dobj prep pobj punct", "4 4 4 0 6 4 4 7 4")
BNC = (
    '<p><s n="1"><w c5="NP0">Ann </w><w>did</w><w>n&apos;t </w><w>sell </w><w>the </w>\n'
    '<w\nc5="NN1">car </w><w>to </w><w>Tom</w><c c5="PUN">.</c></s></p>\n'
)
TEI = f"<p><s>{''.join(f'<w>{word}</w>' for word in WORDS[:-1])}<pc>.</pc></s></p>"
CHAT = (
    "*MOT:\t&-um Ann <did sell> [//] didn't sell (.) the [/] the tar [: car] [*]\n"
    "\tto Tom@f . [+ bch] \x15100_200\x15\n%mor:\tn:prop|Ann v|sell\n\tn|car .\n"
)
TREE = (
    "( (S (NP-SBJ (NNP Ann)) (VP (VBD did) (RB n't)\n (VP (VB sell) (NP (DT the) (NN car))\n"
    " (NP (-NONE- *T*-1)) (PP (TO to) (NP (NNP Tom))))) (. .)) )\n"
)
VERTICAL = f"<s>\n{table(WORDS, CLAWS, WORDS)}</s>\n".replace("\n.", "\n<g/>\n.")
FILES = {
    "spacy.conllu": SPACY * 2,
    "stanford.conll": conll("nsubj aux neg root det dobj prep pobj punct", upos=PENN) * 2,
    "ud1.conllu": conll("nsubj aux neg root det dobj case nmod punct") * 2,
    "sud.conllu": conll("subj root mod comp:aux det comp:obj comp:obl comp:obj punct") * 2,
    "claws.conllu": conll(UD, upos="_", xpos=CLAWS) * 2,
    "untagged.conllu": conll("_ " * 9, "_ " * 9, "_", "_") * 2,
    "2009.conll": (table(range(1, 10), *[WORDS] * 3, PENN, PENN, *"__00", "SBJ", *"___") + "\n")
    * 2,
    "2003.conll": "-DOCSTART- -X- O\n\n" + (table(WORDS, PENN, "O", between=" ") + "\n") * 2,
    "spaces.conllu": conll(UD).replace("\t", "  ") * 2,
    "corpus.vrt": f'<doc id="1">\n{VERTICAL * 2}</doc>\n',
    "bare.vert": f"<s>\n{table(WORDS)}</s>\n" * 2,
    "A00.xml": f"<bncDoc><teiHeader><title>We sold it</title></teiHeader>\n{BNC * 2}</bncDoc>",
    "tei.xml": f'<?xml version="1.0"?>\n<TEI><text>{TEI * 2}</text></TEI>',
    "talk.cha": f"@UTF8\n@Begin\n@Participants:\tMOT Mother\n{CHAT * 2}@End\n",
    "wsj.mrg": TREE * 2,
    "brown.pos": f"\n\t{inline('/', BROWN)}\n" * 2,
    "lemmas.pos": inline("/", [f"{tag}/x" for tag in PENN]) * 2,
    "penn.tagged": inline("_", PENN) * 2,
    "claws.tagged": inline("_", CLAWS) * 2,
}


def told(path, language="en"):
    said = []
    (source,) = find_sources([path], ReadOptions()).sources
    return list(read_passages(source, ReadOptions(), language, Notices(said.append))), said


@pytest.mark.parametrize("renamed", [False, True])
@pytest.mark.parametrize("name", FILES)
def test_the_words_are_read_where_they_stand(save, name, renamed):
    passages, said = told(save(FILES[name], "corpus.txt" if renamed else name))
    assert [(p.text, p.markup) for p in passages] == [(PLAIN, Markup.NONE)] * 2
    assert len(said) == 1
    assert "tagged anew" in said[0]
    lines = FILES[name].split("\n")
    if name == "talk.cha":  # Only an utterance has a place.
        assert [passage.line for passage in passages] == [4, 8]
        return
    for passage in passages:
        for word in re.finditer("Ann|sell|car|Tom", passage.text):
            place = passage.position(word.start())
            assert lines[place.line - 1].startswith(word[0], place.column - 1)


@pytest.mark.parametrize("content", [conll(UD), conll("_ " * 9, "_ " * 9), inline("/", PENN)])
def test_annotation_that_is_understood_is_kept(save, content):
    (passage,), said = told(save(content))
    assert passage.markup is not Markup.NONE
    assert not said


@pytest.mark.parametrize("content", [conll("_ " * 9, "_ " * 9), inline("/", UPOS)])
def test_another_language_is_not_parsed_by_english_word_order(save, content):
    (passage,), (said,) = told(save(content), "de")
    assert (passage.text, passage.markup) == (PLAIN, Markup.NONE)
    assert "no trees" in said


def test_a_stray_sentence_without_a_tree_in_another_language_is_rejected(build):
    db = build(conll(UD) * 9 + conll("_ " * 9, "_ " * 9), language="de")
    with Lexicon(db) as lexicon:
        assert lexicon.build.rejected == 1


def test_a_build_that_rejects_most_of_its_input_fails(build):
    with pytest.raises(InputError, match=r"(?s)Most of the corpus .* 2 of 3 .*line 11: .*cycle"):
        build(conll(UD) + conll(UD, "4 4 4 1 6 4 8 4 4") * 2)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<?xml version='1.0'?><feed><entry>She left.</entry></feed>", "neither TEI.*--format xml"),
        ("<s><w>She</s>", "line 1: not valid XML"),
    ],
)
def test_words_that_cannot_be_had(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_every_command_reads_them_as_the_plain_text_and_says_so(cli, sample_db, tmp_path):
    def clauses(result):
        lines = map(json.loads, result.stdout.splitlines())
        return [
            (c["structure"], [a["word"] for a in c["arguments"] + c["adjuncts"]])
            for line in lines
            for c in line["clauses"]
        ]

    for name in ("spacy.conllu", "corpus.vrt"):
        (tmp_path / name).write_text(FILES[name])
    plain = clauses(cli("analyze", "-", "--json", "--db", sample_db, stdin=PLAIN))
    assert plain[0][1] == ["Ann", "car", "Tom"]
    for command in ("analyze", "check"):
        result = cli(command, tmp_path, "--json", "--db", sample_db)
        assert clauses(result) == plain * 4
        assert result.stderr.count("anew") == 2
    result = cli("induce", tmp_path, "--tagger", "regex", "--db", tmp_path / "new.db")
    assert result.stderr.count("anew") == 2
    with Lexicon(tmp_path / "new.db") as lexicon:
        assert "obj" in [slot.slot for slot in lexicon.slots("sell")]
