"""What a page is given, what it returns, and how that becomes HTML."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from math import ceil
from typing import Any

from datasette import Response
from jinja2 import Environment, PackageLoader, StrictUndefined

from datasette_lexbuild import notation
from datasette_lexbuild.links import Links
from lexbuild import LexbuildError, Lexicon, UnknownVerb
from lexbuild.errors import InputError


@dataclass(frozen=True)
class Visit:
    lexicon: Lexicon
    name: str
    """Datasette's name for the lexicon."""
    links: Links
    stylesheet: str
    evidence: bool
    """Whether there are sentences, and this visitor may read them."""
    verb: str
    """As the path spells it."""
    query: Mapping[str, str]
    form: Mapping[str, str]
    too_long: bool
    """Whether a form was sent, but left unread for its size."""
    token: str
    """For a form to pass Datasette's CSRF check."""

    def get(self, name: str) -> str | None:
        return self.query.get(name) or None

    def number(self, name: str, default: int) -> int:
        given = self.get(name) or str(default)
        if not (given.isdecimal() and len(given) < 10 and int(given)):
            raise InputError(f"In the address, {name} must be a whole number from 1 up.")
        return int(given)


@dataclass(frozen=True)
class Page:
    template: str
    context: dict[str, Any] = field(default_factory=dict)
    status: int = 200


@dataclass(frozen=True)
class Redirect:
    address: str


@dataclass(frozen=True)
class Paging:
    """One page of a long list. A number past the end means the last page."""

    total: int
    size: int
    asked: int

    @property
    def last(self) -> int:
        return max(ceil(self.total / self.size), 1)

    @property
    def number(self) -> int:
        return min(self.asked, self.last)

    @property
    def offset(self) -> int:
        return (self.number - 1) * self.size


def problem(title: str, message: str, status: int) -> Page:
    return Page("problem", {"title": title, "message": message}, status)


def answer(draw: Callable[[Visit], Page | Redirect], visit: Visit) -> Response:
    try:
        page = draw(visit)
    except UnknownVerb as error:
        page = Page("unknown", {"typed": error.verb, "suggestions": error.suggestions}, 404)
    except InputError as error:
        page = problem("This address cannot be read", str(error), 400)
    except LexbuildError as error:
        page = problem("The lexicon cannot be read", str(error), 500)
    if isinstance(page, Redirect):
        return Response.redirect(page.address)
    template = _environment().get_template(f"{page.template}.html")
    html = template.render(page.context, visit=visit, links=visit.links, build=visit.lexicon.build)
    return Response.html(html, status=page.status)


@cache
def _environment() -> Environment:
    """Not Datasette's, which renders on the event loop and shares its filters with all plugins."""
    environment = Environment(
        loader=PackageLoader(__package__, "templates/lexbuild"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(notation.FILTERS)
    return environment
