"""The slots model on generated text, in which the right answers were planted."""

import random
import re

import pytest

import lexbuild
from lexbuild import BuildOptions, Lexicon

PEOPLE = "farmer teacher doctor soldier girl lawyer sailor nurse baker judge".split()
FOOD = "soup cheese bread sandwich pie stew salad biscuit".split()
THINGS = "map engine report theory lamp method signal plan truck storm".split()
PLACES = "village city harbor valley region".split()
DAYS = "Monday Tuesday Friday".split()


def sentence(rng):
    def the(words):
        return f"the {rng.choice(words)}"

    core = rng.choice(
        [
            f"relied on {the(THINGS)}",
            f"ate {the(FOOD)}",
            f"paid attention to {the(THINGS)}",
            f"bought {the(THINGS)} from {the(PEOPLE)} for ${rng.randrange(10, 99)}",
            f"bought {the(THINGS)}",
            f"noticed {the(THINGS + FOOD + PLACES)}",
            f"explained {the(['idea', 'theory', 'concept', 'notion', 'belief', 'principle'])}",
            *(f"{verb} {the(THINGS)}" for verb in ("liked", "wanted", "hated", "mentioned")),
            "laughed",
            "waited",
            "sneezed",
        ]
    )
    adjuncts = [f"on {rng.choice(DAYS)}", f"in {the(PLACES)}", "anyway"]
    parts = [the(PEOPLE), core, *(adjunct for adjunct in adjuncts if rng.random() < 0.15)]
    if rng.random() < 0.1:
        parts.insert(0, f"in {the(PLACES)},")
    text = " ".join(parts)
    return f"{text[0].upper()}{text[1:]}."


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    rng, path = random.Random(0), tmp_path_factory.mktemp("planted") / "corpus.txt"
    path.write_text("\n\n".join(sentence(rng) for _ in range(4000)))
    return path


@pytest.fixture(scope="module")
def lexicon(corpus):
    lexbuild.induce([corpus], corpus.with_suffix(".db"), BuildOptions(tagger="regex", jobs=1))
    with Lexicon(corpus.with_suffix(".db")) as opened:
        yield opened


def top(lexicon, verb, number=1):
    return [structure.structure for structure in lexicon.structures(verb, number)]


def test_a_selected_preposition_is_an_argument_and_a_shared_one_is_not(lexicon):
    (clause,) = lexicon.analyze("The girl relied on the map in the city on Monday anyway.").clauses
    assert [part.word for part in clause.arguments] == ["girl", "map"]
    assert [part.word for part in clause.adjuncts] == ["city", "Monday", "anyway"]
    assert top(lexicon, "laugh", 5) == ["laugh(PERSON)"]


def test_a_word_or_its_type_or_thing(lexicon):
    assert top(lexicon, "eat") == ["eat(PERSON, FOOD)"]
    assert [found.expression for found in lexicon.expressions("pay")] == ["pay attention to"]
    assert top(lexicon, "notice") == ["notice(PERSON, THING)"]


def test_a_pronoun_takes_the_dominant_type_of_its_slot(lexicon):
    assert lexicon.analyze("She ate a zorble.").clauses[0].structure == "eat(PERSON, FOOD)"


def test_four_arguments(lexicon):
    assert any(s.endswith("from PERSON, for MONEY)") for s in top(lexicon, "buy", 4))


def test_the_limit_on_arguments_is_an_option(corpus, tmp_path):
    options = BuildOptions(tagger="regex", jobs=1, max_arguments=3)
    lexbuild.induce([corpus], tmp_path / "three.db", options)
    with Lexicon(tmp_path / "three.db") as three:
        assert max(len(s.arguments) for s in three.structures("buy")) == 3


def test_plausibility_generalises_to_unseen_words_and_verbs(lexicon):
    def fit(word):
        return lexicon.plausibility("eat", "obj", word)

    assert fit("soup") > fit("pizza") > fit("idea") > 0
    assert fit("Soups") == fit("soup")
    assert lexicon.plausibility("zorb", "obl:under", "blick") > 0


def test_the_slot_chooses_a_nouns_sense(build):
    text = " ".join(
        f"{who} {verb} the {noun}."
        for who in ("He", "She", "We")
        for verb, nouns in {
            "polished": "table lamp spoon mirror chair shelf kettle desk",
            "caught": "fish sparrow rabbit spider moth beetle",
            "cooked": "fish soup stew sausage pasta pudding",
        }.items()
        for noun in nouns.split()
    )
    with Lexicon(build(text)) as small:
        types = {
            (verb, word.word): word.type
            for verb in ("polish", "catch", "cook")
            for slot in small.slots(verb)
            for word in slot.words
        }
    assert types["polish", "table"] == "ARTIFACT"
    assert (types["catch", "fish"], types["cook", "fish"]) == ("ANIMAL", "FOOD")


def test_the_users_types_replace_the_built_in_ones(build, tmp_path):
    drugs = ["aspirin", "zorbitol", "insulin", "heparin", "morphine"]
    table = tmp_path / "types.csv"
    table.write_text("Word;Type\n" + "".join(f"{drug};drug\n" for drug in [*drugs, "unseenol"]))
    others = [f"He noticed the {noun}." for noun in THINGS + FOOD + PLACES]
    text = " ".join([*(f"She prescribed {drug}." for drug in drugs), *others])
    with Lexicon(build(text, types=table)) as small:
        assert top(small, "prescribe") == ["prescribe(PERSON, DRUG)"]
        assert small.analyze("He prescribed unseenol.").clauses[0].arguments[1].filler == "DRUG"


def test_analysis_reads_a_corpus_sentence_as_the_build_did(sample_db):
    with Lexicon(sample_db) as sample:
        for verb in ("buy", "give", "rely", "move"):
            for structure in sample.structures(verb):
                for example in sample.concordance(verb, structure=structure.rank):
                    found = {clause.structure for clause in sample.analyze(example.text).clauses}
                    no_subject = re.sub(r"\(\w+", "(_", structure.structure)
                    assert found & {structure.structure, no_subject}, example.text
