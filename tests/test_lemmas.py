import pytest

from lexbuild.english.lemmas import TABLE, is_verb, lemma_of, verb_forms
from lexbuild.english.penn import FEATS, UPOS


@pytest.mark.parametrize(
    "case",
    """
    Bought/VBD/buy  buys/VBZ/buy  carried/VBD/carry  dies/VBZ/die  dying/VBG/die  dyed/VBD/dye
    hoped/VBD/hope  hopped/VBD/hop  singing/VBG/sing  travelled/VBD/travel  added/VBD/add
    goes/VBZ/go  were/VBD/be  's/VBZ/be  goin'/VBG/go  feed/VB/feed  focuses/VBZ/focus
    found/VBD/find  found/VB/found  founded/VBD/found  lay/VBD/lie  lay/VBP/lay  left/VBN/leave
    wo/MD/will  could/MD/could  cities/NNS/city  boxes/NNS/box  wolves/NNS/wolf  mice/NNS/mouse
    houses/NNS/house  movies/NNS/movie  people/NNS/people  species/NNS/species  lens/NN/lens
    better/JJR/good  bigger/JJR/big  clever/JJ/clever  them/PRP/they  her/PRP$/her  Jones/NNP/Jones
    """.split(),
)
def test_listed_words(case):
    form, tag, lemma = case.split("/")
    assert lemma_of(form, UPOS[tag], FEATS.get(tag, "")) == lemma


@pytest.mark.parametrize(
    "case",
    """
    upregulated/upregulate  glorped/glorp  blogging/blog  zorbifies/zorbify  quazzled/quazzle
    co-wrote/co-write  re-elected/re-elect  tokenizing/tokenize
    """.split(),
)
def test_unlisted_verbs(case):
    form, lemma = case.split("/")
    assert lemma_of(form, "VERB") == lemma
    assert form in verb_forms(lemma)


def test_is_verb_knows_lemmas_only():
    assert is_verb("buy")
    assert not is_verb("bought")
    assert not is_verb("glorp")


def test_every_irregular_form_leads_to_its_verb_and_back():
    rows = [line.split("\t") for line in TABLE.read_text(encoding="utf-8").splitlines()]
    pairs = [(form, row[1]) for row in rows if row[0] == "VERB" for form in row[2:]]
    assert len(pairs) > 300
    assert [
        p for p in pairs if lemma_of(p[0], "VERB") != p[1] or p[0] not in verb_forms(p[1])
    ] == []


def test_verb_forms_has_the_whole_paradigm():
    assert verb_forms("buy") >= {"buy", "buys", "buying", "bought"}
    assert verb_forms("stop") >= {"stops", "stopped", "stopping"}
    assert verb_forms("try") >= {"tries", "tried", "trying"}
    assert verb_forms("panic") >= {"panicked", "panicking"}
    assert verb_forms("be") >= {"am", "is", "were", "been", "'re"}


def test_a_form_without_a_hyphen_has_a_lemma_without_one():
    assert {lemma_of(form, "VERB") for form in ("overcome", "overcame", "overcoming")} == {
        "overcome"
    }
    assert lemma_of("housewives", "NOUN") == "housewife"
