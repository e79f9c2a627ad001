"""A verb's uses in the parts of the corpus, such as its genres or its years."""

from dataclasses import dataclass

from datasette_lexbuild.pages.lists import verb_list
from datasette_lexbuild.pages.query_form import mistake
from datasette_lexbuild.pages.scales import ticks
from datasette_lexbuild.pages.selection import step
from datasette_lexbuild.pages.subcorpus import keys_by_use
from datasette_lexbuild.rendering import Page, Visit, refusal
from lexbuild.compare import Breakdown, Frequency, Rate, Series, compare_by
from lexbuild.lexicon import Condition
from lexbuild.search import QueryError

_TICKS = 4


@dataclass(frozen=True)
class Panel:
    """One series, as a point and an interval in each part."""

    series: Series
    selection: dict[str, object]
    """What leads a concordance to its clauses."""
    shares: bool
    points: list[tuple[Frequency, Rate | None]]
    overall: float
    ticks: list[float]


def distribution(visit: Visit) -> Page:
    """Of a verb or, with none, of a construction over all verbs."""
    entry = visit.lexicon.entry(visit.verb) if visit.verb else None
    lemma = entry.lemma if entry else None
    if not (entry or visit.get("query")):
        return verb_list(visit)
    if not visit.documents:
        return refusal(visit)
    keys, typed = keys_by_use(visit.lexicon.documents), visit.get("query")
    key, fault = visit.get("by") or keys[0], None
    try:
        queries = [typed] if typed else []
        found = compare_by(visit.lexicon, lemma, key, queries=queries, step=step(visit))
    except QueryError as error:
        found, fault = compare_by(visit.lexicon, lemma, key, step=step(visit)), mistake(error)
    shares = visit.get("measure") != "million"
    context = {
        "verb": entry,
        "keys": list(dict.fromkeys([*keys, key])),
        "breakdown": found,
        "panels": [panel(found, series, shares) for series in found.series],
        "ordered": all(map(Condition.orders, visit.lexicon.documents.values(key))),
        "step": step(visit),
        "shares": shares,
        "typed": typed or "",
        "fault": fault,
        "structures": {each.rank: each for each in entry.structures(None, 0)} if entry else {},
    }
    return Page("distribution", context, 400 if fault else 200)


def panel(found: Breakdown, series: Series, shares: bool = False) -> Panel:
    shares = shares and series.kind != "verb"
    points = [(each, each.share if shares else each.per_million) for each in series.frequencies]
    uses = sum(each.count for each in found.series[0].frequencies)
    whole = uses if shares else sum(part.words for part in found.parts) / 1e6
    rates = [rate for _, rate in points if rate]
    # The wide interval of a small part must not squeeze all the points into a corner.
    most = min(
        max((r.high for r in rates), default=0), 2 * max((r.value for r in rates), default=0)
    )
    own: object = series.number if series.kind == "sense" else series.name
    selection = {} if series.kind == "verb" else {series.kind: own}
    return Panel(
        series,
        selection | ({"family": 1} if series.kind == "query" else {}),
        shares,
        points,
        sum(each.count for each in series.frequencies) / (whole or 1),
        ticks(most, _TICKS),
    )
