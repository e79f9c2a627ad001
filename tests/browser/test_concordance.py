import csv
import io
import re

import pytest

import lexbuild
from lexbuild.lexicon import ALL


def trees(*sentences):
    """CoNLL-U, from words written as FORM/LEMMA/UPOS/HEAD/RELATION[/FEATURES]."""
    rows = []
    for sentence in sentences:
        for number, word in enumerate(sentence.split(), 1):
            form, lemma, upos, head, relation, features = [*word.split("/"), "_"][:6]
            rows.append(
                f"{number}\t{form}\t{lemma}\t{upos}\t_\t{features}\t{head}\t{relation}\t_\t_"
            )
        rows.append("")
    return "\n".join(rows) + "\n"


def test_a_particle_is_marked_wherever_it_stands(library):
    lines = library.lines(library.html("/-/concordance/give+up"))
    assert len(lines) >= 14 and all('<b class="particle">up</b>' in line for line, _ in lines)


@pytest.mark.parametrize(
    ("language", "sentence", "marked"),
    [
        (
            "en",
            "Put/put/VERB/0/root it/it/PRON/1/obj on/on/ADP/4/case Monday/Monday/PROPN/1/obl "
            "on/on/ADP/1/compound:prt",
            "[Put] it on Monday [on]",
        ),
        (
            "de",
            "Er/er/PRON/2/nsubj ruft/rufen/VERB/0/root an/an/ADP/4/case Ostern/Ostern/NOUN/2/obl "
            "an/an/ADP/2/compound:prt",
            "Er [ruft] an Ostern [an]",
        ),
        (
            "hi",
            "राम/राम/PROPN/3/nsubj काम/काम/NOUN/3/compound:lvc किया/करना/VERB/0/root",
            "राम [काम] [किया]",
        ),
        (
            "pt",
            "Ele/ele/PRON/3/nsubj se/se/PRON/3/expl:pv/Reflex=Yes queixa/queixar/VERB/0/root",
            "Ele [se] [queixa]",
        ),
    ],
)
def test_the_other_words_of_an_entry_are_found(open_site, build, language, sentence, marked):
    site = open_site(build(trees(sentence), "trees.conllu", language=language))
    (verb,) = site.json("/verbs.json")
    ((line, _),) = site.lines(site.html(f"/-/concordance/{verb['lemma']}"))
    assert site.words(re.sub("<b [^>]*>(.*?)</b>", r"[\1]", line)) == marked
    typed = " ".join(re.findall(r"\[(.*?)]", marked)[: 1 if language == "de" else 2])
    found = site.get("/-/search", params={"q": typed}, follow_redirects=True).text
    assert f">{verb['lemma']}</h1>" in found


def test_an_amount_is_marked_with_its_sign(library):
    html = library.html("/-/concordance/pay?slot=obj&type=MONEY")
    assert 'hit" data-slot="obj">$500<' in html
    assert any(text.startswith("$ ") for _, text in library.links(library.html("/-/verb/pay")))


def test_a_sign_is_marked_when_the_figure_is_the_head(open_site, build):
    amounts = "$/$/SYM/3/dep 5/5/NUM/1/obj", "20/20/NUM/1/obj €/€/SYM/2/dep"
    db = build(trees(*(f"Pay/pay/VERB/0/root {amount}" for amount in amounts)), "trees.conllu")
    html = open_site(db).html("/-/concordance/pay?slot=obj")
    assert set(re.findall('hit" data-slot="obj">(.*?)<', html)) == {"$ 5", "20 €"}


def test_a_line_holds_its_neighbours_and_its_documents_metadata(library, library_db):
    html = library.html("/-/concordance/cut?order=corpus")
    context = html.split('class="context"')[1].split("</details>")[0]
    with lexbuild.Lexicon(library_db) as lexicon:
        (hit,) = lexicon.entry("cut").concordance(ALL).hits(1, in_order=True)
        around, metadata = lexicon.context(hit), lexicon.documents.metadata(hit.document)
    assert len(around) > 2 and " ".join(text for _, text in around) in library.words(context)
    assert f"year {metadata['year']}" in library.words(context)


@pytest.mark.parametrize("side", ["before", "after"])
def test_lines_are_sorted_by_the_words_beside_the_verb(library, side):
    table = list(
        csv.DictReader(io.StringIO(library.html(f"/-/concordance/buy?order={side}&format=csv")))
    )
    keys = [
        re.findall(r"\w+", row[side].lower())[:: -1 if side == "before" else 1] for row in table
    ]
    assert len(keys) == library.total(library.html("/-/concordance/buy")) and keys == sorted(keys)
    second = library.lines(library.html(f"/-/concordance/buy?order={side}&page=2"))
    assert [source for _, source in second] == [f"{r['file']}:{r['line']}" for r in table[25:50]]


def test_a_sample_follows_its_seed_and_is_downloaded_with_its_metadata(library):
    first, again, other = (
        library.lines(library.html(f"/-/concordance/cut?sample=20&seed={seed}"))
        for seed in (1, 1, 2)
    )
    assert len(first) == 20 and first == again != other
    table = list(
        csv.DictReader(io.StringIO(library.html("/-/concordance/cut?sample=20&seed=1&format=csv")))
    )
    assert [f"{row['file']}:{row['line']}" for row in table] == [source for _, source in first]
    assert {"1990", "1991"} <= {row["year"] for row in table}


def test_a_query_finds_cases_and_the_slots_of_impersonal_verbs(open_site, build):
    waits = "Er/er/PRON/2/nsubj wartet/warten/VERB/0/root auf/auf/ADP/4/case Eis/Eis/NOUN/2/obl:arg"
    gives = "Es/es/PRON/2/expl gibt/geben/VERB/0/root/VerbForm=Fin Eis/Eis/NOUN/2/obj"
    sentences = [f"{waits}/Case=Acc", f"{waits}/Case=Dat", gives] * 2
    site = open_site(build(trees(*sentences), "trees.conllu", language="de"))
    for query, count in {"obl:auf": 4, "obl:auf=eis": 4, "obl:auf+Dat": 2, "obj": 2}.items():
        html = site.html("/-/concordance", params={"query": query})
        assert site.total(html) == html.count(' hit"') == count, query


def test_right_to_left_text_is_marked_so(open_site, build):
    sentence = "דנה/דנה/PROPN/2/nsubj קראה/קרא/VERB/0/root ספר/ספר/NOUN/2/obj"
    site = open_site(build(trees(*[sentence] * 3), "trees.conllu", language="he"))
    for page in ("verb/קרא", "concordance/קרא"):
        assert 'class="sentence" lang="he" dir="rtl"' in site.html(f"/-/{page}")
    assert '<span class="notation" dir="ltr"><bdi>קרא</bdi>(' in site.html("/-/verb/קרא")


def test_lines_are_sorted_by_words_and_not_by_marks(open_site, build):
    said = [
        '"Ann" bought it.',
        "Bo bought it.",
        "Ann bought it.",
        '"Cy," bought it.',
        "(Bo) bought it.",
    ]
    site = open_site(build("\n\n".join(said)))
    lines = site.lines(site.html("/-/concordance/buy?order=before"))
    names = [site.words(sentence).strip('"(')[:2] for sentence, _ in lines]
    assert names == ["An", "An", "Bo", "Bo", "Cy"]


def test_the_word_that_was_asked_for_is_marked_behind_a_quantity(open_site, build):
    site = open_site(build("They weighed a number of other factors.", tagger="neural"))
    ((sentence, _),) = site.lines(site.html("/-/concordance/weigh?slot=obj&word=factor"))
    assert 'hit" data-slot="obj">factors<' in sentence


def test_seed_0_draws_the_command_lines_sample(site, sample_db, cli):
    drawn = site.lines(site.html("/-/concordance/buy?sample=4&seed=0"))
    assert drawn == site.lines(site.html("/-/concordance/buy?sample=4"))
    printed = cli("concordance", "buy", "--sample", "4", "--db", sample_db).stdout
    assert all(site.words(sentence) in printed for sentence, _ in drawn) and len(drawn) == 4
