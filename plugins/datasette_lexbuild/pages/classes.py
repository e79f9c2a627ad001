"""A plot of the verbs by two of their features."""

from collections import Counter
from dataclasses import dataclass, replace
from math import log10

from datasette_lexbuild.pages.palette import NO_CLASS, Palette
from datasette_lexbuild.pages.scales import ticks
from datasette_lexbuild.rendering import Page, Visit, problem
from lexbuild.errors import InputError, UnknownVerb
from lexbuild.lexicon import Point

_LEAST_USES = 5
_POINTS = 300
_MOST_TICKS = 6
# The least size of the plot in pixels, on a wide screen and on a phone, and that of a letter.
_WIDE, _NARROW = (960, 570), (270, 420)
_LETTER, _LINE = 6.6, 13


@dataclass(frozen=True)
class Axis:
    name: str
    description: str
    ticks: list[float]

    @property
    def end(self) -> float:
        return self.ticks[-1]


@dataclass(frozen=True)
class Dot:
    point: Point
    x: float
    y: float
    """From 0 to 1, from the top left corner."""
    leftward: bool = False
    """Whether its name stands to its left."""

    @property
    def radius(self) -> float:
        return round(3 + 0.9 * log10(self.point.count), 1)

    def span(self, width: int) -> tuple[float, float]:
        """The pixels that it takes from left to right, with its name."""
        x, reach = self.x * width, 9 + _LETTER * len(self.point.verb)
        return (x - reach, x + self.radius) if self.leftward else (x - self.radius, x + reach)


def plot(visit: Visit) -> Page:
    catalogue = visit.lexicon.catalogue
    features = catalogue.features()
    defaults = {"x": "TRANS", "y": "ANIM"}
    if not features:
        return problem("No features", "This lexicon has no features to plot.", 404)
    names = [visit.get(axis) or default for axis, default in defaults.items()]
    if unknown := [name for name in names if name not in features]:
        raise InputError(f"The lexicon has no feature “{unknown[0]}”.")
    palette, label = Palette.of(visit.lexicon), visit.get("class")
    sizes = catalogue.class_sizes()
    sought, unknown_verb = None, None
    try:
        sought = visit.lexicon.verb(typed).lemma if (typed := visit.get("verb")) else None
    except UnknownVerb as error:
        unknown_verb = error
    points = _chosen(catalogue.points(names, _LEAST_USES), label, len(sizes), sought)
    xs, ys = ([point.values[n] or 0 for point in points] for n in range(2))
    x, y = (
        Axis(n, features[n], ticks(max(v, default=0), _MOST_TICKS))
        for n, v in zip(names, (xs, ys), strict=True)
    )
    dots = [Dot(p, a / x.end, 1 - b / y.end) for p, a, b in zip(points, xs, ys, strict=True)]
    dots = [_turned(dot, dots) for dot in dots]
    # The verbs of true classes have first claim to a name, and are drawn on top.
    dots.sort(key=lambda dot: (dot.point.verb != sought, dot.point.label in NO_CLASS))
    return Page(
        "classes",
        {
            "features": features,
            "x": x,
            "y": y,
            "dots": dots[::-1],
            "named": _named(dots, *_WIDE),
            "named_narrow": _named(dots, *_NARROW),
            "label": label,
            "sought": sought,
            "unknown": unknown_verb,
            "sizes": {name: sizes[name] for name in palette.in_order(sizes)},
            "palette": palette,
            "classifier": catalogue.classifier(),
            "least_uses": _LEAST_USES,
        },
    )


def _chosen(points: list[Point], label: str | None, labels: int, sought: str | None) -> list[Point]:
    """The commonest verbs of each class, so that the large classes do not bury the small."""
    each = _POINTS if label else max(_POINTS // max(labels, 1), 1)
    seen: Counter[str | None] = Counter()
    chosen = []
    for point in points:
        wanted = label in (None, point.label) and seen[point.label] < each
        if None not in point.values and (wanted or point.verb == sought):
            seen[point.label] += 1
            chosen.append(point)
    return chosen


def _turned(dot: Dot, dots: list[Dot]) -> Dot:
    """With its name on the side where it stays inside the plot and covers fewer dots."""
    width, height = _WIDE
    beside = [other.x * width for other in dots if abs(other.y - dot.y) * height < _LINE * 0.7]

    def cost(choice: Dot) -> tuple[bool, int]:
        first, last = choice.span(_NARROW[0])
        left, right = choice.span(width)
        return first < -_LINE or last > _NARROW[0] + _LINE, sum(left < x < right for x in beside)

    return min(dot, replace(dot, leftward=True), key=cost)


def _named(dots: list[Dot], width: int, height: int) -> set[str]:
    """The verbs whose names can be written without covering another name or a named dot."""
    boxes: dict[str, tuple[float, float, float]] = {}
    for dot in dots:
        (left, right), y = dot.span(width), dot.y * height
        if all(abs(y - at) > _LINE or right < a or b < left for a, b, at in boxes.values()):
            boxes[dot.point.verb] = left, right, y
    return set(boxes)
