"""A batch against a lexicon of trusted text."""

import json
from random import Random

import pytest

import lexbuild
from lexbuild import Lexicon, export
from lexbuild.check.drift.batch import Batch
from lexbuild.check.drift.trusted import Trusted
from lexbuild.corpus.passage import Document, Passage
from lexbuild.overuse import Share, chance, strength

PEOPLE = "farmer teacher doctor sailor clerk baker nurse soldier".split()
THINGS = "letter report parcel map ticket basket lamp ladder".split()
TEMPLATES = [
    *(f"The {{who}} {verb} the {{what}}." for verb in "opened lifted sold found painted".split()),
    *(f"The {{who}} {verb} the {{what}} on Monday." for verb in "studied moved kept".split()),
    "The {who} compared the {what} with the {other}.",
    "The {who} waited for the {what}.",
    "We thank all of our customers for their very kind support.",
]


def generate(seed, size, old="", new=""):
    draw = Random(seed)
    return [
        draw.choice(TEMPLATES)
        .replace(old, new)
        .format(who=draw.choice(PEOPLE), what=draw.choice(THINGS), other=draw.choice(THINGS))
        for _ in range(size)
    ]


def as_records(texts):
    return "".join(json.dumps({"id": n, "text": text}) + "\n" for n, text in enumerate(texts))


@pytest.fixture(scope="module")
def house_db(tmp_path_factory, isolated_cache):
    folder = tmp_path_factory.mktemp("house")
    (folder / "trusted.jsonl").write_text(as_records(generate(0, 1200)))
    lexbuild.induce([folder / "trusted.jsonl"], folder / "house.db", lexbuild.BuildOptions(jobs=1))
    return folder / "house.db"


@pytest.fixture(scope="module")
def house(house_db):
    with Lexicon(house_db) as lexicon:
        yield lexicon


def overused(found):
    return {(each.verb, each.use) for each in found.differences if each.is_overused}


def test_a_batch_is_counted_as_a_build_counts_it(house):
    texts = [("-", Passage(t, document=Document(n))) for n, t in enumerate(generate(0, 1200))]
    trusted = Trusted(house)
    batch = Batch(house, texts, trusted.keeps_repeats)
    habits = [habit for habit in batch.counts if habit.name]
    assert len(habits) > 50
    assert [batch.share(habit) for habit in habits] == list(map(trusted.share, habits))


@pytest.mark.parametrize("seed", range(1, 4))
def test_a_clean_batch_passes(house, seed):
    found = house.drift(generate(seed, 200))
    assert (found.differences, found.clauses) == ((), 200)


@pytest.mark.parametrize(
    ("old", "new", "verb", "use"),
    [
        ("studied", "showcased", "showcase", None),
        ("with the", "to the", "compare", "obl:to"),
        ("waited for the {what}", "waited", "wait", "subj"),
        ("The {who} sold the {what}", "The {what} was sold", "sell", "passive"),
        ("The {who} found the {what}", "The {what} found the {who}", "find", "obj=PERSON"),
        ("for their very", "of their very", "thank", "subj obj obl:for"),
    ],
)
def test_one_changed_template_is_found(house, old, new, verb, use):
    found = house.drift(generate(5, 200, old, new))
    assert {each.verb for each in found.differences} <= {verb, "study"}
    assert (verb, use) in {(each.verb, each.use) for each in found.differences}
    strengths = [each.strength for each in found.differences]
    assert strengths == sorted(strengths, reverse=True)


def test_a_burst_in_one_document_is_no_drift(house):
    burst = [
        f"The {who} mined the {what}."
        for who, what in zip(PEOPLE * 2, THINGS + THINGS[::-1], strict=True)
    ]
    assert not house.drift([*generate(6, 200), " ".join(burst)]).differences
    assert overused(house.drift([*generate(6, 200), *burst])) == {("mine", None)}


def test_a_verb_that_serves_as_a_preposition_counts_as_that_verb():
    from lexbuild.check.drift.habits import in_slot
    from lexbuild.languages import language_of

    habits = list(in_slot("obl:compared_to", language_of("en")))
    assert (habits[-1].verb, habits[-1].use) == ("compare", "obl:to")
    assert not list(in_slot("obl:out_of", language_of("en")))


def test_the_command_points_to_a_record_and_takes_a_baseline(cli, house_db, tmp_path):
    texts = generate(7, 200, "with the", "to the")
    (tmp_path / "batch.jsonl").write_text(as_records(texts))
    (tmp_path / "pyproject.toml").write_text(
        f"[tool.lexbuild]\ndb = '{house_db}'\nmax-rate = 0.1\n"
    )
    done = cli("drift", "batch.jsonl", "--json", cwd=tmp_path)
    first = next(line for line in map(json.loads, done.stdout.splitlines()) if line["count"])
    assert (done.returncode, first["verb"], first["expected"]) == (1, "compare", 0)
    assert first["count"] == sum("compared" in text for text in texts)
    assert texts[first["record"]["id"]] == first["example"] == texts[first["line"] - 1]
    assert f"batch.jsonl:{first['line']}: " in cli("drift", "batch.jsonl", cwd=tmp_path).stdout

    known = "--baseline", "known.json"
    assert cli("drift", "batch.jsonl", *known, "--write-baseline", cwd=tmp_path).returncode == 0
    assert cli("check", "batch.jsonl", *known, "--write-baseline", cwd=tmp_path).returncode == 0
    assert cli("drift", "batch.jsonl", *known, cwd=tmp_path).returncode == 0
    (tmp_path / "batch.jsonl").write_text(as_records(generate(7, 200, "studied", "showcased")))
    assert cli("drift", "batch.jsonl", *known, cwd=tmp_path).returncode == 1


@pytest.mark.parametrize(
    ("text", "more"), [("", ()), ("Blue.", ()), ("It fell.", ("--false-discoveries", "5"))]
)
def test_what_cannot_be_compared_is_an_error(cli, house_db, text, more):
    done = cli("drift", "-", "--db", house_db, *more, stdin=text)
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)


def test_a_copy_for_sharing_can_be_the_trusted_text(house, tmp_path):
    export.share(house, tmp_path / "shared.db")
    with Lexicon(tmp_path / "shared.db") as shared:
        assert not shared.drift(generate(8, 200)).differences
        assert ("showcase", None) in overused(
            shared.drift(generate(8, 200, "studied", "showcased"))
        )


def test_the_statistic_agrees_with_fishers_test():
    from scipy.stats import fisher_exact

    for first, second in [(Share(15, 1000), Share(10, 5000)), (Share(9, 20), Share(4, 90))]:
        table = [[each.count, each.total - each.count] for each in (first, second)]
        exact = fisher_exact(table, alternative="greater").pvalue
        assert exact / 2 < chance(first, second, 1) < exact * 2
        assert 1 < strength(first, second) < first.odds / second.odds
    assert strength(Share(0, 10), Share(5, 10)) < 1
