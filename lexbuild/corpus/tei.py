"""The text of TEI and of the BNC, which is the same with or without <w> tokens."""

import re

from lexbuild.corpus.decoding import Text
from lexbuild.corpus.documents import Structures
from lexbuild.corpus.elements import Characters, End, Start, element, xml_events
from lexbuild.corpus.options import ReadOptions
from lexbuild.corpus.tei_header import BNC_GENRES, header_fields, speakers
from lexbuild.corpus.words import Flow, Word, Words

TEI = re.compile(r"<(?:\w++:)?(?:TEI|TEI\.2|teiCorpus|bncDoc)[\s>]|<u\s[^<>]{0,200}?\bwho=")
"""The sign of TEI, or of a transcript in its manner."""
TOKEN = re.compile(r"<bncDoc|<(?:\w++:)?w(?:\s[^<>]*+)?>[^<]")
"""The sign of a file that has tokens."""

_TOKENS = frozenset({"w", "c", "pc"})
_CONTAINERS = frozenset(
    "teiCorpus TEI TEI.2 bncDoc corpus text wtext stext doc document article speech u sp "
    "div div0 div1 div2 div3 div4 div5 div6 div7".split()
)
_BLOCKS = _CONTAINERS | frozenset(
    "front body back p ab head lg list item table row cell figure epigraph argument opener closer "
    "salute signed dateline byline trailer titlePart docAuthor docImprint castItem".split()
)
_NOT_TEXT = frozenset(
    "header note fw del rdg desc figDesc gap vocal kinesic incident event speaker stage formula "
    "facsimile standOff listPerson interpGrp spanGrp linkGrp fs".split()
)
_SUPERSEDED = frozenset({"sic", "orig", "abbr"})  # In a <choice>, by corr, reg and expan.


def tei_words(text: Text, options: ReadOptions) -> Words:
    structures, spacing = Structures(), _Spacing(in_words="<bncDoc" in text.head)
    # Of other XML that has tokens, nothing else is known to be text.
    only_tokens = bool(TOKEN.search(text.head)) and not TEI.search(text.head)
    by_sentence = only_tokens or options.lines
    people: dict[str, dict[str, object]] = {}
    parents: list[str] = []
    events, ended = xml_events(text), ""
    for event in events:
        if isinstance(event, Characters):
            if only_tokens and _TOKENS.isdisjoint(parents):
                continue
            for word in spacing.words(event):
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
        elif name == "teiHeader":
            header = element(event, events)
            structures.add(header_fields(header))
            people |= speakers(header)
        elif name in _NOT_TEXT or (name in _SUPERSEDED and parents[-1:] == ["choice"]):
            element(event, events)
        else:
            parents.append(name)
            spacing.start(event)
            if name in _CONTAINERS:
                structures.open(name.lower(), _fields(event, people))
        # After a stop, a paragraph is cut as its plain text is. Speech and headings have none.
        # After a stop, a paragraph is cut as its plain text is. Speech and headings have none.
        if is_block or (name == "s" and (by_sentence or spacing.last.isalnum())):
            yield None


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
        self._in_words, self._flow = in_words, Flow()
        self._joins: list[str] = []  # Of each token that is open.
        self._after_token = self._joined = False
        self.last = ""
        """The last character of the text so far."""

    def start(self, start: Start) -> None:
        if start.name in _TOKENS:
            self._joins.append(start.attributes.get("join", ""))
            self._joined |= self._joins[-1] in ("left", "both")
        elif start.attributes.get("break") == "no":
            self._joined = True
        elif start.name in ("lb", "l"):
            self._flow.gap = "\n"

    def end(self, name: str) -> None:
        if name in _TOKENS:
            self._joined = self._joins.pop() in ("right", "both")
            self._after_token = not (self._joins or self._in_words)

    def words(self, characters: Characters) -> list[Word]:
        if words := self._flow.words(*characters):
            form, line, column, before = words[0]
            if self._joined:
                before = ""
            elif self._after_token and self._joins:
                before = "" if not before and "-" in (self.last, form) else None
            words[0], self.last = Word(form, line, column, before), words[-1].form[-1]
            self._after_token = self._joined = False
        return words
