"""Entries of generated text, in which patterns, idioms and a parser's errors were planted."""

import json
import random

import pytest

import lexbuild
from lexbuild import BuildOptions, Lexicon

PEOPLE = "farmer teacher doctor soldier girl lawyer sailor nurse baker judge".split()
THINGS = """map engine report theory lamp method signal plan truck storm soup letter wagon coat
    village fever song knife garden rumor ladder bridge""".split()
PLAIN = "liked wanted hated mentioned noticed described found lost needed watched".split()
ALONE = "laughed waited sneezed smiled slept shivered".split()


def sentence(rng):
    who, other, what, more = (
        f"the {rng.choice(words)}" for words in (PEOPLE, PEOPLE, THINGS, THINGS)
    )
    choices = {
        f"{who} {rng.choice(PLAIN)} {what}": 120,
        f"{who} {rng.choice(PLAIN)} {other}": 40,
        f"{who} {rng.choice(ALONE)}": 30,
        f"{what} was equipped with {more}": 6,
        f"{who} took {what}": 30,
        f"{who} took advantage of {what}": 3,
        f"{who} took {what} into account": 3,
        f"{who} took off": 1,
        f"{who} kept {what}": 15,
        f"{who} kept an eye on {other}": 3,
        f"{who} shook her head": 3,
        f"{who} shook {what}": 5,
        f"{who} put {what} on {more}": 14,
        f"{who} put {what}": 0.7,
        f"{who} existed": 14,
        f"{who} has a reason to fear the plan which existed {what}": 1.5,
        f"{who} realized {what}": 4,
        f"{who} realised {what}": 2,
        f"{who} accused {other} of lying": 5,
        f"{who} left": 4,
        f"{who} left {what}": 12,
    }
    (text,) = rng.choices(list(choices), list(choices.values()))
    return f"{text.capitalize()}{rng.choice(['', '', '', f' in {rng.randrange(1500, 2000)}'])}."


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    rng, path = random.Random(0), tmp_path_factory.mktemp("entries") / "corpus.txt"
    path.write_text("\n\n".join(sentence(rng) for _ in range(9000)))
    lexbuild.induce([path], path.with_suffix(".db"), BuildOptions(tagger="regex", jobs=1))
    return path.with_suffix(".db")


@pytest.fixture(scope="module")
def lexicon(db):
    with Lexicon(db) as opened:
        yield opened


def patterns(lexicon, verb):
    return {" ".join(a.slot for a in s.arguments[1:]) for s in lexicon.structures(verb)}


@pytest.mark.parametrize(
    ("verb", "shown"),
    [
        ("equip", {"obj obl:with"}),
        ("leave", {"", "obj"}),
        ("accuse", {"obj obl:of"}),
        ("put", {"obj obl:on"}),
        ("exist", {""}),
    ],
)
def test_true_patterns_are_shown_and_misparses_are_not(lexicon, verb, shown):
    assert patterns(lexicon, verb) == shown


def test_a_passive_structure_says_so(lexicon, cli, db):
    assert lexicon.structures("equip")[0].passive == 1
    assert "usually passive" in cli("query", "equip", "--db", db).stdout
    assert not lexicon.structures("take")[0].usually_passive


@pytest.mark.parametrize(
    ("verb", "cited"),
    [
        ("take", {"take advantage of", "take into account"}),
        ("keep", {"keep an eye on"}),
        ("shake", {"shake one's head"}),
        ("like", set()),
    ],
)
def test_expressions_are_cited_whole(lexicon, verb, cited):
    assert {found.expression for found in lexicon.expressions(verb)} == cited


def test_no_structure_cuts_an_expression_short(lexicon):
    assert "take(PERSON, advantage)" not in [s.structure for s in lexicon.structures("take", None)]


def test_an_expression_leads_to_its_sentences(cli, db):
    found = json.loads(cli("query", "keep", "--json", "--db", db).stdout)["expressions"][0]
    assert [tuple(a.values())[:2] for a in found["arguments"]] == [
        ("subj", "PERSON"),
        ("obj", "eye"),
        ("obl:on", "PERSON"),
    ]
    command = "concordance", "keep", "--expression", "keep an eye on", "--top=999", "--db", db
    lines = cli(*command).stdout.splitlines()
    assert len(lines) == found["support"] and all("an eye on" in line for line in lines)


def test_spellings_are_one_entry(lexicon):
    assert lexicon.verb("realised") == lexicon.verb("realize")
    assert lexicon.verb("realise").lemma == "realize"
    assert any("realised" in hit.text for hit in lexicon.concordance("realize", top=999))
    assert lexicon.analyze("She realised the plan.").clauses[0].verb == "realize"


def test_an_entry_lists_its_phrasal_verbs(lexicon):
    assert [verb.lemma for verb in lexicon.entry("take").phrasal] == ["take off"]


def test_no_two_structures_are_written_alike(sample_db):
    with Lexicon(sample_db) as sample:
        for verb in sample.verbs(None):
            written = [s.structure for s in sample.structures(verb.lemma, None, 0, True)]
            assert len(written) == len(set(written))


def test_the_example_is_the_plain_standard_sentence(build):
    plain = "The sailor hung the lantern on a hook."
    odd = [
        "Dang it, he hung the lantern on a hook, yer honour!",
        "and hung the lantern on a hook",
        "Hung the lantern on a hook?",
    ]
    with Lexicon(build("\n\n".join([*odd, plain]))) as small:
        assert small.structures("hang")[0].examples[0].text == plain


def test_a_word_seen_once_is_not_typical(build):
    text = "She read the book. He read the book. We read the codicil. They read the book."
    with Lexicon(build(text)) as small:
        assert small.structures("read")[0].arguments[1].words in [("book",), ()]
        assert [word.word for word in small.slots("read")[1].words] == ["book"]


def test_the_corpus_overrules_wordnet(build):
    rng = random.Random(0)
    things = "sequence enzyme molecule fragment protein acid membrane".split()
    verbs = "cloned amplified inserted deleted purified digested isolated mapped mutated".split()
    text = " ".join(
        f"The {rng.choice(PEOPLE)} {rng.choice(verbs)} the {rng.choice([*things, 'promoter'])}."
        for _ in range(600)
    )
    with Lexicon(build(text)) as small:
        (clause,) = small.analyze("The nurse cloned the promoter.").clauses
        assert [part.filler == "PERSON" for part in clause.arguments] == [True, False]


def test_a_type_may_be_given_to_a_term_of_several_words(build, tmp_path):
    (table := tmp_path / "types.csv").write_text("word,type\nheat shock protein,CHAPERONE\n")
    text = "We purified heat shock proteins. They purified the milk."
    with Lexicon(build(text, types=table)) as small:
        fillers = [
            small.analyze(f"We purified the {term}.").clauses[0].arguments[1].filler
            for term in ("heat shock protein", "milk protein")
        ]
    assert fillers[0] == "CHAPERONE" != fillers[1]
