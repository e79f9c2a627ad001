"""Every count on every page leads to as many sentences."""

from collections import Counter
from urllib.parse import parse_qs, urlsplit

import pytest

# One of each is enough to reach every kind of link.
STARTS = [
    *("lexicon", "verbs", "verbs?class=other", "verbs?alternation=dative", "dictionary"),
    *(f"verb/{verb}" for verb in ("cut", "buy", "give", "tell", "pay", "depend?q=depend+on")),
    *("concordance/cut", "concordance/buy?slot=obj", "concordance/buy?slot=obj&type=FOOD"),
    *("constructions?q=obj", "constructions?q=category=particle"),
    *("distribution/cut?by=year", "distribution/give?by=year&query=category=particle"),
    *("distribution?by=editor&query=obj+voice=passive", "distribution?by=year&query=verb=cut|buy"),
    *("compare?first=buy&second=sell", "compare?first=depend+on&second=cut"),
]


@pytest.mark.parametrize("where", ["", "where=editor=Bo*"], ids=["whole", "subcorpus"])
def test_every_count_on_every_page(library, where):
    followed = Counter()
    for start in STARTS:
        address = f"/-/{start}" + ("&" if "?" in start else "?") * bool(where) + where
        response = library.get(address)
        assert response.status_code == 200 or "alternation" in start, address
        for link in library.assert_counts(response.text):
            query = parse_qs(urlsplit(link).query)
            assert ("where" in query) == bool(where), link
            followed.update([start.split("/")[0].split("?")[0], *query])
    pages = {"lexicon", "verbs", "verb", "concordance", "constructions", "distribution", "compare"}
    kinds = {"sense", "structure", "expression", "pattern", "slot", "type", "word", "query", "part"}
    assert pages | kinds <= followed.keys()


def test_a_subcorpus_counts_its_own_verbs_on_home_and_in_a_class(library):
    for page in ("lexicon", "verbs?class=other"):
        whole, part = (
            dict(library.links(library.html(f"/-/{page}", params=where), "/-/concordance/"))
            for where in ({}, {"where": "file=kitchen.txt"})
        )
        assert 0 < sum(map(int, part.values())) < sum(map(int, whole.values()))


def test_both_variants_of_an_alternation_have_their_sentences(site):
    (address, _), *_ = site.links(site.html("/-/verbs?alternation=dative"), "#alternations")
    page = site.follow(address.partition("#")[0]).text
    assert len([link for link in site.assert_counts(page) if "variant=" in link]) >= 2


def test_a_bar_of_years_keeps_its_years_outside_the_subcorpus(open_site, build):
    records = "".join(
        f'{{"text": "She bought {n} hats.", "year": {1900 + n}, "side": "{"ab"[n > 29]}"}}\n'
        for n in range(120)
    )
    site = open_site(build(records, "a.jsonl"))
    plot = site.html("/-/distribution/buy?by=year&where=side=a")
    bar = next(link for link, text in site.links(plot, "part=") if text.startswith("1902–1903"))
    (whole,) = (link for link, text in site.links(site.follow(bar).text) if text == "Whole corpus")
    lines = [site.words(sentence) for sentence, _ in site.lines(site.follow(whole).text)]
    assert sorted(lines) == ["She bought 2 hats.", "She bought 3 hats."]

    yearly = site.html("/-/distribution/buy?by=year&step=1").partition("</ol>")[0]
    assert (yearly.count("<li>"), yearly.count('<li class="unnamed">')) == (20, 100)


def test_a_preposition_has_one_share_on_the_compare_page(library_db):
    from lexbuild import Lexicon
    from lexbuild.compare import compare_verbs

    with Lexicon(library_db) as lexicon:
        found = compare_verbs(lexicon, "buy", "sell")
    listed = {each.name: each.first_share for each in found.prepositions}
    differences = [each for each in found.differences if each.aspect == "preposition"]
    assert differences
    assert all(each.first_share == listed[f"obl:{each.value}"] for each in differences)
