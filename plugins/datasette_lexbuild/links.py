"""Write the addresses of a lexicon's pages."""

from dataclasses import dataclass
from functools import cache
from importlib import resources
from typing import Any
from urllib.parse import urlencode
from zlib import crc32

from datasette.utils import tilde_encode


@dataclass(frozen=True)
class Links:
    database: str
    """The address of Datasette's own page for the lexicon, under any `base_url`."""

    def page(self, name: str, **query: object) -> str:
        given = {key: value for key, value in query.items() if value is not None}
        return f"{self.database}/-/{name}" + (f"?{urlencode(given, safe=':,')}" if given else "")

    def verb(self, lemma: str, **query: object) -> str:
        return self.page(f"verb/{tilde_encode(lemma)}", **query)

    def concordance(self, lemma: str, **query: object) -> str:
        return self.page(f"concordance/{tilde_encode(lemma)}", **query)

    def table(self, name: str, **filters: object) -> str:
        return f"{self.database}/{name}" + (f"?{urlencode(filters)}" if filters else "")


def stylesheet(datasette: Any, name: str) -> str:
    # Datasette serves a plugin's files under the name of its distribution.
    address: str = datasette.urls.static_plugins("lexbuild", f"{name}?{_digest(name)}")
    return address


@cache
def _digest(name: str) -> str:
    return f"{crc32(resources.files(__package__).joinpath('static', name).read_bytes()):x}"
