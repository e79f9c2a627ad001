"""How far the norms that a tagger gives agree with those from a treebank's gold trees.

The tagger sees only each sentence's text. Both sides then go through the same clause reader and
the same counting rules, so this measures the tagger and its parser, not the rules.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import StatisticsError, correlation

from sklearn.metrics import cohen_kappa_score

from lexbuild.clauses.sentences import ReadSentence, read_pretagged, read_tagged, tag
from lexbuild.corpus.annotation import MalformedSentence
from lexbuild.corpus.files import find_sources
from lexbuild.corpus.passage import Markup
from lexbuild.corpus.pretagged import in_file, parse_pretagged
from lexbuild.corpus.readers import ReadOptions, read_passages
from lexbuild.corpus.segments import segments
from lexbuild.errors import InputError
from lexbuild.lexicon.categories import Category, categorise
from lexbuild.tagging.protocol import Tagger

_SENTENCES_AT_ONCE = 500
_NOT_A_TREEBANK = "Give a treebank in CoNLL-U, with heads and relations."


@dataclass(frozen=True)
class CategoryAgreement:
    category: Category
    gold: int
    tagged: int
    agreed: int
    f1: float | None
    correlation: float | None
    """Pearson's r, over the frequent verbs, between the category's two shares."""


@dataclass(frozen=True)
class NormsAgreement:
    """A figure is None where the treebank is too small to give one."""

    gold: int
    tagged: int
    matched: int
    """Clauses that both sides found, at the same word."""
    agreement: float | None
    """The share of those that have the same category."""
    kappa: float | None
    f1: float | None
    """Counts missed and invented clauses as errors too."""
    verbs: int
    """How many verbs were frequent enough for the correlations."""
    correlation: float | None
    """The mean of the categories' correlations, weighted by their gold clauses."""
    categories: tuple[CategoryAgreement, ...]


@dataclass(frozen=True)
class _Counted:
    verb: str
    category: Category


def norms_agreement(treebank: str | Path, tagger: Tagger, *, min_count: int = 10) -> NormsAgreement:
    """Correlations are over verbs with `min_count` gold clauses that the tagger found at all."""
    pairs: Counter[tuple[Category, Category]] = Counter()
    gold: dict[str, Counter[Category]] = defaultdict(Counter)
    tagged: dict[str, Counter[Category]] = defaultdict(Counter)
    for right, found in _readings(_gold(treebank), tagger):
        pairs.update((right[at].category, found[at].category) for at in right.keys() & found.keys())
        for by_verb, clauses in ((gold, right), (tagged, found)):
            for clause in clauses.values():
                by_verb[clause.verb][clause.category] += 1
    if not gold:
        raise InputError(f"{treebank} has no clause. {_NOT_A_TREEBANK}")

    frequent = [verb for verb in gold if gold[verb].total() >= min_count and verb in tagged]
    categories = []
    for category in Category:
        totals = [sum(counts[category] for counts in side.values()) for side in (gold, tagged)]
        shares = [
            [s[verb][category] / s[verb].total() for verb in frequent] for s in (gold, tagged)
        ]
        agreed = pairs[category, category]
        f1 = _ratio(2 * agreed, sum(totals))
        categories.append(
            CategoryAgreement(category, totals[0], totals[1], agreed, f1, _pearson(*shares))
        )
    in_gold, in_tagged = sum(c.gold for c in categories), sum(c.tagged for c in categories)
    agreed = sum(c.agreed for c in categories)
    correlated = [(c.gold, c.correlation) for c in categories if c.correlation is not None]
    return NormsAgreement(
        in_gold,
        in_tagged,
        pairs.total(),
        _ratio(agreed, pairs.total()),
        _kappa(pairs),
        _ratio(2 * agreed, in_gold + in_tagged),
        len(frequent),
        _ratio(sum(n * r for n, r in correlated), sum(n for n, _ in correlated)),
        tuple(categories),
    )


def _gold(treebank: str | Path) -> Iterator[list[ReadSentence]]:
    for source in find_sources([treebank]).sources:
        for passage in read_passages(source, ReadOptions()):
            if passage.markup is not Markup.CONLLU:
                raise InputError(f"{source.name} is not CoNLL-U of UD version 2. {_NOT_A_TREEBANK}")
            with in_file(source.name):
                # Reading would supply a missing tree, and that would be no gold one.
                if not all(s[0].relation for s in parse_pretagged(passage).sentences):
                    raise MalformedSentence(
                        f"line {passage.line}: there is no tree. {_NOT_A_TREEBANK}"
                    )
                if read := read_pretagged(passage, "en"):
                    yield read


def _readings(
    gold: Iterator[list[ReadSentence]], tagger: Tagger
) -> Iterator[tuple[dict[int, _Counted], dict[int, _Counted]]]:
    """Each sentence's clauses, as the treebank has them and as the tagger does."""
    while batch := list(islice(gold, _SENTENCES_AT_ONCE)):
        parts = [list(segments(read[0].segment.text)) for read in batch]
        answers = iter(tag(tagger, [segment for some in parts for segment in some], "en"))
        for read, some in zip(batch, parts, strict=True):
            found = [r for s in some for r in read_tagged(tagger, s, next(answers), "en")]
            yield _clauses(read), _clauses(found)


def _clauses(sentences: Iterable[ReadSentence]) -> dict[int, _Counted]:
    """By the verb's offset in the text."""
    return {
        s.segment.start + s.tokens[clause.token].start: _Counted(clause.verb.split()[0], category)
        for s in sentences
        for clause in s.clauses
        if (category := categorise(clause, particle=bool(clause.particle)))
    }


def _kappa(pairs: Counter[tuple[Category, Category]]) -> float | None:
    """Cohen's kappa, which takes two categories to be defined."""
    if len({category for pair in pairs for category in pair}) < 2:
        return None
    gold, tagged = zip(*pairs, strict=True)
    return float(cohen_kappa_score(gold, tagged, sample_weight=list(pairs.values())))


def _pearson(first: Sequence[float], second: Sequence[float]) -> float | None:
    try:
        return correlation(first, second)
    except StatisticsError:
        return None


def _ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None
