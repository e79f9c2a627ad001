import re

import pytest

import lexbuild
from lexbuild.compare import compare_by, parts_of


@pytest.mark.parametrize("where", ["", "?where=folder=home"])
@pytest.mark.parametrize(
    ("verb", "kinds"),
    [
        ("cut", ["?sense=1", "?sense=2&structure=", "?structure=", "?by="]),
        ("pay", ["?expression="]),
        ("give", ["/give+up"]),
    ],
)
def test_each_part_of_an_entry_leads_to_what_it_counted(library, verb, kinds, where):
    counted = library.assert_counts(library.html(f"/-/verb/{verb}{where}"))
    assert all(any(kind in address for address in counted) for kind in kinds)


def test_a_verbs_page_gives_its_documents_and_dispersion(library, library_db):
    with lexbuild.Lexicon(library_db, where=["year<2000"]) as lexicon:
        entry, words = lexicon.entry("cut"), lexicon.documents.words
        expected = (
            f"{entry.count} uses {1e6 * entry.count / words:,.0f} per million words "
            f"in 2 of 2 documents, DP {entry.spread().dispersion:.2f}"
        )
    assert expected in library.text("/-/verb/cut?where=year<2000")


@pytest.mark.parametrize(
    "page",
    [
        *("lexicon", "verbs", "verb/cut", "verb/cutt", "concordance/cut", "distribution/cut"),
        *("constructions", "classes", "compare", "check"),
    ],
)
def test_every_link_and_form_hands_the_subcorpus_on(library, page):
    html = library.get(f"/-/{page}?where=folder=home").text
    lost = [text for href, text in library.links(html, "/-/") if "where=folder%3Dhome" not in href]
    assert lost == ["Whole corpus"]
    forms = re.findall("<form.*?</form>", html, re.DOTALL)
    assert forms and all(re.search("folder(=|%3D)home", form) for form in forms)


def test_a_verb_that_the_subcorpus_lacks_has_its_pages(library):
    assert "has no use of the verb" in library.html("/-/verb/elect?where=year>2000")
    for page in ("concordance/elect?", "distribution/elect?", "compare?first=elect&second=buy&"):
        library.html(f"/-/{page}where=year>2000")


def test_the_chooser_shows_the_choice_and_returns_to_the_page(library):
    asked = {"where": ["editor=Bo", "year>=1991", "folder!=home"], "back": "verb/cut?top=20"}
    html = library.html("/-/subcorpus", params=asked)
    assert 'value="editor=Bo" checked' in html and 'name="from.year" value="1991"' in html
    assert 'name="where" value="folder!=home"' in html and "<i>Ann" not in html
    sent = library.get(
        "/-/subcorpus", params={"to.year": "1990", "back": asked["back"], "apply": 1}
    )
    assert sent.headers["location"] == f"{library.root}/-/verb/cut?top=20&where=year%3C%3D1990"
    assert "No document has" in library.html("/-/subcorpus?from.year=2020&apply=1", 400)


@pytest.mark.parametrize(
    "asked",
    [
        "by=year&step=10",
        "by=editor",
        "by=file&query=obj=FOOD",
        "by=folder&where=year=1990&where=year=2001",
    ],
)
def test_each_part_of_a_plot_leads_to_what_it_counted(library, asked):
    assert len(library.assert_counts(library.html(f"/-/distribution/cut?{asked}"))) > 3


def test_a_plot_draws_the_rates_and_their_intervals(library, library_db):
    html = library.html("/-/distribution/cut?by=year").split('id="sense"')[1].split("</figure>")[0]
    end = float(re.findall(r'--at:100.0%">([\d.]+)%', html)[0]) / 100
    drawn = re.findall(r"--low:(.*?)%;--at:(.*?)%;--high:(.*?)%", html)
    with lexbuild.Lexicon(library_db) as lexicon:
        rates = [f.share for f in compare_by(lexicon, "cut", "year").series[1].frequencies]
    for places, rate in zip(drawn, rates, strict=True):
        values = [float(place) * end / 100 for place in places]
        assert values == pytest.approx([rate.low, rate.value, rate.high], abs=0.001)


def test_a_parts_conditions_choose_just_its_documents(library_db):
    with lexbuild.Lexicon(library_db) as lexicon:
        parts = parts_of(lexicon, "editor")[0] | parts_of(lexicon, "file")[0]
    for part, documents in parts.items():
        with lexbuild.Lexicon(library_db, where=part.where) as narrowed:
            assert narrowed.documents.sizes.keys() == documents


def test_dates_are_plotted_by_year(open_site, build):
    rows = [
        f'{{"text": "She ate {n} figs.", "date": "{1990 + n % 3}-01-{n:02}"}}' for n in range(1, 25)
    ]
    site = open_site(build("\n".join(rows), "dated.jsonl"))
    html = site.html("/-/distribution/eat?by=date").split("</figure>")[0]
    assert [text for _, text in site.links(html, "part=")] == ["1990 8", "1991 8", "1992 8"]


@pytest.mark.parametrize(
    "page", ["lexicon", "subcorpus", "concordance/cut?sample=20", "distribution/cut?by=file"]
)
def test_files_of_one_name_are_told_apart(library, page):
    text = library.text(f"/-/{page}")
    assert "home/notes.txt" in text and "work/notes.txt" in text and "/market.txt" not in text


def test_a_file_is_chosen_by_its_name_or_with_its_folder(library):
    assert "2 documents" in library.text("/-/verbs?where=file=notes.txt")
    assert "1 document," in library.text("/-/verbs?where=file=work/notes.txt")


def test_a_part_leads_to_its_own_copy_of_a_repeated_sentence(build, open_site):
    sold = "The company sold the old factory to a rival firm."
    site = open_site(build(f"text,year\n{sold},1990\n{sold},2020\n", "all.csv"))
    assert "part=2020" in site.html("/-/distribution/sell?by=year")
    for address, line in {"": 2, "?by=year&part=2020": 3, "?where=year=2020": 3}.items():
        ((_, source),) = site.lines(site.html(f"/-/concordance/sell{address}"))
        assert source == f"line {line}"


def test_a_mistyped_field_keeps_the_whole_form(library):
    sent = [("where", "folder"), ("where", "editor=Bo"), ("from.year", "19x0"), ("to.year", "2001")]
    html = library.html("/-/subcorpus", 400, params=[*sent, ("apply", "1")])
    assert re.search(r'value="editor=Bo" checked', html)
    assert re.search(r'name="to.year" value="2001"[^>]*?(?<!"true")>', html)
    assert len(re.findall(r'value="(?:19x0|folder)"[^>]*aria-invalid', html)) == 2
