"""Verb-bias norms: each verb's observed clauses, counted in exclusive categories."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from lexbuild.clauses.clause import Complement
from lexbuild.english.grammar import PARTICLES
from lexbuild.english.lemmas import is_verb, lemma_of
from lexbuild.english.spellings import one_spelling, spellings
from lexbuild.errors import InputError
from lexbuild.export.formats import Cell, Table
from lexbuild.export.tables import with_sense
from lexbuild.export.verb_lists import spelling
from lexbuild.intervals import in_corpus
from lexbuild.lexicon import ALL, Category, Concordance, Documents, Selection, categorise
from lexbuild.library import Lexicon

_DIGITS = 5


class Coverage(StrEnum):
    """A lexicon built with `--verbs` does not know all that its corpus had."""

    COMPLETE = "complete"
    NO_PARTICLES = "no_particles"
    """The verb was kept, but perhaps not its phrasal verbs, so its total is unknown."""
    LEFT_OUT = "left_out"


@dataclass(frozen=True)
class Norm:
    """One verb's counts. What the lexicon cannot know is None, never 0."""

    verb: str
    coverage: Coverage
    counts: Mapping[Category, int | None]
    with_that: int | None
    """How many of the finite clauses have *that*."""
    attributive: int | None
    """Participles before a noun, which are in no category."""
    documents: int | None = None
    dispersion: float | None = None
    """These two are the `Spread` of its clauses."""
    intervals: Mapping[Category, tuple[float, float]] = field(default_factory=dict)
    """For each category's share, at 95%."""

    @property
    def clauses(self) -> int | None:
        known = self.coverage is Coverage.COMPLETE
        return sum(count or 0 for count in self.counts.values()) if known else None


def norms(
    lexicon: Lexicon, verbs: Sequence[str] | None = None, sense: int | None = None
) -> Iterator[Norm]:
    """A norm for each verb asked for, seen or not, in that order; or for all, commonest first.

    A `sense` is of one verb, and leaves out its phrasal verbs, which have senses of their own.
    """
    if not lexicon.language.has_classes:
        raise InputError(f"The norms' categories are English, and {lexicon.path} is not.")
    if sense is not None:
        entry = with_sense(lexicon, verbs, sense)
        own = [(False, entry.concordance(Selection(sense=sense)))]
        return iter([_norm(entry.lemma, Coverage.COMPLETE, own, lexicon.documents)])
    kept = lexicon.options.get("verbs", [])
    if verbs is None:
        lemmas = kept or lexicon.catalogue.bases()
    else:
        lemmas = list(dict.fromkeys(lemma(lexicon, typed) for typed in verbs))

    def of_verb(verb: str) -> Norm:
        # The corpus may spell it otherwise: "realise".
        family = lexicon.catalogue.family
        own = verb if family(verb) else next(filter(family, spellings(verb)), verb)
        members = [(found.lemma != own, lexicon.clauses(ALL, [found])) for found in family(own)]
        # A copy for sharing withholds rare verbs, so there one that is absent may have been used.
        withheld = not (members or lexicon.build.has_evidence)
        coverage = Coverage.LEFT_OUT if withheld else _coverage(verb, kept)
        return _norm(verb, coverage, members, lexicon.documents)

    return map(of_verb, lemmas)


def lemma(lexicon: Lexicon, typed: str) -> str:
    """What is a verb as it stands is that verb, even if unseen: *wound* is not *wind*."""
    typed = spelling(typed)
    word, space, particle = typed.partition(" ")
    found = lexicon.matches(typed)
    if particle and not found and particle not in PARTICLES:
        # A row of zeros would say that the corpus never has "look at", or "buy" and "sell".
        raise InputError(
            f"{typed!r} is not a verb with a particle. Leave out a preposition, "
            "and put commas between verbs."
        )
    if is_verb(word):
        return typed
    if found:
        return found[0].lemma
    guess = lemma_of(word, "VERB")
    return guess + space + particle if is_verb(guess) else typed


def _coverage(verb: str, kept: Sequence[str]) -> Coverage:
    if kept and one_spelling(verb) not in map(one_spelling, kept):
        return Coverage.LEFT_OUT
    return Coverage.NO_PARTICLES if kept and " " not in verb else Coverage.COMPLETE


def _norm(
    verb: str, coverage: Coverage, family: Sequence[tuple[bool, Concordance]], documents: Documents
) -> Norm:
    """Each member of the family comes with whether it adds a particle."""
    if coverage is Coverage.LEFT_OUT:
        return Norm(verb, coverage, dict.fromkeys(Category), None, None)
    seen: dict[Category | None, Counter[int]] = defaultdict(Counter)
    clauses, with_that = Counter[int](), 0
    for particle, member in family:
        for use, document, count in member.by_use():
            category = categorise(use, particle=particle)
            seen[category][document] += count
            clauses.update({document: count} if category else {})
            if category is Category.FINITE_CLAUSE and use.complement == Complement.THAT:
                with_that += count
    counts: dict[Category, int | None] = {each: seen[each].total() for each in Category}
    if coverage is Coverage.NO_PARTICLES:
        return Norm(verb, coverage, counts | {Category.PARTICLE: None}, with_that, None)
    intervals = {
        each: in_corpus(seen[each], clauses, len(documents.sizes))
        for each in (Category if clauses else ())
    }
    spread = documents.spread(clauses)
    return Norm(
        verb,
        coverage,
        counts,
        with_that,
        seen[None].total(),
        spread.documents,
        spread.dispersion,
        intervals,
    )


def norms_table(
    lexicon: Lexicon, verbs: Sequence[str] | None = None, sense: int | None = None
) -> Table:
    """A row for each verb: the counts, then each category's share and its interval."""
    names = [category.value for category in Category]
    shares = [f"{name}_{figure}" for name in names for figure in ("share", "low", "high")]
    columns = "verb", "coverage", "clauses", *names, "with_that", "attributive", *shares
    return Table(
        (*columns, "documents", "dispersion"), map(_row, norms(lexicon, verbs, sense)), lexicon.file
    )


def _row(norm: Norm) -> list[Cell]:
    total, counts = norm.clauses, list(norm.counts.values())
    row: list[Cell] = [norm.verb, norm.coverage.value, total, *counts]
    row += norm.with_that, norm.attributive
    for category, count in norm.counts.items():
        if total and count is not None:
            row += [round(figure, _DIGITS) for figure in (count / total, *norm.intervals[category])]
        else:
            row += None, None, None
    return [*row, norm.documents, norm.dispersion]
