"""Write the addresses of a lexicon's pages."""

from dataclasses import dataclass, replace
from functools import cache
from importlib import resources
from typing import Any
from urllib.parse import quote, urlencode
from zlib import crc32

from datasette.utils import tilde_encode


@dataclass(frozen=True)
class Links:
    database: str
    """The address of Datasette's own page for the lexicon, under any `base_url`."""
    where: tuple[str, ...] = ()
    """The subcorpus, which every page hands on to the next."""

    def within(self, *where: str) -> "Links":
        return replace(self, where=where)

    def path(self, name: str, lemma: str | None = None) -> str:
        """With no query, as a form's action must be."""
        return f"{self.database}/-/{name}" + (f"/{tilde_encode(lemma)}" if lemma else "")

    def page(self, name: str, lemma: str | None = None, /, **query: object) -> str:
        given = [(key, value) for key, value in query.items() if value is not None]
        given += (("where", condition) for condition in self.where)
        return self.path(name, lemma) + (f"?{urlencode(given, safe=':,')}" if given else "")

    def back_to(self, whereabouts: str) -> str:
        """From an address after `/-/` that a form has handed on. It cannot lead to another site."""
        return self.path(quote(whereabouts, safe="/?&=%+:,~#"))

    def verb(self, lemma: str, **query: object) -> str:
        return self.page("verb", lemma, **query)

    def concordance(self, lemma: str | None, **query: object) -> str:
        """With no lemma, of all verbs."""
        return self.page("concordance", lemma, **query)

    def table(self, name: str, **filters: object) -> str:
        return f"{self.database}/{name}" + (f"?{urlencode(filters)}" if filters else "")


def stylesheet(datasette: Any, name: str) -> str:
    # Datasette serves a plugin's files under the name of its distribution.
    address: str = datasette.urls.static_plugins("lexbuild", f"{name}?{_digest(name)}")
    return address


@cache
def _digest(name: str) -> str:
    return f"{crc32(resources.files(__package__).joinpath('static', name).read_bytes()):x}"
