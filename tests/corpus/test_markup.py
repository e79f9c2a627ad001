"""What is text in XML, HTML, subtitles and vertical files, and what is not."""

import re

import pytest

from lexbuild.corpus.paragraphs import MAX_PASSAGE
from lexbuild.errors import InputError

TEI = {
    "<p>She <choice><sic>sodl</sic><corr>sold</corr></choice> <del>a</del>it.</p>": [
        "She sold it."
    ],
    '<p>He re\n<lb break="no"/>paired<lb/>it<fw>12</fw>.</p>': ["He repaired it."],
    "<head>One</head><lg><l>She gave</l><l>it away</l></lg>": ["One", "She gave it away"],
    "<sp><speaker>Ann</speaker><p>Go <stage>Exit</stage>home.</p></sp>": ["Go home."],
    "<u><s><w>yes</w></s><s><w>I</w><w>know</w></s></u>": ["yes", "I know"],
    "<u><seg>I <seg>do</seg> agree</seg> <seg>So do we</seg></u>": ["I do agree", "So do we"],
    '<w join="right">can</w>\n<w>not</w>\n<w>re</w><pc>-</pc><w>do</w>': ["cannot re-do"],
    "<pc>‘</pc> <w>Go</w> <pc>!</pc> <pc>’</pc> <w>I</w> <w>said</w>": ["'Go!' I said"],
    "<p>I <choice><unclear>made</unclear><unclear>bade</unclear></choice> it.</p>": ["I made it."],
    "<p>A <choice>\n<abbr>Dr</abbr>\n<expan>doctor</expan>\n</choice>'s</p>": ["A doctor's"],
    "<p>A <app><rdg>cup</rdg><rdg>cap</rdg></app>.</p>": ["A cup."],
    "<p>A <app><rdg>cap</rdg><rdgGrp><lem>cup</lem></rdgGrp></app>.</p>": ["A cup."],
    "<p>A <app><note>x</note><rdgGrp><rdg>cup</rdg><rdg>cap</rdg></rdgGrp></app></p>": ["A cup"],
    '<p>She deli<g ref="char:EOLhyphen"/>vered the ſoup.</p>': ["She delivered the soup."],
    '<p>He re<pc force="weak">-</pc><lb break="no"/>paired it.</p>': ["He repaired it."],
    '<p>He re-<lb break="no"/>paired a well-<pb break="no"/>known car.</p>': [
        "He repaired a well-known car."
    ],
    "<p>Take it<figure><figDesc>A cup</figDesc></figure> away.</p>": ["Take it away."],
    "<p>Give <surplus>the</surplus> the book<metamark>^</metamark>.</p>": ["Give the book."],
    '<p>Sell the<pb n="2"/>bread and the<cb/>cake.</p>': ["Sell the bread and the cake."],
    '<p>Take the cup<ref target="#n">1</ref> now.<hi rend="sup">2</hi></p>': ["Take the cup now."],
    "<p><c>T</c>he caf&eacute; <![CDATA[shut & sold]]></p>": ["The café shut & sold"],
}
HTML = {
    "<header>Site</header><article><header>Title</header>Go.</article>": ["Title", "Go."],
    '<ul><li><a href="/">Home</a> | <a href="/a">About</a><li>Go.</ul>': ["Home | About", "Go."],
    '<h2><a href="/">News</a></h2><p><a href="/">Ann</a> left.': ["News", "Ann left."],
    '<div role="navigation"><div>Up</div>Down</div><div class="a menu">Up</div>Go.': ["Up", "Go."],
    '<p hidden>No<p style="display: none">No<p>Go.<footer>No</footer>': ["Go."],
    '<p hidden="true">No<p hidden="until-found">Go.': ["Go."],
    "<p><span hidden>No<p>Go.<ul><li><button>No<li>Run.</ul>": ["Go.", "Run."],
    "<ul><li hidden><ul><li>No</ul>No<li>Go.</ul>": ["Go."],
    "<div><nav>Never closed</div>Go.": ["Go."],
    "She<br>left<br> <br>He came": ["She left", "He came"],
    "<table><tr><td>One<td>Two</table>": ["One", "Two"],
    '<p>She left<a epub:type="noteref" href="#n">1</a> it.': ["She left it."],
    "<pre><code>run()</code></pre><pre>She\nleft\n\nHe came</pre>": ["She left", "He came"],
    '<section id="navigation"><h1>Menu</h1>Go.</section><p id="toc">No.': ["Menu", "Go.", "No."],
    "<article>Go.<footer>By Ann</footer></article><aside>No.</aside>": ["Go.", "By Ann", "No."],
    "<p>Solve <math><mi>x</mi><annotation>\\chi</annotation></math> now.": ["Solve x now."],
    "<p>She <![CDATA[sold 1 < 2]]> cars<![if x]>.<![odd]>": ["She sold 1 < 2 cars."],
    '<p>Take the cup<sup>1</sup> and it<a href="#n">2</a>.<sup><a>3</a>,<a>4</a></sup>': [
        "Take the cup and it."
    ],
    "<p>Add 10<sup>3</sup> m<sup>2</sup> to <a>5</a>.": ["Add 10³ m² to 5."],
    "<p>Tom&nbspleft<script/> caf&#233s &#39a": ["Tom left cafés 'a"],
    "<p>In the &rsquo;90s": ["In the '90s"],
    "<p>AT&T sold 1 < 2 &#x26; more &# here.": ["AT&T sold 1 < 2 & more &# here."],
}
CHAT = {
    "&-um\xa0she\xa0left\xa0.": "she left.",
    "she dr↑opped the cu:p .": "she dropped the cup.",
    "she ↫t-t-t↫took ≠the c^up .": "she took the cup.",
    "°she to⌈ok the⌉ cup° ↗": "she took the cup",
    "&-um she &+t took xx it &*MOT:mhm .": "she took it.",
    "<I <want the> [/] want the> [//] give me the cup .": "give me the cup.",
    "she took the spoon [:: fork] [* s:r] .": "she took the spoon.",
    "+< (be)cause Mr_Lee goed [: went] for ice+cream +/?": "because Mr Lee went for ice-cream?",
}
CUES = {
    ("She gave it to Mr.", "Lee.", "He left."): ["She gave it to Mr. Lee.", "He left."],
    ("The baker sold\n\nthe bread.", "", "\nHe left."): ["The baker sold the bread.", "He left."],
    ("It was in\n1984", "that he paid\n42"): ["It was in 1984 that he paid 42"],
    ("I TOLD YOU: GO HOME.",): ["I TOLD YOU: GO HOME."],
    ("I TOLD YOU: GO.", ">> TOM: WHY?"): ["I TOLD YOU: GO.", "WHY?"],
    ("- I TOLD YOU: GO.\n- WHY?",): ["I TOLD YOU: GO.", "WHY?"],
    ("Lee, Ann: We sold", "Lee, Ann: the bread", "Hall, Tom: Go"): ["We sold the bread", "Go"],
    ("[door\nslams] He left.",): ["He left."],
    ("She sold <3 cars and >2 bikes.",): ["She sold <3 cars and >2 bikes."],
    ("I told you: go.", "Why?"): ["I told you: go.", "Why?"],
    ("Team Lead: Ann sold", "Team Lead: the bread", "Dr. Lee (she): give it"): [
        *("Ann sold the bread", "give it")
    ],
    (" \nwe ran", "we ran\n ", "we\xa0ran\nand sat", "and sat\n ", "and sat\ndown"): [
        "we ran and sat down"
    ],
    ("we<00:00:01.000><c> ran</c><00:00:02.000><c> home</c>",): ["we ran home"],
    ("She gave\\Nit away.",): ["She gave it away."],
    ("She gave...", "...Tom a car…", "to keep."): ["She gave Tom a car to keep."],
    ("- Who left\n- Ann did.",): ["Who left", "Ann did."],
    ("[door slams]", "TOM: She (SIGHS) left.", "♪ ♪"): ["She left."],
    ("She gave it", "to him", "He left"): ["She gave it to him", "He left"],
    ("He paid", "42", "pounds."): ["He paid 42 pounds."],
    ("we<00:00:01.000><c> ran</c>", "we ran", "we ran\nhome"): ["we ran home"],
}


@pytest.mark.parametrize("body", TEI)
def test_tei(read, body):
    assert [p.text for p in read(f"<TEI><text>{body}</text></TEI>", "a.xml")] == TEI[body]


@pytest.mark.parametrize("body", HTML)
def test_html(read, body):
    assert [passage.text for passage in read(body, "a.html")] == HTML[body]


@pytest.mark.parametrize("cues", CUES)
@pytest.mark.parametrize(
    ("top", "cue"),
    [
        ("", "{0}\n0:00:0{0},0 --> 0:00:0{1},0\n"),
        ("", "{0} \n00:0{0},000 -> 00:0{1},000\n"),
        ("WEBVTT\nKind: captions\n\n", "00:0{0}.000 --> 00:0{1}.000 line:0\n"),
        ("WEBVTT\n\n", "NOTE We ran.\n \ncue {0}\n00:00:0{0}.000 --> 00:00:0{1}.000\n"),
    ],
)
def test_subtitles(sentences, cues, top, cue):
    content = "".join(f"{cue.format(n, n + 1)}{said}\n\n" for n, said in enumerate(cues))
    assert sentences(top + content, "a.srt") == CUES[cues]


def test_a_line_that_is_said_again_after_a_pause(sentences):
    content = "1\n00:00:01,000 --> 00:00:02,000\nGo.\n\n2\n00:00:03,000 --> 00:00:04,000\nGo.\n"
    assert sentences(content) == ["Go.", "Go."]


@pytest.mark.parametrize("typed", CHAT)
def test_chat(sentences, typed):
    assert sentences(f"@Begin\n*CHI:\t{typed}\n@End\n") == [CHAT[typed]]


def test_a_silent_turn_is_no_sentence(sentences):
    assert sentences("@Begin\n*CHI:\t0 .\n*MOT:\tgo .\n@End\n") == ["go."]


def test_joined_transcripts_keep_their_own_speakers(read):
    one = "@UTF8\n@Begin\n@Participants:\tCHI {} Child\n*CHI:\tgo .\n@End\n"
    passages = read(one.format("Ann") + one.format("Tom"), "a.cha")
    assert [(p.line, dict(p.document.metadata)["speaker_name"]) for p in passages] == [
        *((4, "Ann"), (9, "Tom"))
    ]


def test_other_xml_is_read_on_request(sentences):
    assert sentences("<feed><item>Go.</item></feed>", "a.xml", format="xml") == ["Go."]


def test_other_xml_with_tokens_gives_only_those(sentences):
    sentence = "<s><t>We ran.</t><w><t>We</t></w><w><t>ran</t></w><w>.</w></s>"
    assert sentences(f"<film><meta>Drama</meta>{sentence * 2}</film>") == ["We ran."] * 2


def test_an_entity_of_the_file_itself_is_expanded(sentences):
    doctype = '<!DOCTYPE TEI SYSTEM "absent.dtd" [<!ENTITY t "Tom"><!ENTITY who "Ann &amp; &t;">]>'
    assert sentences(f"\n<?xml version='1.0'?>{doctype}<TEI>&who; left.</TEI>") == [
        "Ann & Tom left."
    ]


LAUGHS = '<!ENTITY a0 "ha">' + "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(9))


@pytest.mark.parametrize(
    ("declared", "body", "cause"),
    [
        ('<!ENTITY e SYSTEM "{file}">', "&e;", "&e; is not defined in the file"),
        ('<!ENTITY % p SYSTEM "{file}"> %p;', "&leak;", "&leak; is not defined in the file"),
        (LAUGHS, "<p n='&a9;'/>", "amplification"),
        ("", "<p>" * 200, "nested past the limit of 200"),
        ("", "<p>She left.", "not valid XML"),
    ],
    ids=range(5),
)
def test_xml_keeps_within_the_file_and_its_limits(read, save, declared, body, cause):
    declared = declared.format(file=save('<!ENTITY leak "Secret">', "outside").as_uri())
    with pytest.raises(InputError, match=f"line 1: .*{cause}"):
        read(f"<!DOCTYPE TEI [{declared}]><TEI>{body}</TEI>")


def test_a_very_long_paragraph_keeps_its_positions(read):
    lines = ["<TEI><p>", *(f"  Ann ran {n} miles. So did Tom, twice." for n in range(10_000))]
    passages = read("\n".join(lines) + "</p></TEI>")
    assert max(len(passage.raw) for passage in passages) <= MAX_PASSAGE
    assert " ".join(p.text for p in passages).split() == " ".join(lines[1:]).split()
    for passage in passages:
        word, place = re.match(r"\w+", passage.text)[0], passage.position(0)
        assert lines[place.line - 1].startswith(word, place.column - 1)


@pytest.mark.parametrize(
    ("top", "row", "field"),
    [
        ("", "{1}\tX", None),
        ("", "{0}\t{1}\tX", None),
        ("<!-- #vrt positional-attributes: pos word -->\n", "X\t{1}", None),
        ("<note>\nAside\tX\tX\n</note>\n", "X\tY\t{1}", "3"),
    ],
)
def test_the_column_of_words_in_a_vertical_file(sentences, top, row, field):
    rows = [row.format(*each) for each in enumerate("We like #tags &amp; cats".split(), 1)]
    assert sentences(top + "\n".join(rows), "a.vrt", field=field) == ["We like #tags & cats"]


@pytest.mark.parametrize(
    "table",
    [
        '1;"He said ""go""."\n2;Yes, she left.\n',
        '"1","He said ""go"".",\n,,\n"2","Yes, she left.",\n',
        '1|He\xa0said\xa0"go".|\n2|Yes, she left.|\n3||',
    ],
)
@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
def test_a_table_with_no_header(sentences, table, name):
    assert sentences(table, name) == ['He said "go".', "Yes, she left."]


def test_a_table_of_data_is_not_taken_for_numbered_sentences(read):
    with pytest.raises(InputError, match="no column is named 'text'"):
        read("1,Ann van Lee,42\n2,Tom van Lee,40\n", "a.csv")
