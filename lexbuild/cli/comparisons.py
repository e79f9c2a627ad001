"""Print two verbs, two lexicons or the parts of a corpus side by side."""

from textwrap import shorten

from rich.text import Text

from lexbuild.cli.output import bar, counted, heading, plain, print_table, show
from lexbuild.compare import (
    Breakdown,
    Contrast,
    Difference,
    Keywords,
    LexiconComparison,
    Rate,
    VerbComparison,
)

_FIRST, _SECOND = "cyan", "magenta"
_PATTERNS = 10
_TYPES = 4
_EXAMPLE = 100


def print_breakdown(result: Breakdown) -> None:
    show(plain(result.series[0].name, "bold"), f" by {result.key}, with 95% intervals")
    for series in result.series:
        whole = series.kind == "verb"
        number = {"sense": "Sense ", "structure": "#"}.get(series.kind)
        heading(f"{number}{series.number}  {series.name}" if number else series.name)
        most = max(f.per_million.value for f in series.frequencies) or 1
        rows = [
            (
                *(part.name, f"{f.count:,}", *_rate(f.per_million, ",.1f")),
                bar(f.per_million.value / most) if f.count else "",
                *(
                    (f"{part.words:,}", f"{f.documents:,} of {part.documents:,}")
                    if whole
                    else _rate(f.share, ".1%")
                ),
            )
            for part, f in zip(result.parts, series.frequencies, strict=True)
        ]
        last = [">words", ">documents"] if whole else [">of its uses", ""]
        print_table(["", ">count", ">per million", "", "", *last], rows)


def _rate(rate: Rate | None, spec: str) -> tuple[str, Text]:
    if rate is None:
        return "-", Text()
    return f"{rate.value:{spec}}", plain(f"{rate.low:{spec}} to {rate.high:{spec}}", "dim")


def print_ranking(result: LexiconComparison, first: str, second: str, min_count: int) -> None:
    show(
        plain(first, _FIRST),
        " against ",
        plain(second, _SECOND),
        f": {counted(result.compared, 'verb')} with {min_count} uses or more in each",
    )
    show()
    rows = [
        (
            plain(shift.verb, "bold"),
            f"{shift.distance:.2f}",
            _pair(f"{shift.first_count:,}", f"{shift.second_count:,}"),
            Text("\n").join(map(_difference, shift.differences)),
        )
        for shift in result.verbs
    ]
    print_table(["verb", ">distance", ">uses", "what differs"], rows)


def print_keywords(result: Keywords, first: str, second: str) -> None:
    show("The verbs that ", plain(first, _FIRST), " uses more than ", plain(second, _SECOND))
    show()
    rows = [
        (
            plain(keyword.verb, "bold"),
            f"{keyword.count:,}",
            f"{keyword.expected:,.1f}",
            f"{keyword.strength:,.1f}",
            plain(shorten(keyword.example or "", _EXAMPLE, placeholder=" ..."), "dim"),
        )
        for keyword in result.verbs
    ]
    print_table(["verb", ">uses", ">expected", ">strength", "example"], rows)


def print_sketches(result: VerbComparison, first: str, second: str) -> None:
    show(
        "" if first == result.first.lemma else plain(f"{result.first.lemma}: ", "bold"),
        plain(first, f"bold {_FIRST}"),
        f" ({counted(result.first.count, 'use')}) against ",
        plain(second, f"bold {_SECOND}"),
        f" ({counted(result.second.count, 'use')}), distance {result.distance:.2f}",
    )
    if result.differences:
        heading("What differs")
        for difference in result.differences:
            show(_difference(difference))
    for title, found in ("Patterns", result.patterns), ("Prepositions", result.prepositions):
        rows = [
            (p.name, *_share(p.first_share, _FIRST), *_share(p.second_share, _SECOND))
            for p in found[:_PATTERNS]
        ]
        if rows:
            heading(title)
            print_table(["", ">", plain(first).plain, ">", plain(second).plain], rows)
    for slot in result.slots:
        lists = (
            (plain(first, _FIRST), slot.first_words),
            (plain("both"), slot.shared_words),
            (plain(second, _SECOND), slot.second_words),
        )
        types = [
            Text.assemble(
                plain(f"{t.name} "), _pair(f"{t.first_share:.0%}", f"{t.second_share:.0%}")
            )
            for t in slot.types[:_TYPES]
        ]
        lines = [(name, Text(", ").join(map(_word, words))) for name, words in lists if words]
        show()
        counts = _pair(f"{slot.first_count:,}", f"{slot.second_count:,}")
        name = " against ".join(dict.fromkeys([slot.slot, slot.second_slot]))
        show(plain(name, "bold underline"), "  ", counts)
        if len(types) > 1:
            lines.insert(0, (plain("types", "dim"), Text(", ").join(types)))
        if lines:
            print_table(["", ""], lines)


def _pair(first: str, second: str) -> Text:
    return Text.assemble((first, _FIRST), ("/", "dim"), (second, _SECOND))


def _share(share: float, style: str) -> tuple[str, Text]:
    return f"{share:.0%}", plain(bar(share).plain if share else "", style)


def _word(word: Contrast) -> Text:
    return Text.assemble(plain(word.name), (f" {word.first_count}/{word.second_count}", "dim"))


def _difference(d: Difference) -> Text:
    name = d.value if d.aspect == "frame" else f"{d.aspect} {d.value}"
    shares = _pair(f"{d.first_share:.0%}", f"{d.second_share:.0%}")
    words = f" ({', '.join(d.words)})" if d.words else ""
    return Text.assemble(plain(name), " ", shares, plain(words, "dim"))
