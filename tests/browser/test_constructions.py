import re
from html import unescape

import pytest

import lexbuild
from datasette_lexbuild.pages.query_form import Form


def made(site, **fields):
    html = site.get("/-/constructions", params={"slot1": ""} | fields, follow_redirects=True).text
    return unescape(re.search(r'id="q" name="q" value="(.*?)"', html)[1])


def test_the_form_makes_a_query(site):
    assert made(site, slot1="obj", type1="FOOD", words1='House, "blood  cell", 5,000') == (
        'obj=FOOD|house|"blood cell"|"5,000"'
    )
    assert made(site, test1="lacks", slot1="obj", test3="other", slot3="subj", type3="PERSON") == (
        "not obj subj!=PERSON"
    )
    assert made(site, voice="passive", verbs="gave up, buy", adjuncts="on") == (
        'voice=passive verb="gave up"|buy adjuncts'
    )


@pytest.mark.parametrize(
    "query",
    [
        "iobj obj=FOOD|it not obl:to subj!=PERSON xcomp voice=active",
        'obl:* verb=give|"give up" class=other adjuncts',
        "obj=FOOD|PERSON category=passive not verb=give",
    ],
)
def test_the_form_loses_nothing_of_a_typed_query(query):
    assert str(Form.of(query, ["FOOD", "PERSON"])) == query


def test_a_mistake_is_marked_in_the_query(site):
    html = site.html("/-/constructions?q=<b>x+obj", 400)
    assert "<mark>&lt;b&gt;x</mark> obj" in html and "<b>x" not in html
    assert "obj=<mark>PERSN</mark>" in site.html("/-/constructions?q=obj=PERSN", 400)


@pytest.mark.parametrize("where", [[], ["file=market.txt"]])
@pytest.mark.parametrize("query", ["obj obl:from=PERSON", "category=particle verb=give_up|buy_up"])
def test_each_verb_leads_to_the_sentences_that_it_counted(site, sample_db, query, where):
    html = site.html("/-/constructions", params={"q": query, "where": where})
    with lexbuild.Lexicon(sample_db, where=where) as lexicon:
        verbs = [found.verb for found in lexicon.search(query, top=25)]
    assert [text for _, text in site.links(html, "/-/verb/")] == verbs != []
    assert len(site.assert_counts(html)) == len(verbs) + 1


def test_every_example_runs(site):
    examples = site.links(site.html("/-/constructions"), "constructions?q=")
    assert examples and all(site.follow(address).status_code == 200 for address, _ in examples)


def test_a_row_with_no_slot_is_asked_about_and_kept(site):
    sent = {"test1": "has", "slot1": "obj", "test2": "has", "slot2": "", "words2": "farmer"}
    html = site.html("/-/constructions", 400, params=sent)
    assert "Choose a slot in row 2" in html
    assert 'value="farmer"' in html and '<option value="obj" selected>' in html


def test_a_word_is_taken_in_any_form(open_site, build):
    said = "She kept thinking. He began to think. We like to sing."
    site = open_site(build(said, tagger="neural"))
    for query, clauses in {"xcomp=thinking": 2, "xcomp=sang|sing": 1}.items():
        html = site.html("/-/concordance", params={"query": query})
        assert (site.total(html), "no word" in html) == (clauses, False)

    rows = "1 Rui Rui PROPN _ _ 2 nsubj _ _\n2 tem ter VERB _ _ 0 root _ _\n"
    rows += "3 {} problema NOUN _ _ 2 obj _ _\n\n"
    trees = "".join(map(rows.replace(" ", "\t").format, ("problema", "problemas")))
    site = open_site(build(trees, "a.conllu", language="pt", tagger=None))
    assert site.total(site.html("/-/concordance?query=obj=problemas")) == 2


def test_the_results_lead_to_a_plot_over_all_verbs(library):
    html = library.html("/-/constructions?q=obj+obl:from")
    (whole,) = (link for link, text in library.links(html, "distribution") if text != "plot")
    plot = library.follow(whole).text
    assert "All verbs by" in library.words(plot)
    bars = [text for link, text in library.links(plot, "query=obj") if "part=" in link]
    total = library.total(library.html("/-/concordance?query=obj+obl:from"))
    assert sum(int(text.split()[-1]) for text in bars) == total
