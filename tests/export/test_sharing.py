import json
import shutil
import sqlite3
from contextlib import closing

import pytest

import lexbuild
from lexbuild import Lexicon, export
from lexbuild.errors import InputError, LexiconError

SENTENCE = "She bought a house from the bank."

# Each of the private ones comes often enough that rarity alone would not hide it.
NOTES = "\n\n".join(
    [
        *(
            line.replace("#", ailment)
            for ailment in ("gout", "fever", "asthma", "burns")
            for line in (
                "Write to a.person@example.org about #.",
                "We treated Quillfeather for #.",
                "Quillfeather reported #.",
                "They called the # patient Zanzibarre.",
                "She called 555-0134 or visited https://example.org/ward about #.",
                "She moved to Thistlewick with #.",
                "we treated brindlecombe for # today",
                "The nurse treated the patient for #.",
            )
        ),
        "The nurse defenestrated the xylophone notwithstanding the rule.",
        "The nurse treated the xylophone.",
    ]
)
PRIVATE = """a.person example.org quillfeather zanzibarre 0134 thistlewick brindlecombe
    defenestrat xylophone notwithstanding ward-7"""


def copy_of(db):
    with Lexicon(db) as lexicon:
        export.share(lexicon, copy := db.with_name("shared.db"))
    return copy


@pytest.fixture(scope="module")
def shared(sample_db, tmp_path_factory):
    """The copy of a lexicon in which its user has left sentences in every way."""
    full = shutil.copy(sample_db, tmp_path_factory.mktemp("shared") / "full.db")
    with closing(sqlite3.connect(full)) as connection:
        connection.executescript(
            """
            PRAGMA secure_delete = OFF;
            CREATE TABLE favourites AS SELECT text FROM sentences;
            CREATE VIEW secret AS SELECT 1;
            ALTER TABLE verbs ADD COLUMN note;
            UPDATE verbs SET note = (SELECT text FROM sentences WHERE id = verbs.id);
            CREATE TABLE dropped AS SELECT text FROM sentences;
            DROP TABLE dropped;
            """
        )
    return copy_of(full)


def test_no_sentence_or_file_name_is_in_its_bytes(sample_db, shared):
    content = shared.read_bytes()
    with Lexicon(sample_db) as full, Lexicon(shared) as copy:
        sentences = full.connection.execute("SELECT text FROM sentences WHERE text LIKE '% % %'")
        assert not [text for (text,) in sentences if text.encode() in content]
        assert copy.connection.execute("PRAGMA freelist_count").fetchall() == [(0,)]
        assert copy.connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert copy.connection.execute("PRAGMA foreign_key_check").fetchall() == []
        assert not copy.build.has_evidence
        assert full.files[0].sha256.encode() not in content
    for private in (b"/corpus", b"sample/", b"farm.txt", b"VIEW secret", b"favourites"):
        assert private not in content


@pytest.mark.parametrize("options", [{}, {"min_support": 1}, {"model": "flat", "min_support": 1}])
def test_it_holds_no_name_address_number_or_rare_word(build, tmp_path, options):
    (types := tmp_path / "types.csv").write_text("word,type\nQuillfeather,PATIENT\ngout,AILMENT\n")
    db = build(NOTES, "ward-7.txt", types=types, **options)
    before, after = db.read_bytes().lower(), copy_of(db).read_bytes().lower()
    assert [word for word in PRIVATE.split() if word.encode() not in before] == []
    assert [word for word in PRIVATE.split() if word.encode() in after] == []
    with Lexicon(db) as full, Lexicon(db.with_name("shared.db")) as copy:
        assert [word.word for word in copy["treat"].fillers.words("obj")] == ["patient"]
        assert copy["treat"].fillers.types("obj") == full["treat"].fillers.types("obj")
        assert copy.own_types == {"gout": ("AILMENT",)}


@pytest.mark.parametrize("copies", [1, 2])
def test_a_term_goes_along_only_if_the_corpus_shows_it_to_be_common(build, tmp_path, copies):
    terms = {
        "Quillfeather": "PATIENT",
        "Ottoline Marchbanks": "PATIENT",  # Not in the corpus
        "Will": "PATIENT",  # Also a function word
        "Report": "PATIENT",  # Also a verb
        "Pemberton family": "HOUSEHOLD",
        "xylophone": "INSTRUMENT",
        "gout": "AILMENT",
        "chest pain": "AILMENT",
    }
    (types := tmp_path / "types.csv").write_text(
        "word,type\n" + "".join(f"{term},{name}\n" for term, name in terms.items())
    )
    visits = (f"{who} treated the Pemberton family for chest pain." for who in ("I", "We", "She"))
    db = build("\n\n".join([NOTES, *visits]), types=types)
    for number in range(copies):
        with Lexicon(db) as lexicon:
            export.share(lexicon, db := tmp_path / f"{number}.db")
    content = db.read_bytes().lower()
    assert not [word for word in (b"quill", b"marchbanks", b"pemberton") if word in content]
    with Lexicon(db) as copy:
        assert copy.own_types == {"chest pain": ("AILMENT",), "gout": ("AILMENT",)}
        assert copy["treat"].fillers.types("obj")["HOUSEHOLD"] == 3
        assert copy.check("She treated the Pemberton family.").verdict != "flagged"


def test_only_the_verbs_that_it_has_are_named_among_its_options(build):
    db = build(NOTES, verbs=("treat", "defenestrate", "zorbify"))
    content = copy_of(db).read_bytes()
    assert b"defenestrat" not in content and b"zorbify" not in content
    with Lexicon(db.with_name("shared.db")) as copy:
        assert copy.options["verbs"] == ["treat"]


def test_an_option_or_a_label_that_is_not_listed_stays_behind(build):
    db = build(NOTES)
    with closing(sqlite3.connect(db)) as connection:
        connection.executescript(
            """
            INSERT INTO options VALUES ('new_option', 'Marchbanks'), ('labels', 'Marchbanks.csv');
            UPDATE classifier SET own_labels = 1;
            DELETE FROM labels;
            INSERT INTO labels VALUES ('treat', 'care'), ('defenestrate', 'care');
            """
        )
    content = copy_of(db).read_bytes()
    assert not [word for word in (b"new_option", b"Marchbanks", b"defenestrat") if word in content]
    with Lexicon(db.with_name("shared.db")) as copy:
        assert copy.classification("treat").listed == "care"


def test_a_rare_reflexive_goes_with_its_base_but_a_rare_compound_does_not(build):
    def sentence(second, upos, relation):
        return (
            "1 lavou lavar VERB _ VerbForm=Fin 0 root _ _\n"
            f"2 {second} {second} {upos} _ _ 1 {relation} _ _\n"
        ).replace(" ", "\t")

    words = [("roupa", "NOUN", "obj")] * 3
    words += [("se", "PRON", "expl:pv"), ("marchbanks", "NOUN", "compound:lvc")]
    db = build("\n".join(sentence(*word) for word in words), "a.conllu", language="pt")
    with Lexicon(db) as full, Lexicon(copy_of(db)) as copy:
        assert any("marchbanks" in verb.lemma for verb in full.verbs())
        assert {verb.lemma for verb in copy.verbs()} == {"lavar", "lavar-se"}


def test_every_table_of_the_model_is_listed(sample_db, shared):
    def filled(db):
        with closing(sqlite3.connect(db)) as connection:
            tables = connection.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")
            query = "SELECT 1 FROM {} LIMIT 1"
            return {t for (t,) in tables if connection.execute(query.format(t)).fetchall()}

    evidence = {"documents", "metadata", "sentences", "clauses", "dependents"}
    assert filled(sample_db) - filled(shared) - {"example_pairs", "verb_aliases"} == evidence


def test_the_counts_of_types_and_patterns_are_whole(sample_db, shared):
    with Lexicon(sample_db) as full, Lexicon(shared) as copy:
        for verb in full.verbs(40):
            ours, theirs = copy[verb.lemma], full[verb.lemma]
            assert ours.fillers.types("subj") == theirs.fillers.types("subj")
            assert ours.fillers.types("obj") == theirs.fillers.types("obj")
            assert sorted(ours.fillers.counts().values()) == sorted(
                theirs.fillers.counts().values()
            )
            assert [p.count for p in ours.patterns] == [p.count for p in theirs.patterns]
        (ours,), (theirs,) = (export.norms(lexicon, ["buy"]) for lexicon in (copy, full))
        assert (ours.counts, ours.documents) == (theirs.counts, None)


def test_commands_read_it(sample_db, shared, cli):
    def answer(db, *args):
        done = cli(*args, "--json", "--db", db, stdin=SENTENCE)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    with Lexicon(sample_db) as full:
        analysis, structures = full.analyze(SENTENCE).as_dict(), full.structures("buy")
    assert answer(shared, "analyze", "-", "--lines") == {"file": "-", **analysis}
    assert answer(shared, "check", "-", "--lines") == answer(sample_db, "check", "-", "--lines")
    found = [(s["structure"], s["examples"]) for s in answer(shared, "query", "buy")["structures"]]
    assert found == [(s.structure, []) for s in structures]
    assert not answer(shared, "info")["has_evidence"]


def test_it_neither_replaces_nor_is_replaced_unasked(build):
    db = build("She bought a house.")
    (copy := db.with_name("copy.db")).write_text("notes")
    with Lexicon(db) as lexicon:
        with pytest.raises(InputError, match="--replace"):
            export.share(lexicon, copy)
        export.share(lexicon, copy, replace=True)
    with pytest.raises(LexiconError, match="--replace"):
        lexbuild.induce([db.with_name("corpus.txt")], copy, lexbuild.BuildOptions(tagger="regex"))
