"""What `--where` asks of a document's metadata."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from unicodedata import normalize

from lexbuild.errors import InputError
from lexbuild.store.documents import fits, key_of

_CONDITION = re.compile(r"([^<>=!]*?)\s*(<=|>=|!=|==|=<|=>|[<>=])\s*(.*)", re.DOTALL)
_SPELLINGS = {"==": "=", "=<": "<=", "=>": ">="}
_ORDERS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_DATE = re.compile(r"\d{4}-\d\d(?:-\d\d)?")
_YEAR_OR_DATE = re.compile(r"\d{4}(?:$|-\d\d)")
# 7,5 has a decimal comma. 1,250 may have one or not, and so is no number.
_NUMBER = re.compile(r"[-+−]?(?![1-9]\d{0,2},\d{3}$)(?:\d*[.,])?\d+(?:[eE][-+]?\d+)?")
_LARGEST = 1e30
"""Anything larger is a code, such as the hash 12e345."""
_WHOLE = re.compile(r"(-?\d+)[.,]0{1,2}")


@dataclass(frozen=True)
class Condition:
    key: str
    test: str
    """=, !=, <, <=, > or >=."""
    value: str

    @classmethod
    def parse(cls, typed: str) -> "Condition":
        found = _CONDITION.fullmatch(typed.strip().encode(errors="replace").decode())
        if not found or not found[1] or not found[3]:
            raise InputError(
                f"{typed!r} is not a condition. Write genre=fiction, genre!=news or 'year>=1990'. "
                "A shell needs the quotes around > and <."
            )
        value = found[3][1:-1] if found[3][0] + found[3][-1] in ("''", '""') else found[3]
        condition = cls(key_of(found[1]), _SPELLINGS.get(found[2], found[2]), value)
        if condition.is_order and _as_number(value) is None and not _DATE.fullmatch(value):
            raise InputError(
                f"In {typed!r}, {condition.test} needs a number, or a date such as 2020-03-31."
            )
        return condition

    def __str__(self) -> str:
        quote = '"' * self.value.startswith(("<", ">", "=", '"', "'"))
        return f"{self.key}{self.test}{quote}{self.value}{quote}"

    @staticmethod
    def orders(value: str) -> bool:
        """Whether a value is a number or a date, which < and > can compare."""
        return magnitude(value) is not None

    @property
    def is_order(self) -> bool:
        return self.test in _ORDERS

    def names(self, value: str) -> bool:
        """Whether a value is the one that is meant or, for an order, within the bound."""
        if not self.is_order:
            # "fiction" takes in "fiction/crime", as a folder does its subfolders.
            return fits(f"{folded(value)}/", self._pattern)
        holds, bound = _ORDERS[self.test], _as_number(self.value)
        if bound is None:  # 2020-03-31 is not after 2020-03, and 2020 is before it.
            return bool(_YEAR_OR_DATE.match(value)) and holds(value[: len(self.value)], self.value)
        return (found := magnitude(value)) is not None and holds(found, bound)

    @cached_property
    def _pattern(self) -> str:
        return f"{folded(self.value)}/*"


def magnitude(value: str) -> float | None:
    """A number, or the year of a date."""
    return float(value[:4]) if _DATE.match(value) else _as_number(value)


def folded(value: str) -> str:
    """Values that are folded alike are one: Fiction and fiction, 1990.0 and 1990."""
    spaced = " ".join(normalize("NFC", value).casefold().split())
    return whole[1] if (whole := _WHOLE.fullmatch(spaced)) else spaced


def _as_number(value: str) -> float | None:
    if not _NUMBER.fullmatch(value):
        return None
    number = float(value.replace(",", ".").replace("−", "-"))
    return number if abs(number) < _LARGEST else None
