"""The text of TEI and of the BNC, which is the same with or without <w> tokens."""

import re
from collections.abc import Iterator
from itertools import islice

from lexbuild.corpus.decoding import Text
from lexbuild.corpus.documents import Structures
from lexbuild.corpus.elements import (
    Characters,
    End,
    Event,
    Start,
    content,
    element,
    extent,
    xml_events,
)
from lexbuild.corpus.left_out import Cause, LeftOut
from lexbuild.corpus.options import ReadOptions
from lexbuild.corpus.tei_header import BNC_GENRES, header_fields, speakers
from lexbuild.corpus.words import Flow, Word, Words

TEI = re.compile(r"<(?:\w++:)?(?:TEI|TEI\.2|teiCorpus|bncDoc|listPerson)[\s>]|<u\s[^<>]*?\bwho=")
"""The sign of TEI, or of a transcript in its manner."""
TOKEN = re.compile(r"<bncDoc|<(?:\w++:)?w(?:\s[^<>]*+)?>[^<]")
"""The sign of a file that has tokens."""

_TOKENS = frozenset({"w", "c", "pc"})
_CONTAINERS = frozenset(
    "teiCorpus TEI TEI.2 bncDoc corpus text wtext stext doc document article speech u sp "
    "div div0 div1 div2 div3 div4 div5 div6 div7".split()
)
_BLOCKS = _CONTAINERS | frozenset(
    "front body back p ab head lg list item table row cell epigraph argument opener closer "
    "salute signed dateline byline trailer titlePart docAuthor docImprint castItem".split()
)
_LEFT_OUT = {
    **dict.fromkeys("teiHeader listPerson header fw facsimile standOff".split(), Cause.HEADERS),
    **dict.fromkeys("note desc figDesc gap metamark interpGrp spanGrp fs".split(), Cause.NOTES),
    **dict.fromkeys("stage vocal kinesic incident event".split(), Cause.DIRECTIONS),
    **dict.fromkeys("del surplus".split(), Cause.DELETIONS),
    **dict.fromkeys("rdg listApp".split(), Cause.VARIANTS),
    "speaker": Cause.SPEAKERS,
    "formula": Cause.CODE,
}
_PREFERRED = ("corr", "reg", "expan", "ex", "lem")


def tei_words(text: Text, options: ReadOptions) -> Words:
    structures, spacing = Structures(), _Spacing(in_words="<bncDoc" in text.head)
    # Of other XML that has tokens, nothing else is known to be text.
    only_tokens = bool(TOKEN.search(text.head)) and not TEI.search(text.head)
    by_sentence = only_tokens or options.lines
    people: dict[str, dict[str, object]] = {}
    parents: list[str] = []
    events, ended = _one_reading(xml_events(text), text.left_out), ""
    for event in events:
        if isinstance(event, Characters):
            if only_tokens and _TOKENS.isdisjoint(parents):
                text.left_out.add(Cause.NOTES, event.data)
                continue
            if word := spacing.word(event):
                if structures.changed:
                    yield structures.document()
                ended = ""
                yield word
            continue
        name = event.name
        # A <seg> is any stretch of text, but a row of them are the paragraphs of a speech.
        is_block = name in _BLOCKS or (name == ended == "seg" and parents[-1:] == ["u"])
        if isinstance(event, End):
            ended = parents.pop()
            spacing.end(name)
            if name in _CONTAINERS:
                structures.close(name.lower())
        elif name in _LEFT_OUT:
            aside = element(extent(event, events))
            text.left_out.add(_LEFT_OUT[name], content(aside))
            people |= speakers(aside)
            if name == "teiHeader":
                structures.add(header_fields(aside))
        else:
            parents.append(name)
            spacing.start(event)
            if name in _CONTAINERS:
                structures.open(name.lower(), _fields(event, people))
        # After a stop, a paragraph is cut as its plain text is. Speech and headings have none.
        if is_block or (name == "s" and (by_sentence or spacing.flow.last.isalnum())):
            yield None


def _one_reading(events: Iterator[Event], left_out: LeftOut) -> Iterator[Event]:
    """Of alternatives, the editor's or else the first."""
    for event in events:
        if not (isinstance(event, Start) and event.name in ("choice", "app")):
            yield event
            continue
        inner = islice(extent(event, events), 1, None)
        readings = []
        for part in inner:
            if isinstance(part, Start) and part.name != "rdgGrp":
                readings.append((part.name, list(extent(part, inner))))
            elif isinstance(part, Characters) and part.data.strip():
                yield part
        readings.sort(key=lambda reading: (reading[0] not in _PREFERRED, reading[0] == "note"))
        for name, chosen in readings[:1]:
            yield from _one_reading(iter(chosen[1:-1] if name == "rdg" else chosen), left_out)
        for _, other in readings[1:]:
            left_out.add(Cause.VARIANTS, content(element(other)))


def _fields(start: Start, people: dict[str, dict[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {
        key: value.replace("#", "").split() if value.startswith("#") else value
        for key, value in start.attributes.items()
        if key not in ("rend", "rendition", "schemaLocation", "space")
    }
    if start.name in ("wtext", "stext") and (genre := start.attributes.get("type")):
        fields["genre"] = BNC_GENRES.get(genre, genre.lower())
    return fields | people.get(start.attributes.get("who", "").removeprefix("#"), {})


class _Spacing:
    """Tokens are apart unless they say otherwise. The BNC keeps its spaces inside the words."""

    def __init__(self, *, in_words: bool) -> None:
        self._in_words, self.flow = in_words, Flow()
        self._joins: list[str] = []  # Of each token that is open.
        self._after_token = self._joined = self._raised = False

    def start(self, start: Start) -> None:
        name, attributes = start
        self._raised |= name == "ref" or "sup" in attributes.get("rend", "")
        if name in _TOKENS:
            self._joins.append(attributes.get("join", ""))
            self._joined |= self._joins[-1] in ("left", "both")
        elif attributes.get("break") == "no" and self.flow.last != "-":
            self._joined = True
        elif name in ("lb", "pb", "cb", "l"):
            self.flow.gap, self._after_token = "\n", False

    def end(self, name: str) -> None:
        self._raised = False
        if name in _TOKENS:
            self._joined = self._joins.pop() in ("right", "both")
            self._after_token = not (self._joins or self._in_words)

    def word(self, characters: Characters) -> Word | None:
        last = self.flow.last
        if word := self.flow.word(*characters, raised=self._raised):
            if self._joined:
                word = word._replace(before="")
            elif self._after_token and self._joins:
                hyphenated = not word.before and "-" in (last, word.form)
                word = word._replace(before="" if hyphenated else None)
            self._after_token = self._joined = False
        return word
