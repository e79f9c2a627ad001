"""Turn the conditions that a clause must meet into SQL.

The model's tables are read as `main.`, since a subcorpus has only some verbs' rows in its own.
"""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from lexbuild.model.frames import Use
from lexbuild.store.connection import Store

_Condition = tuple[str, list[object]]
_ANY_OF = "IN (SELECT value FROM json_each(?))"
_USES = "FROM main.patterns CROSS JOIN main.uses ON pattern_id = patterns.id"
_RANKED = """{}_id = (SELECT id FROM main.structures
    WHERE verb_id = ? AND rank = ? AND {})"""


@dataclass(frozen=True)
class Dependent:
    """A kind of dependent. It has one of the words, types or kinds, if any are given."""

    slot: str
    """`obl:*` stands for every preposition, and `obl:auf+*` for *auf* with any case or none."""
    words: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()
    """Such as `pronoun`. `name` stands for every kind of name."""
    argument: bool | None = True
    """None for an argument or an adjunct."""

    @property
    def has_filler(self) -> bool:
        return bool(self.words or self.types or self.kinds)

    @property
    def is_in_pattern(self) -> bool:
        """Whether a clause's pattern shows it, so that the model alone can count it."""
        return bool(self.argument) and not self.has_filler

    def stands_for(self, slot: str) -> bool:
        if self.slot.endswith("+*"):
            return slot.partition("+")[0] == self.slot[:-2]
        return slot.startswith("obl:") if self.slot == "obl:*" else slot == self.slot


@dataclass(frozen=True)
class Filter:
    """The conditions that a clause must meet. None sets no condition."""

    verbs: Collection[int] | None
    clause: int | None = None
    structure: int | None = None
    expression: int | None = None
    sense: int | None = None
    sense_structure: int | None = None
    """These four are ranks, and go with one verb."""
    uses: Collection[int] | None = None
    passive: bool | None = None
    having: tuple[Dependent, ...] = ()
    lacking: tuple[Dependent, ...] = ()
    """A clause with a gap is not known to lack a slot."""
    each: tuple[Dependent, ...] = ()
    """With these there is a row for each dependent that is all of them, not for each clause."""
    documents: Collection[int] | None = None

    @property
    def needs_evidence(self) -> bool:
        own = self.clause, self.structure, self.expression, self.sense, self.each, self.documents
        return any(own) or not all(d.is_in_pattern for d in (*self.having, *self.lacking))


def source(wanted: Filter) -> _Condition:
    """FROM and WHERE, with their parameters."""
    joined = " CROSS JOIN dependents ON clause_id = clauses.id" if wanted.each else ""
    conditions, parameters = _all([*_of_verbs(wanted), *_of_clauses(wanted)])
    return f"FROM clauses{joined} WHERE {conditions}", parameters


def counts_by_verb(store: Store, wanted: Filter) -> dict[int, int]:
    """From the model of the whole corpus, for a filter that needs no evidence."""
    return dict(_from_uses(store, wanted, "verb_id, sum(uses.count)", "GROUP BY verb_id"))


def counts_by_use(store: Store, wanted: Filter) -> Iterator[tuple[int, int]]:
    return _from_uses(store, wanted, "uses.id, uses.count")


def uses(store: Store, wanted: Filter) -> Iterator[tuple[int, Use]]:
    """Those that may match, with their ids."""
    rows = _from_uses(store, wanted, f"uses.id, {', '.join(Use._fields)}")
    return ((row[0], Use._make(row[1:])) for row in rows)


def common_slots(store: Store, limit: int) -> list[str]:
    """Those most worth asking for, the commonest first."""
    query = "SELECT slot FROM slot_rates ORDER BY arguments + adjuncts DESC, slot LIMIT ?"
    return store.column(query, limit)


def slot_counts(store: Store) -> dict[str, int]:
    query = """SELECT name, sum(arguments + adjuncts) FROM verb_slots
        JOIN slots ON slots.id = slot_id GROUP BY name"""
    return dict(store.stream(query))


def types_in_use(store: Store) -> list[str]:
    return store.column("SELECT DISTINCT type FROM slot_background WHERE weight ORDER BY type")


def _from_uses(store: Store, wanted: Filter, columns: str, grouping: str = "") -> Iterator[Any]:
    conditions = [*_of_verbs(wanted), *_of_uses(wanted)]
    if wanted.uses is not None:
        conditions.append((f"+uses.id {_ANY_OF}", [_array(wanted.uses)]))
    tests, parameters = _all(conditions)
    return store.stream(f"SELECT {columns} {_USES} WHERE {tests} {grouping}", *parameters)


def _of_verbs(wanted: Filter) -> Iterator[_Condition]:
    if wanted.verbs is not None and len(wanted.verbs) == 1:
        yield "verb_id = ?", [*wanted.verbs]  # Its clauses are then read in the order of the key.
    elif wanted.verbs is not None:
        yield f"verb_id {_ANY_OF}", [_array(wanted.verbs)]


def _of_uses(wanted: Filter) -> Iterator[_Condition]:
    if wanted.passive is not None:
        yield "passive = ? AND construction != 'attributive'", [wanted.passive]
    for dependent in wanted.having:
        if dependent.argument:
            yield _in_pattern(dependent.slot)
    for dependent in wanted.lacking:
        if not dependent.has_filler:
            yield "NOT gapped", []
        if dependent.is_in_pattern:
            condition, parameters = _in_pattern(dependent.slot)
            yield f"NOT {condition}", parameters


def _in_pattern(slot: str) -> _Condition:
    glob = f"* {_glob(slot[:-2])}[ +]*" if slot.endswith("+*") else f"* {_glob(slot)} *"
    # A pattern may have a subject that was not seen.
    return ("has_subject", []) if slot == "subj" else ("(' ' || slots || ' ' GLOB ?)", [glob])


def _of_clauses(wanted: Filter) -> Iterator[_Condition]:
    verbs: list[object] = [*(wanted.verbs or ())]
    one = len(verbs) == 1
    # Looking up a few clauses' dependents is faster than one scan of all, but not many clauses'.
    few = one or any(d.argument and d.slot[:4] == "obl:" for d in wanted.having)
    # A scan for a filler finds only clauses with its slot, so their patterns need no test.
    shown = tuple(d for d in wanted.having if few or d.is_in_pattern)
    columns = {
        "id": wanted.clause,
        "sense": wanted.sense,
        "sense_structure": wanted.sense_structure,
    }
    for name, value in columns.items():
        if value is not None:
            yield f"{name} = ?", [value]
    if wanted.documents is not None:
        yield f"document_id {_ANY_OF}", [_array(wanted.documents)]
    if wanted.structure is not None:
        yield (
            _RANKED.format("structure", "expression IS NULL AND sense IS NULL"),
            [*verbs, wanted.structure],
        )
    if wanted.expression is not None:
        yield _RANKED.format("expression", "expression NOT NULL"), [*verbs, wanted.expression]
    if wanted.uses is not None:
        yield f"use_id {_ANY_OF}", [_array(wanted.uses)]
    elif own := list(_of_uses(replace(wanted, having=shown))):
        conditions, parameters = _all([*_of_verbs(wanted), *own])
        if few and not one:  # Most verbs' clauses need not be read at all.
            yield f"verb_id IN (SELECT verb_id {_USES} WHERE {conditions})", parameters
        yield f"use_id IN (SELECT uses.id {_USES} WHERE {conditions})", parameters
    yield from map(_is, wanted.each)
    # Subjects are the commonest, so they are looked up last.
    having = sorted(
        (d for d in wanted.having if not d.is_in_pattern), key=lambda d: d.slot == "subj"
    )
    lacking = [d for d in wanted.lacking if not d.is_in_pattern]
    if few or not having:
        yield from _of_dependents("clauses.id", having, lacking)
    else:
        tests, values = _all(
            [_is(having[0]), *_of_dependents("first.clause_id", having[1:], lacking)]
        )
        yield f"+clauses.id IN (SELECT clause_id FROM dependents AS first WHERE {tests})", values


def _of_dependents(
    clause: str, having: Sequence[Dependent], lacking: Sequence[Dependent]
) -> Iterator[_Condition]:
    for test, some in ("EXISTS", having), ("NOT EXISTS", lacking):
        for condition, parameters in map(_is, some):
            yield (
                f"{test} (SELECT * FROM dependents WHERE clause_id = {clause} AND {condition})",
                parameters,
            )


def _is(dependent: Dependent) -> _Condition:
    name = "name || '+'" if dependent.slot.endswith("+*") else "name"
    among = "IN" if dependent.slot.endswith("*") else "="  # A scan takes twice as long with IN.
    conditions: list[_Condition] = [
        (f"+slot_id {among} (SELECT id FROM slots WHERE {name} GLOB ?)", [_glob(dependent.slot)])
    ]
    if dependent.argument is not None:
        conditions.append(("argument = ?", [dependent.argument]))
    choices = {
        f"+word_id IN (SELECT id FROM words WHERE lemma {_ANY_OF})": dependent.words,
        # An entry shows a gerund as it is spelt: "using".
        "+word_id IN (SELECT words.id FROM verb_forms JOIN verbs ON verbs.id = verb_id JOIN words"
        f" ON words.lemma = base AND kind = 'GERUND' WHERE form {_ANY_OF})": dependent.words,
        f"type_id IN (SELECT id FROM types WHERE name {_ANY_OF})": dependent.types,
        "EXISTS (SELECT * FROM words, json_each(?) WHERE words.id = word_id"
        " AND kind GLOB value || '*')": dependent.kinds,
    }
    if given := {test: values for test, values in choices.items() if values}:
        conditions.append((f"({' OR '.join(given)})", list(map(_array, given.values()))))
    return _all(conditions)


def _glob(slot: str) -> str:
    """No sign is special but the star of `obl:*` and `obl:auf+*`."""
    return re.sub(r"[?\[]|\*(?!$)|(?<![:+])\*", r"[\g<0>]", slot)


def _all(conditions: list[_Condition]) -> _Condition:
    tests = " AND ".join(test for test, _ in conditions)
    return tests or "1", [value for _, values in conditions for value in values]


def _array(values: Collection[object]) -> str:
    return json.dumps(list(values))
