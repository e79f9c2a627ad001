"""What makes an entry read like a dictionary's, on a made-up corpus with the neural tagger."""

import csv
import io
import json
import random

import pytest

import lexbuild
from lexbuild import Lexicon
from lexbuild.english import wordnet

PEOPLE = "farmer teacher sailor baker soldier painter driver".split()
THINGS = "lamp boat coat ladder wagon knife".split()
PRINTABLE = "Most farmers sell fresh eggs at the market."


def sentence(draw):
    who, what = draw.choice(PEOPLE), draw.choice(THINGS)
    crime = draw.choice(["murder", "murder", "fraud", "theft"])
    return draw.choice(
        [
            f"The police charged a suspect with {crime}.",
            f"The {who} charged a {draw.choice(['fee', 'premium', 'commission'])}.",
            f"The {who} cannot afford to {draw.choice(['wait', 'lose', 'travel'])}.",
            f"The {who} started to {draw.choice(['cry', 'laugh'])}.",
            f"The {who} started {draw.choice(['singing', 'running'])}.",
            f"The {who} argued about the {what}.",
            f"The {who} ran away.",
            f"The {who} got rid of the {what}.",
            f"The {who} took the {what} for granted.",
            f"The {who} looked forward to the {draw.choice(['party', 'trip', 'holiday'])}.",
            f"The {who} shook his head.",
            f"The {who} bought a {what}.",
            f"The {who} looked for the {what}.",
            f"The {who} can do with a {what}.",
            f"The {draw.choice(['wop', 'wop', 'nurse', 'judge'])} complained.",
        ]
    )


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    draw, path = random.Random(0), tmp_path_factory.mktemp("dictionary") / "corpus.txt"
    lines = [sentence(draw) for _ in range(500)]
    lines += [
        "But then Hobbs sold it to Mrs. Grundy.",
        "sold the eggs",
        "He sold those.",
        PRINTABLE,
    ]
    lines += ["Thou sellest eggs, quoth he, and he sold eggs.", "The farmer sold eggs up."]
    path.write_text("\n\n".join(lines))
    lexbuild.induce([path], path.with_suffix(".db"), lexbuild.BuildOptions(jobs=1))
    return path.with_suffix(".db")


@pytest.fixture(scope="module")
def lexicon(db):
    with Lexicon(db) as opened:
        yield opened


def in_words(structures):
    return {each.reading: each.phrase for each in structures}


def test_a_structure_has_a_plain_reading_and_a_phrase_that_occurs(lexicon):
    found = in_words(lexicon.structures("charge"))
    assert "charge a suspect with murder" in found.values()
    assert "someone argues about something" in in_words(lexicon.structures("argue"))


def test_each_kind_of_complement_has_its_structure(lexicon):
    assert set(in_words(lexicon.structures("start"))) == {
        "someone starts to do something",
        "someone starts doing something",
    }


def test_a_gerund_is_shown_as_it_is_spelt_and_leads_to_its_sentences(lexicon):
    (gerund,) = (s for s in lexicon.structures("start") if "GERUND" in s.structure)
    assert set(gerund.arguments[1].words) == {"singing", "running"}
    lines = lexicon.concordance("start", slot="xcomp", word="singing")
    assert lines and all("singing" in line.text for line in lines)


def test_a_use_that_is_nearly_always_negated_says_so(lexicon, cli, db):
    (found,) = lexicon.structures("afford")
    assert found.reading == "someone cannot afford to do something"
    assert found.phrase.startswith("can't afford to ")
    assert 'usually with "can not"' in cli("query", "afford", "--db", db).stdout
    assert lexicon.structures("buy")[0].usually is None


def test_each_sense_has_its_name_and_each_pattern_once(lexicon):
    senses = lexicon.senses("charge")
    assert len(senses) == 2 and "bill" in [sense.name for sense in senses]
    for sense in senses:
        patterns = [[a.slot for a in each.arguments] for each in sense.structures]
        assert patterns and all(patterns.count(each) == 1 for each in patterns)
    (clause,) = lexicon.analyze("The bank charges a small fee.").clauses
    assert clause.sense_name == "bill"


@pytest.mark.parametrize(
    ("key", "name"),
    [
        ("charge%2:32:02::", "accuse"),
        ("hide%2:39:00::", "conceal"),
        ("lower%2:30:00::", None),  # Its only synonym is "lour".
        ("no such%2:00:00::", None),
    ],
)
def test_a_sense_is_named_by_a_verb_that_readers_know(key, name):
    assert wordnet.name(key) == name


def test_definitions_come_from_an_installed_wordnet(lexicon, cli, db):
    assert all(sense.definition is None for sense in lexicon.senses("charge"))
    done = cli("query", "charge", "--definitions", "--json", "--db", db)
    if "need NLTK" in done.stderr:
        pytest.skip(done.stderr)
    senses = json.loads(done.stdout)["senses"]
    assert {sense["name"]: sense["definition"] for sense in senses}["bill"] == "demand payment"


def test_without_wordnet_definitions_are_refused_with_the_remedy(cli, db, tmp_path):
    (tmp_path / "nltk.py").write_text("raise ImportError")
    done = cli("query", "charge", "--definitions", "--db", db, env={"PYTHONPATH": str(tmp_path)})
    assert done.returncode and "nltk.downloader wordnet" in " ".join(done.stderr.split())


@pytest.mark.parametrize(
    "phrase", ["run away", "get rid of", "take for granted", "look forward to", "shake one's head"]
)
def test_a_multiword_verb_is_listed(lexicon, phrase):
    entry = lexicon.entry(phrase.split()[0])
    listed = [each.expression for each in entry.expressions()] + [v.lemma for v in entry.phrasal]
    assert phrase in listed


def test_a_typical_word_is_no_expression_and_a_rare_particle_no_verb(lexicon):
    assert lexicon.expressions("buy") == []
    assert lexicon.entry("sell").phrasal == []


@pytest.mark.parametrize(
    ("typed", "phrase"),
    [("to look for", "look for"), ("shook his head", "shake one's head")],
)
def test_a_phrase_is_looked_up_as_people_type_it(lexicon, typed, phrase):
    assert lexicon.look_up(typed)[0].phrase == phrase


def test_a_look_up_never_answers_for_another_phrase(lexicon):
    assert lexicon.look_up("do with")[0].slot == "obl:with"
    with pytest.raises(lexbuild.LexbuildError):
        lexicon.look_up("do away with")


def test_the_first_example_is_whole_and_needs_no_context(lexicon):
    first = lexicon.structures("sell")[0]
    assert first.examples[0].text == PRINTABLE and len(first.examples) > 1


def test_no_slur_heads_an_entry_but_the_concordance_has_it(lexicon):
    (found,) = lexicon.structures("complain", examples=1)
    assert set(found.arguments[0].words) == {"nurse", "judge"}
    assert "wop" not in f"{found.phrase} {found.examples[0].text}"
    assert any("wop" in line.text for line in lexicon.concordance("complain"))


def test_the_terminal_prints_a_class_and_dispersion_only_when_they_are_wanted(cli, sample_db):
    shown = cli("query", "buy", "--db", sample_db).stdout
    assert "Class" not in shown and "DP" not in shown
    assert "DP" in cli("query", "buy", "--dispersion", "--db", sample_db).stdout


def test_exports_have_the_names_and_the_readings(cli, db):
    def exported(table, column):
        text = cli("export", table, "--verbs", "charge", "--db", db).stdout
        return [row[column] for row in csv.DictReader(io.StringIO(text))]

    assert "bill" in exported("senses", "name")
    assert "charge a suspect with murder" in exported("structures", "phrase")
