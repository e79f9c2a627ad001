"""What `--where` asks of a document's metadata."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from math import isfinite
from typing import Any
from unicodedata import normalize

from lexbuild.errors import InputError
from lexbuild.store.documents import key_of

_CONDITION = re.compile(r"([^<>=!]*?)\s*(<=|>=|!=|==|=<|=>|[<>=])\s*(.*)", re.DOTALL)
_SPELLINGS = {"==": "=", "=<": "<=", "=>": ">="}
_ORDERS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_DATE = re.compile(r"\d{4}-\d\d(?:-\d\d)?")
_NUMBER = re.compile(r"[-+]?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?")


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
        if condition.is_order and as_number(value) is None and not _DATE.fullmatch(value):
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
        return as_number(value) is not None or bool(_DATE.match(value))

    @property
    def is_order(self) -> bool:
        return self.test in _ORDERS

    def names(self, value: str) -> bool:
        """Whether a value is the one that is meant or, for an order, within the bound."""
        asked, found = as_number(self.value), as_number(value)
        if self.is_order and _DATE.match(value):  # 2020-03-31 is not after 2020-03, nor after 2020.
            return _ORDERS[self.test](value[: len(self.value)], self.value)
        if asked is not None and found is not None:
            return _ORDERS[self.test](found, asked) if self.is_order else found == asked
        if self.is_order:
            return False
        # "fiction" takes in "fiction/crime", as a folder does its subfolders.
        pattern = ".*".join(map(re.escape, re.split(r"\*+", _folded(self.value), maxsplit=3)))
        return bool(re.fullmatch(f"{pattern}(?:/.*)?", _folded(value)))


def as_number(value: str) -> float | None:
    return float(value) if _NUMBER.fullmatch(value) and isfinite(float(value)) else None


def _folded(value: str) -> str:
    return " ".join(normalize("NFC", value).casefold().split())
