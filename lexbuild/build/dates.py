"""Give a year to a date that does not spell one out, and tell the user what was assumed."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime

from lexbuild.corpus.documents import DATE_KEY
from lexbuild.store.documents import Pairs

# "3/15/20", "15.03.20", "15-Mar-20" and "Mar 15, 20" end with the year. "20-03-15" may not.
_SHORT_YEAR = re.compile(
    r"(?:[0-3]?\d([/.])[0-3]?\d\1|[0-3]?\d[ .-]+[^\W\d]{3,}[ .,-]+|[^\W\d]{3,}\.? [0-3]?\d,? )"
    r"'?(?P<year>\d\d)(?![\d:])"
)
_UNIX_TIME = re.compile(r"(1[0-8]\d{8}|\d{9})(?:\d{3}|\.\d+)?")
"""In seconds or milliseconds, from 1973 to 2030."""
_LATEST_SHORT_YEAR = 2029
"""As spreadsheets have it, which write most such dates."""


class Dates:
    def __init__(self) -> None:
        self._short = self._unread = ""
        """The first date of each kind."""
        self._undated = 0

    def note(self, pairs: Pairs) -> None:
        """Take all that is known of a document."""
        if not (dates := _dates(pairs)):
            return
        years = [value for key, value in pairs if key == "year"]
        if not years:
            self._unread = self._unread or dates[0]
            self._undated += 1
        elif _SHORT_YEAR.match(dates[0]) and _year(dates[0]) in years:
            self._short = self._short or dates[0]

    def notices(self) -> Iterator[str]:
        fix = "write years in four digits, or give --metadata a column year"
        if self._short:
            yield (
                f"Two-digit years are read as {_LATEST_SHORT_YEAR - 99} to {_LATEST_SHORT_YEAR}: "
                f"{self._short!r} is in {_year(self._short)}. If that is wrong, {fix}."
            )
        if self._undated:
            yield (
                f"Documents whose date gives no sure year: {self._undated:,}, such as "
                f"{self._unread!r}. To date them, {fix}."
            )


def with_year(pairs: Pairs) -> Pairs:
    if any(key == "year" for key, _ in pairs):
        return pairs
    year = next(filter(None, map(_year, _dates(pairs))), None)
    return [*pairs, ("year", year)] if year else pairs


def _dates(pairs: Pairs) -> list[str]:
    return [value for key, value in pairs if DATE_KEY.fullmatch(key)]


def _year(date: str) -> str | None:
    if found := _SHORT_YEAR.match(date):
        return str(_LATEST_SHORT_YEAR - (_LATEST_SHORT_YEAR - int(found["year"])) % 100)
    if found := _UNIX_TIME.fullmatch(date):
        return str(datetime.fromtimestamp(int(found[1]), UTC).year)
    return None
