import json
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import chi2_contingency

from lexbuild import Lexicon, export
from lexbuild.errors import InputError
from lexbuild.search import CELLS, Query, QueryError, split_verb


def slots(clause, argument=True):
    return {d.slot: d for d in clause.dependents if d.argument or not argument}


def filled(clause, slot, field, *values):
    return any(
        d.argument and d.slot == slot and getattr(d, field) in values for d in clause.dependents
    )


MEANINGS = {
    "iobj obj": lambda c: {"iobj", "obj"} <= slots(c).keys(),
    "OBJ, obl:to": lambda c: {"obl:to", "obj"} <= slots(c).keys(),
    "obj not obl:*": lambda c: (
        "obj" in slots(c) and not c.use.gapped and not any(":" in slot for slot in slots(c))
    ),
    "obj=PERSON": lambda c: filled(c, "obj", "type", "PERSON"),
    "obj != PERSON": lambda c: "obj" in slots(c) and not filled(c, "obj", "type", "PERSON"),
    "obj !subj=PERSON": lambda c: "obj" in slots(c) and not filled(c, "subj", "type", "PERSON"),
    "obj=houses | car": lambda c: filled(c, "obj", "lemma", "house", "car"),
    "iobj=PRONOUN": lambda c: filled(c, "iobj", "kind", "pronoun"),
    "obl:to=PERSON verb=sold|give": lambda c: (
        c.verb in ("sell", "give") and filled(c, "obl:to", "type", "PERSON")
    ),
    "voice=passive subj": lambda c: c.use.passive and "subj" in slots(c),
    "obl:in adjuncts": lambda c: "obl:in" in slots(c, argument=False),
}


@pytest.mark.parametrize("query", MEANINGS)
@pytest.mark.parametrize("part", ["whole", "work"])
def test_a_query_finds_what_it_says(query, part, request):
    lexicon = request.getfixturevalue(part)
    every = Query(lexicon, "").clauses().occurrences()
    wanted = [(c.verb, c.sentence) for c in every if MEANINGS[query](c)]
    found = Query(lexicon, query).clauses()
    assert [(h.verb, h.example.text) for h in found.hits(9999, in_order=True)] == wanted != []
    assert found.count() == len(wanted)
    for row in lexicon.search(query, 5):
        assert row.count == sum(verb == row.verb for verb, _ in wanted)
        assert (row.verb, row.example.text) in wanted
        assert Query(lexicon, query).clauses([lexicon.verb(row.verb)]).count() == row.count


def test_verbs_are_ranked_by_signed_log_likelihood(whole):
    found = whole.search("obj", None)
    total, clauses = sum(row.count for row in found), sum(verb.count for verb in whole.verbs())
    assert [row.association for row in found] == sorted(
        (r.association for r in found), reverse=True
    )
    for row, sign in (found[0], 1), (found[-1], -1):
        uses = whole.verb(row.verb).count
        table = [
            [row.count, uses - row.count],
            [total - row.count, clauses - uses - total + row.count],
        ]
        g2 = chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic
        assert row.association == pytest.approx(sign * g2, abs=0.01)


def test_a_class_narrows_the_list_but_not_the_comparison(whole):
    label = whole["sell"].classification.label
    every = {row.verb: row for row in whole.search("obj", None)}
    some = whole.search(f"obj class={label.upper()}", None)
    assert all(whole[row.verb].classification.label == label for row in some)
    assert every["sell"] in some


@pytest.mark.parametrize(
    ("query", "fault", "cause"),
    [
        ("obj obll:into=GERUND", "obll", "Did you mean obl?"),
        ("obj=PERSN", "PERSN", "Did you mean PERSON?"),
        ("obj to", "to", "Did you mean obl:to?"),
        ("iobj obj=", "obj=", "no term"),
        ("obj not", "not", "no term"),
        ("voice=middle", "middle", "active, passive"),
        ("active passive", "passive", "both active and passive"),
        ("obj class=transitive", "transitive", "no class"),
        ("verb=byu obj", "byu", "no verb"),
        ("obj=house not obj", "obj", "both required and forbidden"),
        ("category=ditransitive", "ditransitive", "double_object"),
    ],
)
def test_a_mistake_is_pointed_to(whole, query, fault, cause):
    with pytest.raises(QueryError) as raised:
        whole.search(query)
    message, shown, marks = str(raised.value).split("\n")
    assert cause in message
    assert (
        "".join(letter for letter, mark in zip(shown, marks, strict=False) if mark == "^") == fault
    )


PIECES = [
    *"obj obl: to not verb class voice = != | * - ! ' \" % [ \\ \0 \ud800 PERSON é".split(),
    " ",
]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=7).map("".join))
def test_any_query_is_answered_or_refused(whole, query):
    try:
        found = whole.search(query, 1)
    except InputError as error:
        assert str(error)
    else:
        assert all(0 < row.share <= 1 for row in found)


def test_what_the_corpus_lacks_is_no_mistake(genres_db, cli):
    done = cli("search", "obj=zebra obl:betwixt", "--db", genres_db)
    assert (done.returncode, done.stdout) == (0, "")
    assert "no word 'zebra'" in done.stderr
    assert "no slot obl:betwixt" in done.stderr


def test_the_built_in_lexicon_answers_what_needs_no_sentences():
    with Lexicon(":english:") as lexicon:
        assert lexicon.search("iobj obj", 1)[0].verb == "give"
        with pytest.raises(InputError, match="counted in sentences"):
            lexicon.search("obj=house")


@pytest.mark.parametrize("verb", ["give", "take", "say", "pack up"])
def test_each_cell_of_the_norms_leads_to_its_sentences(whole, verb):
    table = export.norms_table(whole, [verb])
    row = dict(zip(table.columns, next(iter(table.rows)), strict=True))
    for cell in CELLS:
        found = Query(whole, f"category={cell}").clauses([whole.verb(verb)])
        assert len(found.hits(999)) == row[cell], cell


def test_a_sample_is_seeded_and_of_the_querys_lines(whole):
    found = Query(whole, "obj=THING").clauses()
    every, drawn = found.hits(9999, in_order=True), found.sample(10, seed=1)
    assert drawn == found.sample(10, seed=1) != found.sample(10, seed=2)
    assert drawn == [hit for hit in every if hit in drawn]
    assert found.sample(9999) == every


def test_a_verb_may_stand_before_a_query():
    assert split_verb("give up obj=hope passive") == ("give up", "obj=hope passive")
    assert split_verb("give voice = passive") == ("give", "voice = passive")
    assert split_verb("not obj") == ("", "not obj")


def test_the_commands_agree(genres_db, cli):
    more = "--where", "year>=1993", "--db", genres_db, "--json"
    first = json.loads(cli("search", "iobj obj", *more).stdout.splitlines()[0])
    done = cli("concordance", first["verb"], "iobj obj", "--top", 999, *more)
    lines = list(map(json.loads, done.stdout.splitlines()))
    assert len(lines) == first["count"]
    assert {(line["verb"], line["metadata"]["folder"]) for line in lines} == {
        (first["verb"], "work")
    }
    assert len(cli("concordance", "iobj obj", "--sample", 3, *more).stdout.splitlines()) == 3
    wrong = cli("concordance", "objj obl:to", *more)
    assert (wrong.returncode, wrong.stderr[-7:]) == (2, "  ^^^^\n")


@pytest.mark.parametrize(
    "query",
    [
        "obj",
        "category=particle",
        "verb=pack category=particle",
        "verb=pack_up category=particle",
        "verb=pack_up category=intransitive",
        "not verb=sell category=direct_object",
    ],
)
def test_a_ranking_a_concordance_and_an_export_count_alike(whole, query):
    table = export.clauses_table(whole, query=query)
    rows = [dict(zip(table.columns, row, strict=True)) for row in table.rows]
    ranked = {row.verb: row.count for row in whole.search(query, None)}
    assert ranked == Counter(row["verb"] for row in rows) != {}
    assert Query(whole, query).clauses().count() == len(rows)
    if cell := query.partition("category=")[2]:
        assert {row["category"] for row in rows} == {cell}


def test_adjuncts_do_not_let_in_clauses_with_a_gap(whole):
    assert not any(c.use.gapped for c in Query(whole, "not obj adjuncts").clauses().occurrences())


def test_the_oblique_that_a_query_names_has_the_columns(whole):
    table = export.clauses_table(whole, query="obl:in adjuncts")
    assert {row[table.columns.index("obl_slot")] for row in table.rows} == {"obl:in"}


@pytest.mark.parametrize("slot", ["ob?", "[o]bj", "o*", "*"])
def test_a_slot_is_no_glob(whole, slot):
    assert whole.concordance("sell", slot=slot) == []


def test_a_plural_that_is_a_lemma_too_finds_its_singular(whole, monkeypatch):
    monkeypatch.setattr("lexbuild.store.vocabulary.kinds", lambda *_: ["noun"])
    assert whole.catalogue.lemmas("Arms") == ["arm", "arms"]


@pytest.mark.parametrize("command", ["export clauses", "compare sell --by year"])
def test_every_command_says_what_the_corpus_lacks(genres_db, cli, command):
    done = cli(*command.split(), "--query", "obl:too", "--db", genres_db)
    assert "no slot obl:too" in done.stderr
