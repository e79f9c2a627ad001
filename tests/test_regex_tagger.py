import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexbuild.errors import TaggerError
from lexbuild_regex import RegexTagger

TAGGER = RegexTagger(None, "en")


def tokens(text):
    (sentences,) = TAGGER.tag([text])
    return [token for sentence in sentences for token in sentence]


def word(text, form):
    return next(token for token in tokens(text) if token.form == form)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I can't, and she won't.", "I ca n't , and she wo n't ."),
        ("Cannot Tom's well-known dogs' bowls go?", "Can not Tom 's well-known dogs ' bowls go ?"),
        ("See Roe v. Doe, 42 U.S.C. § 12(b).", "See Roe v. Doe , 42 U.S.C. § 12 ( b ) ."),
        ("Lee et al. used 3.5 ml (Fig. 2).", "Lee et al. used 3.5 ml ( Fig. 2 ) ."),
        ("It cost $1,200.50 at 10:30...", "It cost $ 1,200.50 at 10:30 ..."),
        (
            "Ask a@example.org or https://example.org/a.",
            "Ask a@example.org or https://example.org/a .",
        ),
        ("O'Brien loves art.", "O'Brien loves art ."),
    ],
)
def test_tokens(text, expected):
    assert [token.form for token in tokens(text)] == expected.split()


@pytest.mark.parametrize(
    ("text", "form", "upos", "lemma"),
    [
        ("We book a table each week.", "book", "VERB", "book"),
        ("We read a book each week.", "book", "NOUN", "book"),
        ("Dogs bark.", "bark", "VERB", "bark"),
        ("Melt the butter.", "Melt", "VERB", "melt"),
        ("She left the room.", "left", "VERB", "leave"),
        ("She raised her left hand.", "left", "ADJ", "left"),
        ("They want to found a club.", "found", "VERB", "found"),
        ("They want to found a club.", "to", "PART", "to"),
        ("They went to a club.", "to", "ADP", "to"),
        ("He has a boat.", "has", "VERB", "have"),
        ("He has sold a boat.", "has", "AUX", "have"),
        ("He didn't row.", "n't", "PART", "not"),
        ("He's sold the boat.", "'s", "AUX", "have"),
        ("It's made of oak.", "'s", "AUX", "be"),
        ("He'd gone home.", "'d", "AUX", "have"),
        ("He'd go home.", "'d", "AUX", "would"),
        ("She said that it was late.", "that", "SCONJ", "that"),
        ("The dog that barked is mine.", "that", "PRON", "that"),
        ("She picked up the coin.", "up", "ADP", "up"),
        ("The wizard glorped the frobs.", "glorped", "VERB", "glorp"),
        ("The wizard glorped the frobs.", "frobs", "NOUN", "frob"),
        ("Insulin upregulates the receptor.", "upregulates", "VERB", "upregulate"),
    ],
)
def test_context_decides_the_tag(text, form, upos, lemma):
    token = word(text, form)
    assert (token.upos, token.lemma) == (upos, lemma)


def test_past_tense_and_participle_differ():
    assert word("She sold it.", "sold").feats == "Tense=Past|VerbForm=Fin"
    assert word("It was sold.", "sold").feats == "Tense=Past|VerbForm=Part"


def test_entities():
    text = (
        "On May 4, 1990 at 5 p.m. Dr. Quibb of Zorn Corp. paid $5 million for 12 boats "
        "on Lake Vrell, and may sell them to Xantho on Monday."
    )
    found = {token.form: token.entity for token in tokens(text)}
    expected = {
        "DATE": "May 1990 Monday",
        "TIME": "p.m.",
        "PERSON": "Quibb",
        "ORGANIZATION": "Zorn Corp.",
        "MONEY": "$ million",
        "NUMBER": "12",
        "LOCATION": "Vrell",
        "": "may boats Xantho",
    }
    for entity, forms in expected.items():
        assert {form: found[form] for form in forms.split()} == dict.fromkeys(forms.split(), entity)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ('"Stop!" He ran.', 2),
        ('"Why?" Tom asked.', 1),
        ("She lives in the U.S. He does not.", 2),
        ("She met Dr. Watson and J. A. Smith.", 1),
        ("", 0),
    ],
)
def test_sentences(text, count):
    assert len(TAGGER.tag([text])[0]) == count


def test_other_languages_and_models_are_refused_with_the_fix():
    with pytest.raises(TaggerError, match="--tagger spacy"):
        RegexTagger(None, "pt")
    with pytest.raises(TaggerError, match="--tagger-model"):
        RegexTagger("en_core_web_sm", "en")
    assert RegexTagger("builtin", "en").fingerprint == TAGGER.fingerprint


PIECES = "the dog book saw left that to 's n't Mr. May 5 $ , . ! \" ' ( - é @ <a> # \\n".split()
TEXTS = st.text() | st.lists(st.sampled_from([*PIECES, *" " * 20, "\n"])).map("".join)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(TEXTS, max_size=4))
def test_no_character_is_lost_and_no_text_affects_another(texts):
    tagged = TAGGER.tag(texts)
    assert tagged == [TAGGER.tag([text])[0] for text in texts]
    for text, sentences in zip(texts, tagged, strict=True):
        found = [token for sentence in sentences for token in sentence]
        assert all(sentences)
        assert all(text.startswith(token.form, token.start) for token in found)
        assert "".join(token.form for token in found) == "".join(text.split())


@pytest.mark.parametrize(
    "unit", ["a", "a.", "a-", "a'", "1,", "a+", "www.", "Bank of ", "5 ", "A. "]
)
def test_long_repeats_take_linear_time(unit):
    start = time.process_time()
    assert tokens(unit * 30_000)
    assert time.process_time() - start < 3
