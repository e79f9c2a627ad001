"""Each act of a lexicographer, and all that follows from it."""

import csv
import io
import sqlite3
from contextlib import closing

import pytest

import lexbuild
from lexbuild import export

PINNED = """
[[sense]]
name = "accuse"
definition = "to say that <someone> has committed a crime"
sentences = ["They were [charged] with arson [sic].", "The court [charged] a thief with robbery."]

[[sense]]
name = "bill"
sentences = ["The bank [charges] interest.", "The hotel [charged] a high rate.",
    "Agents [charge] a commission."]

[[sense]]
name = "fill with power"
sentences = ["You should [charge] the battery overnight."]
"""
RULED = """
[[sense]]
name = "accuse"
patterns = ["obj obl:with"]

[[sense]]
name = "bill"
words = ["fees", "premium", "obj=commission", "price"]

[[sense]]
name = "fill with power"
words = ["battery", "phone", "laptop", "Tablets"]
"""


def last_words(lexicon, verb, **selection):
    lines = lexicon.concordance(verb, top=999, **selection)
    return {line.text.rstrip(".").split()[-1] for line in lines}


def assert_sorted(desk):
    with desk.open() as lexicon:
        senses = lexicon.senses("charge")
        assert [(s.name, s.edited) for s in senses] == [
            ("accuse", True),
            ("bill", True),
            ("fill with power", True),
        ]
        assert sum(sense.count for sense in senses) == lexicon.verb("charge").count
        assert last_words(lexicon, "charge", sense=1) == {"murder", "fraud", "theft", "treason"}
        assert last_words(lexicon, "charge", sense=3) == {"battery", "phone", "laptop"}
        assert senses[0].structures[0].reading == "someone charges someone with something"
        for text, name in [
            ("The court charged the nurse with perjury.", "accuse"),
            ("The nurse charged the tablet.", "fill with power"),
        ]:
            assert lexicon.analyze(text).clauses[0].sense_name == name


def test_a_few_sentences_sort_the_corpus_and_new_text(desk):
    applied = desk.apply(charge=PINNED)
    assert applied.corrected == ("charge",)
    assert not [note for note in applied.notes if note.kind == "unmatched"]
    assert_sorted(desk)


def test_words_and_patterns_sort_them_with_any_tagger(regex_desk):
    (note,) = (n for n in regex_desk.apply(charge=RULED).notes if n.kind == "unmatched")
    assert (note.line, note.message) == (12, "No clause of the corpus has 'Tablets'.")
    assert_sorted(regex_desk)


def test_words_and_patterns_sort_a_treebank_of_another_language(build, tmp_path):
    def tree(number, noun):
        rows = [
            "1\tAna\tAna\tPROPN\t_\t_\t2\tnsubj",
            "2\ttoca\ttocar\tVERB\t_\tVerbForm=Fin\t0\troot",
            f"3\t{noun}\t{noun}\tNOUN\t_\t_\t2\tobj",
        ]
        return f"# sent_id = {number}\n" + "".join(f"{row}\t_\t_\n" for row in rows)

    nouns = ["piano", "violão", "mesa"] * 4
    db = build("\n".join(map(tree, range(12), nouns)), "a.conllu", language="pt", tagger=None)
    (tmp_path / "tocar.toml").write_text(
        '[[sense]]\nname = "música"\nwords = ["piano", "Violão"]\n'
        '[[sense]]\nname = "tato"\npatterns = ["obj"]\nsentences = ["Ele [toca] a parede."]',
        encoding="utf-8",
    )
    lexbuild.apply(tmp_path, db)
    with lexbuild.Lexicon(db) as lexicon:
        assert [(s.name, s.count) for s in lexicon.senses("tocar")] == [("música", 8), ("tato", 4)]


def test_a_pinned_clause_never_moves(desk):
    with desk.open() as lexicon:
        text = lexicon.concordance("charge", slot="obl:with", word="murder")[0].text
    pin = text.replace("charged", "[charged]")
    desk.apply(charge=RULED.replace('name = "bill"', f'name = "bill"\nsentences = ["{pin}"]'))
    with desk.open() as lexicon:
        assert text in [line.text for line in lexicon.concordance("charge", sense=2, top=999)]


def test_a_draft_changes_nothing_and_one_sense_can_be_added_to_it(desk):
    before = desk.entry("charge")
    path = lexbuild.draft("charged", desk.db)
    assert desk.apply().notes == ()
    assert len(before["senses"]) > 1 and desk.entry("charge") == before

    added = '[[sense]]\nname = "tip"\nwords = ["commission"]\n'
    desk.apply(charge=path.read_text() + added)
    with desk.open() as lexicon:
        *kept, new = lexicon.senses("charge")
        assert [s.name for s in kept] == [s["name"] for s in before["senses"]]
        assert not any(sense.edited for sense in kept)
        assert last_words(lexicon, "charge", sense=new.sense) == {"commission"}


def test_senses_are_joined_and_a_discarded_one_needs_no_look(desk):
    fee, battery = "The baker [charged] a fee.", "She [charged] the battery."
    desk.apply(charge=f'[[sense]]\nname = "all"\nkeep = ["accuse", "{fee}", "{battery}"]')
    with desk.open() as lexicon:
        (sense,) = lexicon.senses("charge")
        assert (sense.share, sense.key) == (1, "charge%2:32:02::")

    only = '[[sense]]\nkeep = ["accuse"]'
    unsorted = [n.message for n in desk.apply(charge=only).notes if n.kind == "unsorted"]
    assert len(unsorted) == 2 and "[charged] a" in unsorted[0] and "[charged] the" in unsorted[1]
    notes = desk.apply(charge=f'discard = ["{fee}", "{battery}"]\n{only}').notes
    assert "unsorted" not in [note.kind for note in notes]


def test_a_sense_that_the_corpus_lacks_is_kept(regex_desk):
    text = '[[sense]]\nname = "rush"\ndefinition = "run at"\nexamples = ["Bulls [charge]."]\n'
    regex_desk.apply(charge=RULED + text + '[[sense]]\nname = "Rush"')
    *_, rush, empty = regex_desk.entry("charge")["senses"]
    assert (rush["name"], rush["definition"], rush["count"]) == ("rush", "run at", 0)
    assert (rush["example"]["text"], rush["example"]["file"]) == ("Bulls charge.", "")
    assert (empty["name"], empty["example"]) == ("Rush", None)


def test_expressions_are_added_reworded_hidden_and_filed(regex_desk):
    regex_desk.apply(
        shake="""
        [[sense]]
        name = "gesture"
        expressions = ["shake one's head"]
        [[sense]]
        name = "move"
        words = ["bottle", "box"]
        expressions = ["shake the Tree"]
        [[expression]]
        text = "shake one’s head"
        reword = "shake your head"
        definition = "say no"
        """
    )
    with regex_desk.open() as lexicon:
        gesture, move = lexicon.senses("shake")
        assert [(e.expression, e.definition) for e in gesture.expressions] == [
            ("shake your head", "say no")
        ]
        assert last_words(lexicon, "shake", sense=1) == {"head"}
        assert "shake the tree" in [e.expression for e in move.expressions]
        assert last_words(lexicon, "shake", expression="shake the tree") == {"tree"}
        assert lexicon.look_up("shake the tree")[0].expression == "shake the tree"
    regex_desk.apply(shake='[[expression]]\ntext = "shake one\'s head"\nhide = true')
    assert "head" not in str([e["expression"] for e in regex_desk.entry("shake")["expressions"]])

    regex_desk.apply(help='[[expression]]\ntext = "help the baker"')
    with regex_desk.open() as lexicon:
        (added,) = lexicon.expressions("help")
        assert (added.expression, added.edited) == ("help the baker", True)
        assert last_words(lexicon, "help", expression=added.rank) == {"baker"}


def test_structures_are_hidden_joined_and_added(regex_desk):
    def listed():
        return {s["structure"]: s for s in regex_desk.entry("charge")["structures"]}

    plain, with_crime = listed().values()
    regex_desk.apply(charge='[[structure]]\npattern = "obj"\nhide = true')
    assert [(name, s["rank"]) for name, s in listed().items()] == [(with_crime["structure"], 1)]

    regex_desk.apply(
        charge="""
        [[structure]]
        pattern = "obj=ANY"
        join = ["obj obl:with"]
        reading = "someone charges anything"
        [[structure]]
        pattern = "obl:at=PERSON"
        examples = ["The bull [charged] at us."]
        """
    )
    joined, added = listed().values()
    assert joined["support"] == plain["support"] + with_crime["support"]
    assert (joined["reading"], joined["edited"]) == ("someone charges anything", True)
    assert (added["structure"], added["support"]) == ("charge(ANY, at PERSON)", 0)
    assert added["examples"][0]["text"] == "The bull charged at us."


def test_a_chosen_example_comes_first_with_its_source(regex_desk):
    with regex_desk.open() as lexicon:
        chosen = lexicon.concordance("depend", top=30)[-1]
    pin = chosen.text.replace("depended", "[depended]")
    regex_desk.apply(depend=f'[[structure]]\npattern = "obl:on"\nexamples = ["{pin}"]')
    with regex_desk.open() as lexicon:
        first = lexicon.structures("depend")[0].examples[0]
        assert first.text == chosen.text and first.file and first.line


def test_check_follows_the_patterns_that_were_added_or_marked_as_wrong(regex_desk):
    texts = ["The farmer arrived the parcel.", "The farmer depended on the baker."]

    def verdicts():
        with regex_desk.open() as lexicon:
            return [report.verdict for report in lexicon.check_all(texts)]

    assert verdicts() == ["flagged", "ok"]
    regex_desk.apply(
        arrive='[[structure]]\npattern = "obj"',
        depend='[[structure]]\npattern = "obl:on"\nwrong = true',
    )
    assert verdicts() == ["ok", "flagged"]


def test_subcorpora_exports_and_the_terminal_follow(desk, cli):
    desk.apply(charge=PINNED)
    counts = []
    for file in ("a.txt", "b.txt"):
        with desk.open(where=[f"file={file}"]) as part:
            accuse = part.senses("charge")[0]
            counts.append(accuse.count)
            assert accuse.name == "accuse" and accuse.structures
    assert sum(counts) == desk.entry("charge")["senses"][0]["count"]
    rows = cli("export", "clauses", "--verbs", "charge", "--db", desk.db).stdout
    assert [row["sense"] for row in csv.DictReader(io.StringIO(rows))].count("1") == sum(counts)
    shown = cli("query", "charge", "--db", desk.db).stdout
    assert "accuse  (edited)" in shown and "that <someone> has committed" in shown


def test_a_copy_for_sharing_has_the_senses_and_no_pinned_sentence(desk):
    desk.apply(charge=PINNED + 'examples = ["Mildred [charged] her zither."]')
    with desk.open() as lexicon:
        export.share(lexicon, copy := desk.folder / "copy.db")
    assert not any(
        word in copy.read_bytes() for word in (b"ildred", b"her zither", b"should charge")
    )
    with lexbuild.Lexicon(copy) as shared:
        assert shared.senses("charge")[0].definition.startswith("to say that")
    with pytest.raises(lexbuild.LexbuildError, match="copy for sharing"):
        lexbuild.apply(desk.edits, copy)


def test_removing_a_correction_restores_every_row(desk):
    def dump():
        with closing(sqlite3.connect(desk.db)) as connection:
            kept = (line for line in connection.iterdump() if "'edits'" not in line)
            return sorted(line for line in kept if "'options'" not in line)

    before = dump()
    desk.apply(charge=PINNED + '[[structure]]\npattern = "obj"\nwrong = true')
    assert dump() != before
    (desk.edits / "charge.toml").unlink()
    assert desk.apply().restored == ("charge",)
    assert dump() == before


def test_a_join_holds_though_the_draft_also_has_the_joined_pattern(regex_desk):
    text = lexbuild.draft("charge", regex_desk.db).read_text()
    regex_desk.apply(charge=text.replace('"obj"\n', '"obj"\njoin = ["obj obl:with"]\n'))
    with regex_desk.open() as lexicon:
        (joined,) = lexicon.structures("charge")
        (clause,) = lexicon.analyze("The police charged the baker with fraud.").clauses
        assert clause.structure == joined.structure


def test_an_added_expression_leaves_a_fuller_one_its_clauses(regex_desk):
    before = regex_desk.entry("charge")["expressions"]
    texts = "charged with treason", "charge with"
    regex_desk.apply(charge="".join(f'[[expression]]\ntext = "{t}"\n' for t in texts))
    after = {e["expression"]: e["support"] for e in regex_desk.entry("charge")["expressions"]}
    assert before and all(after[each["expression"]] == each["support"] for each in before)


def test_analyze_follows_a_pin_and_an_added_pattern(regex_desk):
    pinned = 'name = "accuse"\nsentences = ["The judge [charged] a fee in court."]'
    added = '[[structure]]\npattern = "obj obl:in"'
    regex_desk.apply(charge=RULED.replace('name = "accuse"', pinned) + added)
    with regex_desk.open() as lexicon:
        _, clause = lexicon.analyze("He arrived. The judge charged a fee in court.").clauses
        assert (clause.sense_name, clause.pattern) == ("accuse", "subj obj obl:in")
