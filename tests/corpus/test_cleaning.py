"""Text that a machine has been at reads as its author wrote it."""

import re

import pytest

from lexbuild.corpus.passage import Passage, Position, clean
from lexbuild.corpus.segments import segments

MEANT = {
    # Already tokenised
    "I 've sold it , but she does n't care .": "I've sold it, but she doesn't care.",
    "We ca n't pay -LRB- yet -RRB- .": "We can't pay (yet).",
    "He said , `` Tom 's dog bit the boys ' cat . ''": "He said, \"Tom's dog bit the boys' cat.\"",
    '" Stop , " she said , " now ! "': '"Stop," she said, "now!"',
    "It cost $ 5 , or 3 % .": "It cost $5, or 3%.",
    "I don &apos;t mind &quot; it &quot; .": 'I don\'t mind "it".',
    "They 're gon na buy a well @-@ known car .": "They're gonna buy a well-known car.",
    # Entities
    "She can&#39;t sell fish &amp; chips.": "She can't sell fish & chips.",
    "It&rsquo;s a caf&eacute; &nbsp;&mdash; &amp;#x27;so&amp;#x27;": "It's a café — 'so'",
    "He left.&lrm;": "He left.",
    "He left.<br /><br />She came.": "He left. She came.",
    "\x1b[32mHe left.\x1b[0m": "He left.",
    # Tags
    'She <B>sold</b> <a href="x.html">the c<i>a</i>r</a>.': "She sold the car.",
    "<p>He left.</p><p>She came.</p>": "He left. She came.",
    # Broken at a line's end
    "He re-\npaired the well-\nknown car.": "He repaired the well-known car.",
    "She care-\r\n  fully put it in-\nto the red-\nhot pan.": (
        "She carefully put it into the red-hot pan."
    ),
    "Mr Ver-\nloc re\u00ad\nturned in the mid-\n1990s.": "Mr Verloc returned in the mid-1990s.",
    "An anti-\nFrench kinase-\ndependent brother-\nin-\nlaw": (
        "An anti-French kinase-dependent brother-in-law"
    ),
    "pre-\nand post-war": "pre- and post-war",
    # Citation marks
    "They raised the dose[12] twice.[3][4] It helped.": "They raised the dose twice. It helped.",
    "They raised the dose [1, 4–6], [ 9 ] .": "They raised the dose.",
    "It cures gout,[citation needed] as shown in [7].": "It cures gout, as shown.",
    "They raised the dose¹² as Ito et al. [2].": "They raised the dose as Ito et al.",
    'She took a cup¹ and sold it² in 1990.³ "Go."⁴': 'She took a cup and sold it in 1990. "Go."',
    # Old print
    "She ſold the houſe.": "She sold the house.",
    # Emoji
    "She bought 🚗 a car😀👍🏽.": "She bought a car.",
    "🎉 Ann sold👨‍👩‍👧Tom the house ❤️ 🇬🇧 1️⃣": "Ann sold Tom the house",
    "We won 🎉 They lost": "We won. They lost",
    # URLs
    "She bought a car https://example.org/a_b--c?d=1&e=(2).": "She bought a car.",
    "She posted it on www.example.org yesterday.": "She posted it yesterday.",
    "Read the guide (http://example.org) and <ftp://example.org> go.": "Read the guide and go.",
}
UNTOUCHED = [
    "Use the <b> element if a <c and d> e, then type </p>.",
    "The [2003] report, [sic] she said, gave [him] 5 m², 2 km² and 10³ cells.",
    "Press the 'd' key . . . or load .50 shells at AT&T; then stop.",
    '"But I — " He played B♭ for Acme™ at Amazon.com.',
]


@pytest.mark.parametrize("typed", MEANT)
def test_text_reads_as_it_was_meant(typed):
    assert Passage(typed).text == MEANT[typed]


@pytest.mark.parametrize("text", [*UNTOUCHED, *list(MEANT.values())[:4]])
def test_clean_text_is_left_alone(text):
    assert Passage(text).text == text


@pytest.mark.parametrize("typed", MEANT)
def test_every_letter_leads_back_to_the_file(typed):
    passage = Passage(typed)
    for letter in re.finditer("[A-Za-z]", passage.text):
        place = passage.position(letter.start())
        assert typed.split("\n")[place.line - 1][place.column - 1].replace("ſ", "s") == letter[0]


def test_a_word_is_spelt_as_it_was_typed():
    passage = Passage("He[1] re-\npaired the caf&eacute;[2].")
    words = [passage.spelling(*word.span()) for word in re.finditer(r"\w+", passage.text)]
    assert words == ["He", "re-\npaired", "the", "caf&eacute;"]
    assert passage.position(passage.text.index("the")) == Position(2, 8)


def test_a_cell_keeps_what_prose_would_lose():
    assert clean(" www.example.org  [1] ") == "www.example.org [1]"


@pytest.mark.parametrize(
    "expected",
    [
        ["Okafor et al. measured the flow in pipe no. 4 with a probe.", "It rose."],
        ["she met dr. lee, e.g. at work.", "did he pay?", "he did."],
    ],
)
def test_sentences_end_where_they_should(expected):
    assert [segment.text for segment in segments(" ".join(expected))] == expected
