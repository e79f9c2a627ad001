"""One verb's entry. The terminal, JSON, the browser and the exports only render it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from lexbuild.classes.names import ROLES
from lexbuild.clauses.clause import slot_order
from lexbuild.english import wordnet
from lexbuild.errors import InputError
from lexbuild.lexicon.concordance import ALL, Concordance, Selection, with_evidence
from lexbuild.lexicon.documents import Documents, Spread
from lexbuild.lexicon.parts import (
    Alternation,
    Pattern,
    Roles,
    Sense,
    Structure,
    StructureArgument,
    Variant,
)
from lexbuild.lexicon.slots import Fillers, Slot
from lexbuild.model.background import Background
from lexbuild.model.frame_model import FrameModel
from lexbuild.model.frames import Use
from lexbuild.model.notation import Argument, slots_of
from lexbuild.model.senses import SenseModel
from lexbuild.model.verb import VerbModel
from lexbuild.store import (
    classes,
    corrections,
    evidence,
    provenance,
    relations,
    senses,
    structures,
    verbs,
)
from lexbuild.store.classes import Classification, FeatureValue
from lexbuild.store.connection import Store
from lexbuild.store.evidence import Example
from lexbuild.store.matching import Filter
from lexbuild.store.relations import SimilarVerb
from lexbuild.store.slots import Role
from lexbuild.store.structures import StructureRow
from lexbuild.store.verbs import Verb

LEAST_SHARE = 0.005
"""A pattern or a slot that a verb has less often is not among its main ones."""

_MAIN = 10
_CHOICES = 20
_AS_GOOD = 0.7


@dataclass(frozen=True)
class EntryTree:
    """As much of an entry as was asked for."""

    entry: "Entry"
    senses: list[Sense]
    structures: list[Structure]
    expressions: list[Structure]

    def as_dict(self) -> dict[str, Any]:
        """What `query --json` prints."""

        def listed(parts: Iterable[Any]) -> list[dict[str, Any]]:
            return [asdict(part) for part in parts]

        entry = self.entry
        return {
            "verb": entry.lemma,
            "count": entry.count,
            "done": entry.done,
            **asdict(entry.spread()),
            "class": asdict(entry.classification) if entry.classification else None,
            "roles": listed(entry.roles),
            "senses": listed(self.senses),
            "structures": listed(self.structures),
            "expressions": listed(self.expressions),
            "phrasal": [{"verb": verb.lemma, "count": verb.count} for verb in entry.phrasal],
            "patterns": listed(entry.main_patterns),
            "slots": listed(entry.arguments),
            "adjuncts": listed(entry.adjuncts),
            "alternations": listed(entry.alternations),
            "similar": listed(entry.similar),
        }


class Entry:
    """Each part is read when it is first asked for. A verb that the corpus lacks has empty ones."""

    def __init__(
        self, store: Store, verb: Verb, documents: Documents, background: Callable[[], Background]
    ) -> None:
        self._store, self._documents, self._background = store, documents, background
        self.verb, self.lemma, self.count = verb, verb.lemma, verb.count
        self.fillers = Fillers(store, verb)

    @cached_property
    def forms(self) -> list[str]:
        """Its spellings in the corpus, commonest first, without its particle."""
        return verbs.forms(self._store, self.verb)

    @cached_property
    def doubtful(self) -> bool:
        """Whether it is probably a tagging error."""
        return verbs.is_doubtful(self._store, self.verb)

    @cached_property
    def phrasal(self) -> list[Verb]:
        """The other entries with the same base: for *give*, *give up* and *give in*."""
        if provenance.language(self._store).fixed_order:
            family = verbs.family(self._store, self.lemma.split()[0], doubtful=False)
        else:  # The verb need not come first: *sich erinnern*.
            family = verbs.relatives(self._store, self.verb)
        return [verb for verb in family if verb != self.verb and verb.count > 1]

    @cached_property
    def by_document(self) -> dict[Selection, Counter[int]]:
        """The clauses of the verb, and of each of its structures, expressions and senses."""
        found: dict[tuple[int | None, ...], Counter[int]] = defaultdict(Counter)
        for t in evidence.tallies(self._store, self.verb):
            own = (t.structure, None, None), (None, t.expression, None), (None, None, t.sense)
            for key in {*own, (t.sense_structure, None, t.sense), (None, None, None)}:
                found[key][t.document] += t.clauses
        return {Selection(s, e, sense=sense): counts for (s, e, sense), counts in found.items()}

    def spread(self, selection: Selection = ALL) -> Spread:
        """Of the verb, or of one of its structures, expressions or senses."""
        return self._documents.spread(self.by_document.get(selection, {}))

    @cached_property
    def uses(self) -> Counter[Use]:
        return structures.uses(self._store, self.verb)

    @cached_property
    def frames(self) -> FrameModel:
        return FrameModel(self._background(), self.uses, self.fillers.counts("adjuncts"))

    @cached_property
    def model(self) -> VerbModel:
        return VerbModel(self.frames, self.fillers.models(), self.fillers.type_in)

    @cached_property
    def by_pattern(self) -> dict[str, list[list[Argument]]]:
        """The arguments of the structures that are listed for each pattern."""
        return structures.by_pattern(self._store, self.verb)

    @cached_property
    def completions(self) -> dict[str, tuple[str, int]]:
        """For the object of an expression, the oblique that goes on from it, and its support."""
        return {
            row.arguments[1][1]: (row.arguments[2][0], row.support)
            for row in structures.ranked(self._store, self.verb, None, expressions=True)
            if [slot[:4] for slot, _, _ in row.arguments] == ["subj", "obj", "obl:"]
            and not row.arguments[1][1].isupper()
        }

    @cached_property
    def structure_count(self) -> int:
        return structures.total(self._store, self.verb)

    def tree(
        self, top: int = 10, examples: int = 3, redundant: bool = False, definitions: bool = False
    ) -> EntryTree:
        """With `top` structures, and twice as many expressions."""
        structures = self.structures(top, examples, redundant)
        return EntryTree(
            self,
            self.senses(examples, definitions),
            structures,
            self.expressions(2 * top, examples),
        )

    def structures(
        self, top: int | None = 10, examples: int = 3, redundant: bool = False
    ) -> list[Structure]:
        """Likeliest first. Redundant ones, if wanted, follow the rest."""
        rows = structures.ranked(self._store, self.verb, top, redundant)
        return [self._structure(row, Selection(structure=row.rank), examples) for row in rows]

    def expressions(self, top: int | None = 20, examples: int = 3) -> list[Structure]:
        """The most strongly associated first."""
        rows = structures.ranked(self._store, self.verb, top, redundant=False, expressions=True)
        return [self._structure(row, Selection(expression=row.rank), examples) for row in rows]

    def showing(
        self, slot: str | None, expression: str | None, top: int, examples: int
    ) -> list[Structure]:
        """The structures that have a slot, or else the expression of that citation form."""
        rows = structures.ranked(self._store, self.verb, None, True, expressions=not slot)
        if slot:
            own = [(r, Selection(r.rank)) for r in rows if slot in (a[0] for a in r.arguments)]
        else:
            own = [(r, Selection(expression=r.rank)) for r in rows if r.expression == expression]
        return [self._structure(row, selection, examples) for row, selection in own[:top]]

    def rank_of(self, expression: str) -> int:
        """Of an expression, given its citation form."""
        ranks = {found.expression or "": found.rank for found in self.expressions(None, 0)}
        typed = " ".join(expression.lower().replace("’", "'").split())
        self.require("expression", typed, list(ranks))
        return ranks[typed]

    def require(self, kind: str, given: object, choices: Sequence[object]) -> None:
        """A choice that the verb lacks is a mistake, not an empty result."""
        if given not in choices:
            listed = ", ".join(map(repr, choices[:_CHOICES])) or "none"
            more = f" and {len(choices) - _CHOICES:,} rarer" if choices[_CHOICES:] else ""
            raise InputError(f"{self.lemma!r} has no {kind} {given!r}. It has: {listed}{more}.")

    def senses(self, examples: int = 3, definitions: bool = False) -> list[Sense]:
        """None, unless the verb has several. `definitions` take an installed WordNet."""
        found, labels = [], classes.of_senses(self._store, self.verb)
        expressions = structures.ranked(self._store, self.verb, None, expressions=True)
        for sense, row in senses.read(self._store, self.verb).items():
            listed = tuple(
                self._structure(each, Selection(structure=each.rank, sense=sense), examples)
                for each in structures.ranked(self._store, self.verb, None, sense=sense)
            )
            own = tuple(
                self._structure(each, Selection(expression=each.rank), examples)
                for each in expressions
                if each.sense == sense
            )
            similar = tuple(SimilarVerb(*each) for each in row.similar)
            like = row.name.split(", ") if row.name else []
            if not (row.key or row.name):  # An older format's senses have only their similar verbs.
                like = [
                    s.verb for s in similar[:3] if s.similarity >= _AS_GOOD * similar[0].similarity
                ]
            best = filter(None, [self._example(row.example)])
            chosen = self.chosen(Selection(sense=sense)) or list(best)
            is_wanted = definitions and not row.definition
            found.append(
                Sense(
                    sense,
                    row.clauses,
                    row.clauses / max(self.count, 1),
                    tuple(like),
                    tuple(row.words),
                    next(iter(chosen), None),
                    listed,
                    similar,
                    labels.get(sense),
                    row.name,
                    wordnet.definition(row.key) if is_wanted and row.key else row.definition,
                    own,
                    tuple(chosen),
                    row.key,
                    bool(row.edited),
                )
            )
        return found

    @cached_property
    def sense_names(self) -> dict[int, str | None]:
        return {sense: row.name for sense, row in senses.read(self._store, self.verb).items()}

    def sense(self, number: int, examples: int = 3) -> Sense:
        found = {each.sense: each for each in self.senses(examples)}
        self.require("sense", number, list(found))
        return found[number]

    def fillers_in(self, sense: int) -> dict[tuple[str, ...], list[int]]:
        """Arguments and adjuncts, by slot, lemma and kind."""
        return evidence.fillers_in_sense(with_evidence(self._store), self.verb, sense)

    @cached_property
    def sense_model(self) -> SenseModel:
        return senses.model(self._store, self.verb)

    def _example(self, clause: int | None) -> Example | None:
        hits = evidence.hits(self._store, Filter([self.verb.id], clause), 1) if clause else ()
        return next((hit.example for hit in hits), None)

    def chosen(self, selection: Selection) -> list[Example]:
        """The examples that a person chose or wrote. A subcorpus has only its own sentences."""
        found = (
            self._example(each.clause) if each.clause else each.as_written
            for each in self._choices
            if Selection(each.structure, each.expression, sense=each.sense) == selection
        )
        return list(filter(None, found))

    @cached_property
    def _choices(self) -> list[corrections.Chosen]:
        return corrections.chosen(self._store, self.verb)

    @cached_property
    def verdicts(self) -> list[corrections.Verdict]:
        """The patterns that a person added, or marked as wrong."""
        return corrections.verdicts(self._store, self.verb)

    @cached_property
    def done(self) -> bool:
        """Whether a person has marked it as done."""
        return self.lemma in corrections.done(self._store)

    def _structure(self, row: StructureRow, selection: Selection, examples: int) -> Structure:
        spread, chosen = self.spread(selection), self.chosen(selection)
        best = self.concordance(selection).examples(examples)
        shown = [*chosen, *(each for each in best if each not in chosen)][:examples]
        return Structure(
            row.rank,
            row.structure,
            row.probability,
            row.support,
            tuple(StructureArgument(*argument) for argument in row.arguments),
            tuple(shown),
            bool(row.redundant),
            row.passive,
            row.expression,
            spread.documents,
            spread.dispersion,
            row.reading,
            row.phrase,
            row.usually,
            row.definition,
            bool(row.edited),
        )

    @cached_property
    def patterns(self) -> list[Pattern]:
        """Sets of argument slots, commonest first, but for those that misparses explain."""
        rows = structures.patterns(self._store, self.verb)
        total = sum(row.clauses for row in rows)
        return [
            Pattern(row.slots, row.clauses, row.clauses / total) for row in rows if not row.noise
        ]

    @property
    def pattern_counts(self) -> Counter[str]:
        """The clauses with no gap, by pattern, misparsed or not."""
        return Counter(
            {row.slots: row.clauses for row in structures.patterns(self._store, self.verb)}
        )

    @property
    def main_patterns(self) -> list[Pattern]:
        return [pattern for pattern in self.patterns[:_MAIN] if pattern.share >= LEAST_SHARE]

    def slots(self, role: Role, top: int | None, words: int, main: bool = False) -> list[Slot]:
        """The busiest, each with its typical words. Arguments stand in a structure's order."""
        counts = self.fillers.counts(role)
        if main:
            real = {
                "subj",
                *(slot for pattern in self.patterns for slot in slots_of(pattern.slots)),
            }
            counts = {
                slot: count
                for slot, count in counts.items()
                if count >= LEAST_SHARE * self.count and (slot in real or role == "adjuncts")
            }
        busiest = list(counts)[:top]
        ordered = sorted(busiest, key=slot_order) if role == "arguments" else busiest
        return [self.fillers.slot(slot, role, words) for slot in ordered]

    @cached_property
    def arguments(self) -> list[Slot]:
        """The main argument slots. One that only misparses give is not among them."""
        return self.slots("arguments", _MAIN, _MAIN, main=True)

    @cached_property
    def adjuncts(self) -> list[Slot]:
        return self.slots("adjuncts", _MAIN // 2, _MAIN, main=True)

    @cached_property
    def classification(self) -> Classification | None:
        """None if the lexicon has no classes."""
        return classes.classification(self._store, self.verb)

    @cached_property
    def roles(self) -> list[Roles]:
        """By the verb's class and those of its senses, for the patterns that it has."""
        of_senses = classes.of_senses(self._store, self.verb)
        own = [self.classification.label] if self.classification else []
        real = {pattern.slots for pattern in self.main_patterns}
        return [
            Roles(label, pattern, roles, tuple(n for n in of_senses if of_senses[n] == label))
            for label in dict.fromkeys([*own, *of_senses.values()])
            for pattern, roles in ROLES.get(label, {}).items()
            if pattern in real
        ]

    def features(self, names: tuple[str, ...]) -> tuple[FeatureValue, ...]:
        return classes.features(self._store, self.verb, names)

    @cached_property
    def alternations(self) -> list[Alternation]:
        def variant(slots: str, count: int, clause: int | None) -> Variant:
            return Variant(slots, count, self._example(clause))

        found = relations.alternations(self._store, self.verb)
        return [Alternation(name, (variant(*a), variant(*b))) for name, (a, b) in found.items()]

    @cached_property
    def similar(self) -> list[SimilarVerb]:
        """The verbs with the most similar slots and fillers."""
        return relations.similar(self._store, self.verb)

    def concordance(self, selection: Selection) -> Concordance:
        return Concordance(self._store, [self.verb], selection)
