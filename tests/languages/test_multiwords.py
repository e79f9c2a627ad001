"""Each word of a multiword token is marked on its own letters."""

import pytest

from lexbuild import Lexicon
from lexbuild.corpus.passage import Markup, Passage
from lexbuild.tokens import ROOT, Token, length_in, word_starts
from lexbuild_spacy.labels import to_ud


def letters(text, tokens):
    return [text[t.start :][: length_in(text, tokens, at)] for at, t in enumerate(tokens)]


@pytest.mark.parametrize(
    ("whole", "forms", "marked"),
    [
        ("levou-o", "levou o", "levou o"),
        ("Nela", "Em ela", "N ela"),
        ("dir-lhe-ia", "diria lhe", "dir lhe"),
        ("comprá-la-ia", "compraria a", "comprá la"),
        ("vendê-lo", "vender o", "vendê lo"),
        ("deu-lho", "deu lhe o", "deu lh o"),
        ("deu-no-lo", "deu nos o", "deu no lo"),
        ("auto-excluiu-se", "auto-excluiu se", "auto-excluiu se"),
        ("pelo", "por o", "pel o"),
        ("à", "a a", "à à"),
        ("dámelo", "da me lo", "dá me lo"),
        ("au", "à le", "au au"),
        ("zum", "zu dem", "zu m"),
        ("won't", "will not", "wo n't"),
    ],
)
def test_words_are_placed_in_their_token(whole, forms, marked):
    placed = zip(forms.split(), word_starts(whole, forms.split()), strict=True)
    assert letters(whole, [Token(form, at, "", "X") for form, at in placed]) == marked.split()


TREEBANK = """\
1-2 Levou-o _ _ _ _ _ _ _ _
1 Levou levar VERB _ VerbForm=Fin 0 root _ _
2 o ele PRON _ Case=Acc 1 obj _ _
3-4 nela _ _ _ _ _ _ _ SpaceAfter=No
3 em em ADP _ _ 4 case _ _
4 ela ela PRON _ _ 1 obl _ _
5 . . PUNCT _ _ 1 punct _ _

1 Ela ela PRON _ _ 2 nsubj _ _
2-3 dir-lhe-ia _ _ _ _ _ _ _ _
2 diria dizer VERB _ VerbForm=Fin 0 root _ _
3 lhe ele PRON _ Case=Dat 2 iobj _ _
""".replace(" ", "\t")


def test_a_treebanks_words_are_marked_and_analysed_in_place(build):
    with Lexicon(build(TREEBANK, "corpus.conllu", language="pt")) as lexicon:
        examples = [lexicon.concordance(verb)[0] for verb in ("levar", "dizer")]
        passage = Passage(TREEBANK.split("\n\n")[0], markup=Markup.CONLLU)
        (clause,) = next(lexicon.analyze_all([passage])).clauses
    assert [(e.text, [e.text[m.start : m.end] for m in e.marks]) for e in examples] == [
        ("Levou-o nela.", ["Levou", "o", "ela"]),
        ("Ela dir-lhe-ia", ["Ela", "dir", "lhe"]),
    ]
    assert [(p.word, p.start) for p in clause.arguments + clause.adjuncts] == [("o", 6), ("ela", 9)]


@pytest.mark.parametrize(
    ("whole", "lemma", "upos", "relation", "marked"),
    [
        ("levou-o", "levar ele", "VERB", "ROOT", "levou o"),
        ("dir-lhe-ia", "dir-lhe-ia", "VERB", "ROOT", "dir lhe"),
        ("nela", "em ela", "PRON", "obl", "n ela"),
        ("farlo", "fare lo", "VERB", "ROOT", "far lo"),
        ("dándole", "dar él", "VERB", "ROOT", "dándo le"),
        ("hacerlos", "hacer él", "VERB", "ROOT", "hacer los"),
    ],
)
def test_spacys_tokens_are_parted_at_the_right_letter(whole, lemma, upos, relation, marked):
    sentence = [Token(whole, 0, lemma, upos, "", "", ROOT, relation)]
    assert letters(whole, to_ud(sentence, frozenset({"obj", "ROOT"}))) == marked.split()
