import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import lexbuild
from lexbuild.export import share

SAMPLE = Path(__file__).parents[2] / "corpus" / "sample"
PORTUGUESE = "".join(
    f"1\t{who}\t{who}\tPROPN\t_\t_\t2\tnsubj\t_\t_\n"
    "2\tlançou\tlançar\tVERB\t_\tVerbForm=Fin\t0\troot\t_\t_\n"
    f"3\t{what}\t{what}\tNOUN\t_\t_\t2\tobj\t_\t_\n\n"
    for who in ("Ana", "Rui", "Inês")
    for what in ("pão", "água")
)


def test_home_says_what_was_read_and_lists_verbs(site, sample_db):
    html = site.html("/-/lexicon")
    with lexbuild.Lexicon(sample_db) as lexicon:
        assert f"{lexicon.build.words:,} words" in html
        listed = [text for _, text in site.links(html, "/-/verb/")]
        assert listed[:20] == [verb.lemma for verb in lexicon.verbs(20)]
    assert "kitchen.txt" in html


@pytest.mark.parametrize(
    ("typed", "lemma"),
    [("buy", "buy"), (" Bought ", "buy"), ("gave  up", "give up"), ("EATEN", "eat")],
)
def test_search_takes_any_inflection(site, typed, lemma):
    found = site.get("/-/search", params={"q": typed}, follow_redirects=True)
    assert f'<h1 lang="en">{lemma}</h1>' in found.text


@pytest.mark.parametrize("spelling", ["give+up", "give%20up", "gave~20up", "give+up/"])
def test_a_phrasal_verb_has_an_address_however_it_is_written(site, spelling):
    assert '<h1 lang="en">give up</h1>' in site.html(f"/-/verb/{spelling}")


def test_an_unknown_verb_gets_suggestions(site):
    html = site.html("/-/verb/buyy", 404)
    assert (f"{site.root}/-/verb/buy", "buy") in site.links(html)


def test_a_verbs_page_shows_what_the_library_finds(site, sample_db):
    html = site.html("/-/verb/buy")
    with lexbuild.Lexicon(sample_db) as lexicon:
        structures = lexicon.structures("buy")
        found = lexicon.classification("buy")
    rows = [text for href, text in site.links(html, "?structure=") if "word=" not in href]
    assert len(rows) == 10
    for row, structure in zip(rows, structures, strict=True):
        assert row.startswith(structure.structure) and row.endswith(f" {structure.support}")
        assert structure.examples[0].text in site.words(html)
    arguments, adjuncts = html.split('id="arguments"')[1].split('id="adjuncts"')
    assert "slot=obj&amp;role=argument" in arguments and "role=adjunct" not in arguments
    assert "role=adjunct" in adjuncts and "role=argument" not in adjuncts
    assert (f"class: {found.label}" in html) == found.is_claimed
    assert all(each.reading in html for each in structures)
    assert html.count('class="scale"') >= len(found.features) == 5


def test_alternations_show_their_pairs(site, sample_db):
    with lexbuild.Lexicon(sample_db) as lexicon:
        name = next(iter(lexicon.catalogue.alternation_sizes()))
        lemma = lexicon.catalogue.alternating(name)[0].verb
        found = lexicon.alternations(lemma)
    listed = site.links(site.html(f"/-/verbs?alternation={name}"), "/-/verb/")
    assert listed[0][1] == lemma
    shown = site.words(site.follow(listed[0][0]).text.split('id="alternations"')[1])
    for variant in (variant for alternation in found for variant in alternation.variants):
        assert variant.example.text in shown


@pytest.mark.parametrize(
    "path", ["/-/verb/give", "/-/compare?first=buy&second=sell", "/-/concordance/buy?slot=obl:for"]
)
def test_every_count_leads_to_that_many_sentences(site, path):
    assert len(site.assert_counts(site.html(path))) > 15


def test_the_pages_of_a_concordance_hold_each_clause_once(site, sample_db):
    address, lines = f"{site.root}/-/concordance/buy", []
    while address:
        html = site.follow(address).text
        lines += site.lines(html)
        address = {text: href for href, text in site.links(html)}.get("Next")
    with lexbuild.Lexicon(sample_db) as lexicon:
        assert len(set(lines)) == len(lines) == lexicon.verb("buy").count > 200
    assert "Next" not in site.text("/-/concordance/buy?page=999")


def test_a_line_of_a_concordance_is_marked_and_can_be_found(site):
    html = site.html("/-/concordance/buy?slot=obj&word=house&order=corpus")
    sentence, source = site.lines(html)[0]
    file, line = source.split(":")
    assert re.search(r'class="argument obj hit" data-slot="obj">houses?<', sentence)
    assert re.search(r'<b class="verb">(buy|bought)', sentence, re.IGNORECASE)
    source = (SAMPLE / file).read_text(encoding="utf-8").splitlines()[int(line) - 1]
    assert site.words(sentence)[:20] in source


def test_each_point_of_the_plot_is_a_link_at_its_features(site, sample_db):
    html = site.html("/-/classes?x=TRANS&y=PASS")
    points = re.findall(r'<a href="[^"]*/verb/(\w+)" class="class.*?cx="([\d.]+)%', html, re.DOTALL)
    with lexbuild.Lexicon(sample_db) as lexicon:
        values = {p.verb: p.values[0] for p in lexicon.catalogue.points(["TRANS"], 1)}
    assert len(points) > 30
    for verb, x in points:
        assert float(x) == pytest.approx(100 * values[verb], abs=0.06)


def test_a_verb_is_marked_on_the_plot_or_its_spelling_offered(site):
    html = site.html("/-/classes?verb=bought")
    assert re.search(r'/verb/buy" class="[^"]* sought"', html) and 'name="verb" value="buy"' in html
    assert site.links(site.html("/-/classes?verb=bougth"), "verb=buy")[0][1] == "buy"


def test_every_difference_of_two_verbs_leads_to_its_sentences(site):
    html = site.html("/-/compare?first=say&second=give")
    differences = html.split('id="differences"')[1].split("</section>")[0]
    assert any("frame=" in address for address in site.assert_counts(differences))
    assert all(site.links(row) for row in differences.split("<li>")[1:])
    prepositions = html.split('id="prepositions"')[1].split("</section>")[0]
    assert f"{site.root}/-/concordance/give?slot=obl:to" in site.assert_counts(prepositions)


@pytest.mark.parametrize("path", ["verb/", "verb", "distribution/"])
def test_no_verb_means_the_list_of_verbs(site, path):
    assert "<h1>All verbs</h1>" in site.html(f"/-/{path}")


def test_any_other_page_is_not_found(site):
    assert "SQL" not in site.text("/-/nothing", 404)


def test_compare_offers_a_spelling_and_keeps_the_other_verb(site):
    html = site.html("/-/compare?first=bought&second=selll", 404)
    assert (f"{site.root}/-/compare?first=bought&second=sell", "sell") in site.links(html)


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/-/concordance/buy?page=0", 400),
        ("/-/concordance/buy?page=" + "9" * 30, 400),
        ("/-/concordance/buy?slot=obj&role=both", 400),
        ("/-/concordance/buy?word=house", 400),
        ("/-/concordance/buy?structure=buy(nothing)", 404),
        ("/-/concordance/buy?slot=nothing", 200),
        ("/-/concordance/buy?pattern=%27%22%00", 200),
        ("/-/concordance/buy?sample=-1", 400),
        ("/-/concordance/buy?query=obj%3D", 400),
        ("/-/concordance/buy?by=nothing&part=x", 400),
        ("/-/concordance/buy?by=file&part=nothing", 404),
        ("/-/concordance?sense=1", 400),
        ("/-/constructions?q=%00%ff%22", 400),
        ("/-/constructions?q=" + "obj+" * 300, 400),
        ("/-/distribution/buy?by=nothing", 400),
        ("/-/distribution/buy?query=not", 400),
        ("/-/verb/buy?where=nothing", 400),
        ("/-/verb/buy?where=file=nothing", 400),
        ("/-/verbs/", 200),
        ("/-/", 200),
        ("/-/verb/buy?top=ten", 400),
        ("/-/verb/%00%ff", 404),
        ("/-/verb/%20", 404),
        ("/-/verbs?class=nothing", 404),
        ("/-/classes?x=nothing", 400),
        ("/-/classes?class=nothing", 200),
        ("/-/compare?first=buy&second=buy", 200),
    ],
)
def test_an_odd_address_gets_a_page_of_the_lexicon(site, path, status):
    assert 'class="masthead"' in site.html(path, status)


def crawl(site, lemma):
    """Every sort of page, and one link of each sort on the verb's."""
    paths = ["lexicon", "verbs", "classes", "compare", "check", f"verb/{lemma}"]
    pages = [site.html(f"/-/{path}") for path in (*paths, f"compare?first={lemma}&second={lemma}")]
    assert site.links(site.html("/-/constructions?q=obj"), "/-/verb/")
    sorts = {re.sub("=[^&]*", "", href): href for href, _ in site.links(pages[5], site.root)}
    for address in sorts.values():
        assert site.follow(address).status_code == 200, address
    return pages


def test_the_flat_model(open_site, build):
    site = open_site(build((SAMPLE / "market.txt").read_bytes(), model="flat"))
    ((address, _), *_) = site.links(crawl(site, "buy")[5], "?structure=")
    assert site.total(site.follow(address).text) >= 3


def test_a_lexicon_of_chosen_verbs(open_site, build):
    site = open_site(build((SAMPLE / "market.txt").read_bytes(), verbs=("buy",)))
    assert {text for _, text in site.links(crawl(site, "buy")[1], "/-/verb/")} <= {"buy", "buy up"}
    site.html("/-/verb/sell", 404)


def test_another_language_has_no_classes(open_site, build):
    site = open_site(build(PORTUGUESE, "bosque.conllu", language="pt"))
    pages = crawl(site, "lançou")
    assert '<h1 lang="pt">lançar</h1>' in pages[5] and "pão" in pages[5]
    assert 'id="class"' not in pages[0] + pages[5]
    assert "This lexicon has no classes" in pages[2] and "VBD" not in pages[2]
    assert "bought" not in pages[0] and "give her" not in site.html("/-/constructions")
    assert [row["verb"] for row in site.json("/verbs_of_a_word.json", word="Água")] == ["lançar"]


def test_a_lexicon_of_one_sentence(open_site, build):
    pages = crawl(open_site(build("She bought a house.")), "buy")
    assert "No structure has enough support" in pages[5]


def test_a_copy_without_evidence_has_counts_but_no_links_to_sentences(
    open_site, sample_db, tmp_path
):
    with lexbuild.Lexicon(sample_db) as lexicon:
        share(lexicon, tmp_path / "shared.db")
        first = lexicon.structures("buy")[0]
    site = open_site(tmp_path / "shared.db")
    pages = crawl(site, "buy")
    assert first.structure in site.words(pages[5])
    assert not [link for page in pages for link in site.links(page, "/-/concordance/")]
    assert "copy for sharing" in site.text("/-/concordance/buy", 404)


def test_corpus_text_is_never_markup(open_site, build):
    db = build("She bought a house. He bought a boat. We bought a car. They sold a car.\n" * 2)
    odd = '<i x="1">&\'/?#%.</title>'
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.execute("UPDATE sentences SET text = text || ?", [odd])
        connection.execute("UPDATE files SET name = ?", [odd.replace("/", "")])
        connection.execute("UPDATE words SET lemma = lemma || ?", [odd])
        connection.execute("UPDATE structure_arguments SET filler = ?", [odd])
        connection.execute("UPDATE classifications SET label = ?", [odd])
        connection.execute(
            "UPDATE verbs SET lemma = ?, count = 9, doubtful = 0 WHERE lemma = 'sell'", ["o" + odd]
        )
    site = open_site(db)
    pages = crawl(site, "buy")
    (address,) = {href for href, text in site.links(pages[1], "/-/verb/") if odd in text}
    pages += [site.follow(address).text, site.html("/-/concordance/buy?slot=obj")]
    pages += [site.html("/verbs"), site.html("/-/search", 404, params={"q": odd})]
    assert all(odd in site.words(pages[n]) for n in (0, 1, 2, 5, 7, 8, 9))
    assert "Structures" in pages[7]
    assert not [page for page in pages if "<i x" in page or 'x="1"' in page]


def test_compare_reads_a_verb_with_its_preposition(library):
    text = library.text("/-/compare?first=depends+on&second=bought+from")
    assert "on obl:on against from obl:from" in text and "weather" in text


def test_the_ticks_of_tiny_features_differ(open_site, build):
    said = [f"She sold {n} hats." for n in range(1200)] + ["The hat was sold."]
    html = open_site(build(" ".join(said))).html("/-/classes?x=PASS&y=PASS")
    ticks = re.findall(r'text-anchor="middle">([^<]*)<', html)
    assert len(set(ticks)) == len(ticks) > 3


def test_a_verbs_page_links_to_its_own_parts(library):
    html = library.html("/-/verb/cut")
    contents = html.partition('aria-label="In this entry"')[2].partition("</nav>")[0]
    anchors = [address[1:] for address, _ in library.links(contents)]
    assert {"sense-2", "structures", "argument-obj", "similar"} <= set(anchors)
    assert all(html.count(f' id="{anchor}"') == 1 for anchor in anchors)
