"""Measure the check: on minimal pairs, and on text that should raise no alarm."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from lexbuild.check.report import Verdict
from lexbuild.corpus.files import find_sources
from lexbuild.corpus.readers import ReadOptions, read_passages
from lexbuild.corpus.tables import read_table
from lexbuild.errors import InputError
from lexbuild.library import Lexicon


@dataclass(frozen=True)
class PairScores:
    pairs: int
    accuracy: float
    """The mean over paradigms of how often the good sentence scores higher. A tie earns half."""
    equal_length: float | None
    """The same over the pairs whose sentences have equally many words, if there are any."""
    bad_flagged: float
    good_flagged: float
    paradigms: dict[str, float]


@dataclass(frozen=True)
class Alarms:
    lines: int
    flagged: float
    unknown: float


def evaluate_pairs(lexicon: Lexicon, path: Path) -> PairScores:
    """From a table with the columns paradigm, good and bad."""
    rows = [row.cells for row in read_table(path, ["paradigm", "good", "bad"])]
    if not rows:
        raise InputError(f"{path} has no pairs.")
    reports = lexicon.check_all(text for row in rows for text in row[1:])
    wins: dict[str, list[float]] = defaultdict(list)
    equal_length, verdicts = [], []
    for paradigm, *_ in rows:
        good, bad = next(reports), next(reports)
        win = (good.score > bad.score) + (good.score == bad.score) / 2
        wins[paradigm].append(win)
        if len(good.text.split()) == len(bad.text.split()):
            equal_length.append(win)
        verdicts.append((good.verdict, bad.verdict))
    means = {paradigm: fmean(won) for paradigm, won in wins.items()}
    return PairScores(
        pairs=len(rows),
        accuracy=fmean(means.values()),
        equal_length=fmean(equal_length) if equal_length else None,
        bad_flagged=_share(Verdict.FLAGGED, (bad for _, bad in verdicts)),
        good_flagged=_share(Verdict.FLAGGED, (good for good, _ in verdicts)),
        paradigms=means,
    )


def evaluate_alarms(lexicon: Lexicon, path: Path) -> Alarms:
    """From good text, a sentence on each line. Blank lines do not count."""
    lines = (
        passage
        for source in find_sources([path]).sources
        for passage in read_passages(source, ReadOptions(lines=True))
        if passage.text
    )
    verdicts = [report.verdict for report in lexicon.check_all(lines)]
    if not verdicts:
        raise InputError(f"{path} has no text.")
    flagged, unknown = (_share(wanted, verdicts) for wanted in (Verdict.FLAGGED, Verdict.UNKNOWN))
    return Alarms(len(verdicts), flagged, unknown)


def _share(wanted: Verdict, verdicts: Iterable[Verdict]) -> float:
    return fmean(verdict is wanted for verdict in verdicts)
