"""XML as a stream of events. Nothing outside the file is read, and Expat bounds entities."""

import re
from collections.abc import Callable, Iterable, Iterator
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
    events: list[Event] = []
    parser, idle = _parser(text.name, events.append), 0
    # The text is decoded already, and a blank line above the declaration should do no harm.
    first = _DECLARATION.sub(lambda found: re.sub(".", " ", found[0]), next(text.blocks, ""))
    for block in chain([first], text.blocks, [""]):
        try:
            parser.Parse(block, not block)
        except expat.ExpatError as error:
            cause = f"not valid XML ({expat.ErrorString(error.code)})"
            raise InputError(f"{text.name}, line {error.lineno}: {cause}.") from None
        idle = 0 if events else idle + len(block)
        if idle > MAX_LINE:
            raise too_long(text.name, parser.CurrentLineNumber, "a tag or comment")
        yield from events
        events.clear()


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


def _parser(file: str, emit: Callable[[Event], None]) -> expat.XMLParserType:
    parser = expat.ParserCreate()
    names: list[str] = []  # Of the elements that are open.

    def refuse(cause: str) -> NoReturn:
        raise InputError(f"{file}, line {parser.CurrentLineNumber}: {cause}.")

    def start(name: str, attributes: dict[str, str]) -> None:
        names.append(_local(name))
        if len(names) > MAX_DEPTH:
            refuse(f"elements are nested past the limit of {MAX_DEPTH}")
        if ":" in "".join(attributes) or "xmlns" in attributes:
            attributes = {_local(k): v for k, v in attributes.items() if not k.startswith("xmlns")}
        emit(Start(names[-1], attributes))

    def characters(data: str) -> None:
        emit(Characters(data, parser.CurrentLineNumber, parser.CurrentColumnNumber + 1))

    def outside(name: str | None, *_: object) -> NoReturn:
        refuse(f"the entity &{name}; is not defined in the file, and nothing outside is read")

    def skipped(name: str, is_parameter: bool) -> None:
        if not is_parameter:  # The usual DTDs give characters the names that HTML does.
            characters(html5.get(f"{name};") or outside(name))

    parser.specified_attributes = True
    parser.UseForeignDTD(True)  # None is read, but an unknown entity then comes to `skipped`.
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: emit(End(names.pop()))
    parser.CharacterDataHandler = characters
    parser.SkippedEntityHandler = skipped
    parser.ExternalEntityRefHandler = outside
    return parser


def _local(name: str) -> str:
    return name.rpartition(":")[2]
