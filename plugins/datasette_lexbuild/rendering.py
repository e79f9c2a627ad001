"""What a page is given, what it returns, and how that becomes HTML."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from math import ceil
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from datasette import Response
from jinja2 import Environment, PackageLoader, StrictUndefined

from datasette_lexbuild import notation, sentences
from datasette_lexbuild.downloads import Stream
from datasette_lexbuild.editions import Unavailable
from datasette_lexbuild.links import Links
from lexbuild import Lexicon, UnknownVerb
from lexbuild.errors import InputError, LexiconError
from lexbuild.search import QueryError

if TYPE_CHECKING:
    from lexbuild.corrections.editor import Editor

_AFTER_AN_ACT = ("focus", "unsure", "at")


@dataclass(frozen=True)
class Visit:
    lexicon: Lexicon
    name: str
    """Datasette's name for the lexicon."""
    links: Links
    stylesheet: str
    built_in: bool
    may_read: bool
    may_choose: bool
    """Whether this visitor may see the sentences, and also the documents' metadata."""
    page: str
    verb: str
    """These two as the path spells them."""
    query: Mapping[str, str]
    """Without the subcorpus, which is in `links`."""
    posted: Mapping[str, str] | None
    editor: "Editor | None"
    """None unless this visitor may correct entries."""
    token: str
    """What a form that corrects an entry must send."""

    @property
    def evidence(self) -> bool:
        """Whether there are sentences, and this visitor may read them."""
        return self.may_read and self.lexicon.build.has_evidence

    @property
    def documents(self) -> bool:
        """Whether there are several, and this visitor may tell them apart."""
        return (
            self.evidence
            and self.may_choose
            and bool(self.links.where or len(self.lexicon.documents.ids) > 1)
        )

    @property
    def english(self) -> bool:
        return self.lexicon.language.has_classes

    @property
    def whereabouts(self) -> str:
        """This page's address after `/-/`, for another subcorpus to come back to."""
        return self._address(Links(""), ("page", "text", *_AFTER_AN_ACT))

    @property
    def here(self) -> str:
        """The same with its subcorpus and its page, for an act to come back to."""
        return self._address(Links("", self.links.where), _AFTER_AN_ACT)

    def _address(self, links: Links, without: tuple[str, ...]) -> str:
        if self.page == "edit":
            return links.verb(self.verb).removeprefix("/-/")
        kept: dict[str, Any] = {k: v for k, v in self.query.items() if k not in without}
        return links.page(self.page, self.verb, **kept).removeprefix("/-/")

    def get(self, name: str) -> str | None:
        return self.query.get(name, "").strip() or None

    def number(self, name: str, default: int, least: int = 1) -> int:
        given = self.get(name) or str(default)
        if not (given.isdecimal() and len(given) < 10 and int(given) >= least):
            raise InputError(f"In the address, {name} must be a whole number from {least} up.")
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
class Download:
    name: str
    content_type: str
    lines: Iterator[str]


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


def refusal(visit: Visit) -> Page:
    """For a page that needs the evidence."""
    if not visit.lexicon.build.has_evidence:
        what = "the built-in lexicon" if visit.built_in else "a copy for sharing"
        return problem("No sentences", f"This is {what}, which has only counts.", 404)
    if not visit.may_choose:
        return problem("Private", "You do not have permission to see this evidence.", 403)
    return problem("One document", "This corpus is a single document, and so has no parts.", 404)


def answer(draw: Callable[[Visit], Page | Redirect | Download], visit: Visit) -> Response:
    try:
        return _response(_drawn(draw, visit), visit)
    except LexiconError:  # The file was written over while the page was being drawn.
        raise Unavailable from None


def _drawn(
    draw: Callable[[Visit], Page | Redirect | Download], visit: Visit
) -> Page | Redirect | Download:
    try:
        return draw(visit)
    except UnknownVerb as error:
        return Page("unknown", {"typed": error.verb, "suggestions": error.suggestions}, 404)
    except InputError as error:
        cause = error.cause if isinstance(error, QueryError) else str(error)
        return problem("This address cannot be read", cause, 400)


def _response(page: Page | Redirect | Download, visit: Visit) -> Response:
    if isinstance(page, Redirect):
        return Response.redirect(page.address, status=302 if visit.posted is None else 303)
    if isinstance(page, Download):
        headers = {"content-disposition": f"attachment; filename*=UTF-8''{quote(page.name, '')}"}
        return Stream(page.lines, f"{page.content_type}; charset=utf-8", headers)
    lexicon = visit.lexicon
    shared = {
        "visit": visit,
        "links": visit.links,
        "stylesheet": visit.stylesheet,
        "build": lexicon.build,
        "tongue": notation.tongue(lexicon),
    }
    return Response.html(render(page.template, **page.context, **shared), status=page.status)


def render(template: str, /, **context: Any) -> str:
    return _environment().get_template(f"{template}.html").render(context)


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
    environment.filters.update(notation.FILTERS | sentences.FILTERS)
    return environment
