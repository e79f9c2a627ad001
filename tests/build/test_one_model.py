"""What the build stored is what the stored model says, however the work was divided."""

import re
from collections import defaultdict
from pathlib import Path

import pytest

import lexbuild
from lexbuild import BuildOptions, Lexicon

SAMPLE = Path(__file__).parents[2] / "corpus/sample"
_CLAUSES = """
    SELECT clauses.id, text, start, lemma, structure FROM clauses
    JOIN sentences ON sentences.id = sentence_id JOIN verbs ON verbs.id = clauses.verb_id
    LEFT JOIN structures ON structures.id = structure_id
"""
_DEPENDENTS = """
    SELECT clause_id, dependents.start, slots.name, argument, types.name
    FROM clauses JOIN dependents ON clause_id = clauses.id
    JOIN collocations USING (verb_id, slot_id, word_id)
    JOIN slots ON slots.id = slot_id JOIN types ON types.id = collocations.type_id
    WHERE dependents.type_id = types.id
"""


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"max_arguments": 2},
        {"model": "flat"},
        {"tagger": "neural"},
        pytest.param({"tagger": "spacy"}, marks=pytest.mark.slow),
    ],
    ids=str,
)
def test_analyze_gives_each_corpus_sentence_the_stored_reading(options, tmp_path, request):
    paths = [SAMPLE]
    if options.get("tagger") == "spacy":
        request.getfixturevalue("spacy_ready")
    if "tagger" in options:
        paths = [SAMPLE / "market.txt"]
    lexbuild.induce(paths, db := tmp_path / "a.db", BuildOptions(**{"tagger": "regex"} | options))
    with Lexicon(db) as lexicon:
        stored = defaultdict(set)
        for clause, *dependent in lexicon.connection.execute(_DEPENDENTS):
            stored[clause].add(tuple(dependent))
        clauses = lexicon.connection.execute(_CLAUSES).fetchall()
        analyses = lexicon.analyze_all(text for _, text, *_ in clauses)
        for (number, text, start, verb, structure), analysis in zip(clauses, analyses, strict=True):
            (clause,) = (found for found in analysis.clauses if found.start == start)
            tokens = clause.sentence.tokens
            read = {(tokens[d.token].start, d.slot, *labels) for d, *labels in clause.roles}
            conjuncts = {tokens[d.token].start for d in clause.clause.conjuncts}
            assert clause.verb == verb and read <= stored[number], text
            assert {start for start, *_ in stored[number] - read} <= conjuncts, text
            # A structure is listed with its usual subject, which this clause may leave out.
            without_subject = structure and re.sub(r"\([^,)]+", "(_", structure)
            assert structure is None or clause.structure in (structure, without_subject), text
    assert sum(row[-1] is not None for row in clauses) > len(clauses) / 10


def test_a_verb_does_not_depend_on_the_others_in_its_partition(rows, tmp_path, monkeypatch):
    for size in (50, 10**6):
        monkeypatch.setattr("lexbuild.build.partitions._SMALLEST", size)
        monkeypatch.setattr("lexbuild.build.partitions._LARGEST", size)
        monkeypatch.setattr("lexbuild.build.partitions._RUN", size)
        lexbuild.induce([SAMPLE], tmp_path / f"{size}.db", BuildOptions(tagger="regex"))
    assert rows(tmp_path / "50.db") == rows(tmp_path / "1000000.db")


def test_a_sample_for_the_background_changes_no_count(sample_db, tmp_path, monkeypatch):
    monkeypatch.setattr("lexbuild.build.fitting.SAMPLE", 1500)
    lexbuild.induce([SAMPLE], tmp_path / "a.db", BuildOptions(tagger="regex"))
    with Lexicon(tmp_path / "a.db") as sampled, Lexicon(sample_db) as whole:
        assert sampled.verbs() == whole.verbs()
        assert sampled.background.slots != whole.background.slots
        assert [p.slots for p in sampled.patterns("buy", 3)] == [
            p.slots for p in whole.patterns("buy", 3)
        ]


def test_all_words_are_counted_whichever_verbs_are_tagged(sample_db, tmp_path, monkeypatch):
    monkeypatch.setattr("lexbuild.build.jobs._WHOLE_BELOW", 0)
    lexbuild.induce([SAMPLE], tmp_path / "a.db", BuildOptions(tagger="regex", verbs=("buy",)))
    with Lexicon(tmp_path / "a.db") as some, Lexicon(sample_db) as whole:
        assert some.build.clauses < whole.build.clauses / 2
        assert some.build.words == whole.build.words
        assert [file.words for file in some.files] == [file.words for file in whole.files]


def test_each_conjunct_is_a_typical_word_but_the_structure_has_one_subject(build):
    with Lexicon(build("Ann and Tom bought a house. Ann and Tom bought a car.")) as lexicon:
        subjects = lexicon.slots("buy")[0]
        assert (subjects.slot, {word.word for word in subjects.words}) == ("subj", {"ann", "tom"})
        assert len(lexicon.concordance("buy", slot="subj", word="Tom")) == 2
        (clause,) = lexicon.analyze("Ann and Tom bought a house.").clauses
        assert ([a.word for a in clause.arguments], clause.adjuncts) == (["Ann", "house"], ())
