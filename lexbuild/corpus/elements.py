"""XML as a stream of events. Nothing outside the file is read, and Expat bounds entities."""

import re
from collections.abc import Iterable, Iterator
from html.entities import html5
from itertools import chain
from typing import NamedTuple, NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from lexbuild.corpus.decoding import MAX_LINE, Text, too_long
from lexbuild.corpus.documents import MAX_DEPTH
from lexbuild.errors import InputError

_DECLARATION = re.compile(r"\A\s*+<\?xml\s[^<>]*+>")


class Start(NamedTuple):
    name: str
    """Without its namespace, as are the attributes."""
    attributes: dict[str, str]


class End(NamedTuple):
    name: str


class Characters(NamedTuple):
    data: str
    line: int
    column: int


Event = Start | End | Characters


def xml_events(text: Text) -> Iterator[Event]:
    parser, idle = _Parser(text.name), 0
    # The text is decoded already, and a blank line above the declaration should do no harm.
    first = _DECLARATION.sub(lambda found: re.sub(".", " ", found[0]), next(text.blocks, ""))
    for block in chain([first], text.blocks):
        events = parser.feed(block)
        idle = 0 if events else idle + len(block)
        if idle > MAX_LINE:
            raise too_long(text.name, parser.expat.CurrentLineNumber, "a tag or comment")
        yield from events
    yield from parser.feed("", last=True)


def extent(start: Start, events: Iterator[Event]) -> Iterator[Event]:
    """Takes the events up to the end of the element that has just begun."""
    depth = 0
    for event in chain([start], events):
        yield event
        if not isinstance(event, Characters):
            depth += 1 if isinstance(event, Start) else -1
        if not depth:
            return


def element(events: Iterable[Event]) -> Element:
    builder = TreeBuilder()
    for event in events:
        if isinstance(event, Start):
            builder.start(*event)
        elif isinstance(event, Characters):
            builder.data(event.data)
        else:
            builder.end(event.name)
    return builder.close()


def content(element: Element) -> str:
    return " ".join(" ".join(element.itertext()).split())


class _Parser:
    def __init__(self, name: str) -> None:
        self._name, self._depth = name, 0
        self._events: list[Event] = []
        self.expat = parser = expat.ParserCreate()
        parser.specified_attributes = True
        parser.UseForeignDTD(True)  # None is read, but an unknown entity then comes to `_skipped`.
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._characters
        parser.SkippedEntityHandler = self._skipped
        parser.ExternalEntityRefHandler = lambda name, *_: self._outside(name)

    def feed(self, block: str, *, last: bool = False) -> list[Event]:
        self._events = []
        try:
            self.expat.Parse(block, last)
        except expat.ExpatError as error:
            self._refuse(f"not valid XML ({expat.ErrorString(error.code)})")
        return self._events

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            self._refuse(f"elements are nested past the limit of {MAX_DEPTH}")
        if ":" in "".join(attributes) or "xmlns" in attributes:
            attributes = {_local(k): v for k, v in attributes.items() if not k.startswith("xmlns")}
        self._events.append(Start(_local(name), attributes))

    def _end(self, name: str) -> None:
        self._depth -= 1
        self._events.append(End(_local(name)))

    def _characters(self, data: str) -> None:
        parser = self.expat
        self._events.append(
            Characters(data, parser.CurrentLineNumber, parser.CurrentColumnNumber + 1)
        )

    def _skipped(self, name: str, is_parameter: bool) -> None:
        """The usual DTDs give characters the names that HTML does."""
        if not is_parameter:
            self._characters(html5.get(f"{name};") or self._outside(name))

    def _outside(self, name: str | None) -> NoReturn:
        self._refuse(f"the entity &{name}; is not defined in the file, and nothing outside is read")

    def _refuse(self, cause: str) -> NoReturn:
        raise InputError(f"{self._name}, line {self.expat.CurrentLineNumber}: {cause}.") from None


def _local(name: str) -> str:
    return name.rpartition(":")[2]
