"""Make the CSV that Datasette writes of a lexicon whole, and safe to open in a spreadsheet."""

import asyncio
import re
from typing import Any

from datasette_lexbuild.database import uncut
from datasette_lexbuild.downloads import CutShort, current
from datasette_lexbuild.middleware import App, Message, Receive, Send, parameters, with_parameters
from lexbuild.export.formats import Format, Table, lines

_FIELD = re.compile(r'("(?:[^"]|"")*+"|[^,"]*+),')
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,18}")
_REAL = re.compile(r"-?[0-9.]+(?:e[-+][0-9]+)?")


async def send_csv(app: App, datasette: Any, scope: Message, receive: Receive, send: Send) -> None:
    """Datasette sends a row at a time. Each is written again as `lexbuild export` would."""
    is_csv = broken = False

    async def rewrite(message: Message) -> None:
        nonlocal is_csv, broken
        if message["type"] == "http.response.start":
            kind = dict(message["headers"]).get(b"content-type", b"")
            is_csv = message["status"] == 200 and not kind.startswith(b"text/html")
        elif is_csv and (row := message.get("body", b"").decode()):
            # What does not end as a row does is an error's message, which Datasette just appends.
            broken = not row.endswith("\r\n")
            message = message | {"body": _inert(row.removesuffix("\r\n")).encode()}
        elif is_csv and (download := current.get()):
            broken |= download.has_failed
        if not broken:
            await send(message)
            # Sending need not wait, and a long download would hold up every other request.
            await asyncio.sleep(0)

    whole = datasette.setting("allow_csv_stream")
    asked = parameters(scope)
    # A table's own "CSV" link asks for the largest page from here on, and means the whole table.
    if whole and (("_size", "max") in asked or dict(asked).get("_stream")):
        scope = with_parameters(scope, ["_next"], _size="max", _stream="1")
    token = uncut.set(whole)
    try:
        await app(scope, receive, rewrite)
    finally:
        uncut.reset(token)
    if broken:
        raise CutShort("The CSV met one of Datasette's limits, or the lexicon was written over.")


def _inert(row: str) -> str:
    cells = [_cell(field) for field in _FIELD.findall(row + ",")]
    _header, line = lines(Table((), [cells]), Format.CSV)
    return line


def _cell(field: str) -> str | int | float:
    """A number stays one, or -0.5 would be escaped as a formula."""
    if field.startswith('"'):
        return field[1:-1].replace('""', '"')
    if _INTEGER.fullmatch(field):
        return int(field)
    try:
        return float(field) if _REAL.fullmatch(field) and repr(float(field)) == field else field
    except ValueError:
        return field
