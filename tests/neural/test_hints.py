"""Hints reach the model from any source of English, and the corpus can outweigh them."""

import re
from pathlib import Path

import pytest

import lexbuild
from lexbuild import BuildOptions, Lexicon
from lexbuild.clauses.sentences import read_pretagged, read_tagged, tag
from lexbuild.corpus.passage import Markup, Passage
from lexbuild.corpus.segments import Segment
from lexbuild.tagging.registry import TaggerChoice
from lexbuild.tokens import Hints
from lexbuild_regex import RegexTagger

SAMPLE = Path(__file__).parents[2] / "corpus/sample"
TREE = """\
1	She	she	PRON	_	_	2	nsubj	_	_
2	ate	eat	VERB	_	Tense=Past|VerbForm=Fin	0	root	_	_
3	fish	fish	NOUN	_	_	2	obl	_	_
"""


def test_auto_chooses_the_neural_tagger_and_workers_change_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("lexbuild.corpus.chunks._LARGEST", 2000)
    dumps = []
    for jobs in (1, 2):
        monkeypatch.setenv("LEXBUILD_CACHE", str(tmp_path / f"cache-{jobs}"))
        lexbuild.induce([SAMPLE / "farm.txt"], tmp_path / f"{jobs}.db", BuildOptions(jobs=jobs))
        with Lexicon(tmp_path / f"{jobs}.db") as lexicon:
            assert lexicon.build.tagger == "neural"
            tables = ("dependents", "clauses", "structures", "verb_slots", "word_types")
            dumps.append(
                [lexicon.connection.execute(f"SELECT * FROM {t}").fetchall() for t in tables]
            )
    assert dumps[0] == dumps[1]


def test_a_treebank_gains_hints_and_keeps_its_tree():
    (read,) = read_pretagged(Passage(TREE, markup=Markup.CONLLU), "en")
    (clause,) = read.clauses
    assert [token.relation for token in read.tokens] == ["nsubj", "root", "obl"]
    assert (clause.hints.confidence, clause.hints.sense[:5]) == (1, "eat%2")
    assert clause.dependents[1].prior.type in ("FOOD", "ANIMAL")
    assert clause.dependents[1].prior.argument > 0.5


def test_tagged_words_gain_heads_and_keep_their_tags():
    text = "The/DT farmer/NN gave/VBD the/DT goats/NNS some/DT hay/NNP ./."
    (read,) = read_pretagged(Passage(text, markup=Markup.SLASHED), "en")
    slots = {found.slot: found.lemma for found in read.clauses[0].dependents}
    assert slots == {"subj": "farmer", "iobj": "goat", "obj": "hay"}
    assert read.tokens[6].upos == "PROPN"


@pytest.mark.parametrize(("name", "hinted"), [("spacy", True), ("regex", False)])
def test_spacy_gains_hints_and_the_fast_fallback_does_not(name, hinted, request):
    if name == "spacy":
        request.getfixturevalue("spacy_ready")
    tagger, segment = TaggerChoice(name, None, "en").load(), Segment(0, "She relied on the map.")
    (read,) = read_tagged(tagger, segment, tag(tagger, [segment], "en")[0], "en")
    (clause,) = read.clauses
    assert bool(clause.hints.sense) == hinted
    assert ((clause.dependents[-1].prior.argument or 0) > 0.5) == hinted


def test_one_use_is_enough_to_find_an_argument(build):
    text = "She told a story to the children."
    with Lexicon(build(text, tagger="neural")) as lexicon:
        assert lexicon.analyze(text).clauses[0].pattern == "subj obj obl:to"


def test_a_cell_of_the_body_is_no_artifact(build):
    text = "The virus infects liver cells. The drug kills tumor cells. We cultured the cells."
    with Lexicon(build(text, tagger="neural")) as lexicon:
        words = [word for slot in lexicon.slots("infect") for word in slot.words]
        (clause,) = lexicon.analyze("Bacteria invade epithelial cells.").clauses
    assert {word.type for word in words if word.word == "cell"} <= {"BODY_PART"}
    assert clause.arguments[1].filler == "BODY_PART"


@pytest.fixture
def hinting(monkeypatch):
    """Has the regex tagger give the hints that a function makes of each token."""

    def use(hints_of):
        def tag_with_hints(self, texts, plain=RegexTagger.tag):
            tagged = plain(self, texts)
            for sentence in (sentence for text in tagged for sentence in text):
                for token in sentence:
                    token.hints = hints_of(token, sentence)
            return tagged

        monkeypatch.setattr(RegexTagger, "tag", tag_with_hints)

    return use


def test_the_corpus_outweighs_a_hint_that_an_argument_is_none(build, hinting):
    def hints(token, sentence):
        chance = {"map": 0.3, "radio": 0.9, "deck": 0.05}
        return Hints(arguments={word.start: chance.get(word.form, 0.9) for word in sentence})

    hinting(hints)
    bare = [f"He {verb}." for verb in "sang waited slept ran wept stood".split()]
    text = "\n\n".join(["She relied on the radio.", "He sang on the deck.", *bare] * 40)
    with Lexicon(build(text)) as lexicon:
        patterns = [
            lexicon.analyze(f"She {v} on the map.").clauses[0].pattern for v in ("relied", "sang")
        ]
    assert patterns == ["subj obl:on", "subj"]


def test_the_corpus_outweighs_a_wrong_type_and_the_users_types_are_final(build, hinting, tmp_path):
    hinting(lambda token, _: Hints(type="ARTIFACT") if token.form in ("fish", "pap") else None)
    foods = "fish soup stew sausage pasta pudding rice bread cheese salad pie pap".split()
    things = "lamp spoon mirror chair shelf kettle desk hammer".split()
    text = [f"She cooked the {food}." for food in foods] + [f"He sold the {t}." for t in things]
    (types := tmp_path / "types.csv").write_text("word,type\npap,gruel\n")
    with Lexicon(build("\n\n".join(text * 9), types=types)) as lexicon:
        found = {word.word: word.type for word in lexicon.slots("cook", 20)[1].words}
    assert (found["fish"], found["pap"]) == ("FOOD", "GRUEL")


def test_a_doubtful_clause_is_the_last_example(build, hinting):
    hinting(lambda _, sentence: Hints(confidence=0.2 if sentence[0].form == "She" else 1))
    text = "She bought the old house by the mill. Tom and his sister later bought it, I think. "
    with Lexicon(build(text + "We bought a house.", min_support=1)) as lexicon:
        first = next(iter(lexicon.concordance("buy")))
    assert not re.match("She", first.text)
