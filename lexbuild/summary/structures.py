"""List a structure for each pattern, with the most particular fillers that its clauses bear out."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from lexbuild.arrays import Flags, Ints, Numbering, best, distinct, flags, groups, rows, sums
from lexbuild.model.frames import COMPLEMENTS
from lexbuild.model.labelled import NONE
from lexbuild.model.notation import Argument, slots_of, write_structure
from lexbuild.model.structures import closeness, general
from lexbuild.model.types import ANY, NOT_NOMINAL, NOUN, THING, UNTYPED
from lexbuild.summary.counts import Counts
from lexbuild.summary.listing import Listed, Listing
from lexbuild.summary.patterns import MAJOR, Standing

_MOST = 0.65
"""The share of a slot's words that a filler must describe, to name them all."""

_OF_PATTERN = 0.08
"""The share of a pattern's clauses that a kind of complement needs, to be listed."""

_Seen = Counter[tuple[str, str]]
"""A slot's words, by their type and, if one word is most of the slot, by its lemma."""

Standings = Sequence[Mapping[str, Standing]]


def list_structures(counts: Counts, standings: Standings, listing: Listing, support: int) -> None:
    """Those of each verb as a whole."""

    def standing(verb: int, pattern: str, _: float) -> Standing:
        return standings[verb][pattern]

    clauses = counts.table.clauses
    clauses["structure"] = _list(counts, np.zeros(len(clauses), int), standing, listing, support)


def list_by_sense(counts: Counts, standings: Standings, listing: Listing, support: int) -> None:
    """A pattern that is marginal for the verb may be a major one in a sense."""

    def standing(verb: int, pattern: str, share: float) -> Standing:
        least = {Standing.NEEDED: MAJOR / 2, Standing.MARGINAL: 2 * MAJOR}
        needed = share >= least.get(standings[verb][pattern], np.inf)
        return Standing.NEEDED if needed else Standing.MISPARSED

    clauses = counts.table.clauses
    sense = np.where(clauses["sense"] > 0, clauses["sense"], NONE)
    clauses["sense_structure"] = _list(counts, sense, standing, listing, support)


def _list(
    counts: Counts,
    sense: Ints,
    standing: Callable[[int, str, float], Standing],
    listing: Listing,
    support: int,
) -> Ints:
    """The structure that each clause shows. `standing` is given a pattern's share of its sense."""
    table, patterns = counts.table, Numbering[tuple[str, object]]()
    whole = np.flatnonzero((sense != NONE) & ~table.whose_use(lambda use: use.gapped))
    verb, sense = table.clauses["verb"][whole], sense[whole]
    # "Start to sing" and "start singing" have the same slots.
    kinds = ((use.slots, COMPLEMENTS.get(use.frame.complement)) for use in table.uses)
    pattern = patterns.of(kinds)[table.clauses["use"][whole]]
    number, first = groups(verb, sense, pattern)
    sizes, part = np.bincount(number), groups(verb, sense)[0]
    shares = sizes / np.bincount(part)[part[first]]
    slots = Numbering[str]().of(name for name, _ in patterns.listed)[pattern[first]]
    alike = groups(part[first], slots)[0]
    enough = sizes >= np.maximum(support, _OF_PATTERN * np.bincount(alike[number])[alike])

    drafts, kept = list[Listed](), np.full(len(first), NONE)
    for at in np.flatnonzero(enough).tolist():
        own, (name, _) = int(verb[first[at]]), patterns.listed[pattern[first[at]]]
        found = standing(own, name, shares[at])
        if found is not Standing.MISPARSED:
            kept[at] = len(drafts)
            drafts.append(
                Listed(own, 0, (), name, int(sense[first[at]]) or None, found is Standing.MARGINAL)
            )
    group = np.full(len(table.clauses), NONE)
    group[whole] = kept[number]
    drafts, shown = _named(counts, drafts, group, support)
    sizes = np.bincount(group[shown], minlength=len(drafts))
    supported = distinct(group[shown], table.clauses["sentence"][shown], len(drafts)) >= support
    labels = ranked(drafts, np.where(supported, sizes, 0).tolist(), listing)
    return np.where(shown, labels[group], NONE)


def ranked(drafts: Sequence[Listed], weights: Sequence[float], listing: Listing) -> Ints:
    """List those with any weight, the likeliest first and redundant ones last.

    Returns the label of each, and then `NONE`, so that the result can be indexed by `NONE`.
    """

    def order(at: int) -> tuple[object, ...]:
        draft = drafts[at]
        return draft.verb, draft.sense or 0, draft.redundant, -weights[at], draft.arguments

    labels = np.full(len(drafts) + 1, NONE)
    written: dict[tuple[int, int | None], set[str]] = {}
    for at in sorted(filter(weights.__getitem__, range(len(drafts))), key=order):
        draft = drafts[at]
        others = written.setdefault((draft.verb, draft.sense), set())
        # Slots that are written alike, as an adverb and a bare noun are, make one structure.
        if (notation := write_structure("", draft.arguments)) not in others:
            others.add(notation)
            labels[at] = listing.add(draft._replace(rank=len(others)))
    return labels


def _named(
    counts: Counts, drafts: Sequence[Listed], group: Ints, support: int
) -> tuple[list[Listed], Flags]:
    """The drafts with their arguments, and which clauses of each `group` those describe."""
    table = counts.table
    arguments = table.dependents[table.in_structure & (group[table.dependents["clause"]] != NONE)]
    clause, word = arguments["clause"], arguments["word"]
    cell, first = groups(group[clause], arguments["slot"])
    cell_group = group[clause[first]]
    slots = [table.slots[slot] for slot in arguments["slot"][first].tolist()]

    alike = groups(cell, word)[0]
    dominant = np.bincount(alike)[alike] >= np.maximum(support, _MOST * np.bincount(cell)[cell])
    dominant &= flags(lambda each: each.is_noun or each.kind == "adverb", table.words)[word]
    row, first = groups(cell, arguments["type"], np.where(dominant, word + 1, 0))
    row_cell, seen, keys = cell[first], [_Seen() for _ in slots], []
    for at, type, own, is_dominant, count in rows(
        row_cell, arguments["type"][first], word[first], dominant[first], np.bincount(row)
    ):
        keys.append((table.types[type], table.words[own].lemma if is_dominant else ""))
        seen[at][keys[-1]] += count

    def filler(verb: int, slot: str, own: _Seen) -> str:
        if slot == "subj" and own.total() < support:  # Nobody says who *situated* the town.
            own = own + _subjects(counts, verb)
        return _filler(own, slot, support)

    fillers = [
        filler(drafts[at].verb, slot, own)
        for at, slot, own in zip(cell_group.tolist(), slots, seen, strict=True)
    ]
    pairs = zip(row_cell.tolist(), keys, strict=True)
    misfit = np.array([not closeness(fillers[at], *key) for at, key in pairs], bool)
    while True:
        shown = (group != NONE) & (sums(clause, misfit[row], len(group)) == 0)
        weak = distinct(group[shown], table.clauses["sentence"][shown], len(drafts)) < support
        # Each filler fits most clauses, but too few have them all. The least sure gives way.
        misfits = sums(cell, misfit[row]) * weak[cell_group]
        loosened = [at for at in best(cell_group, misfits).tolist() if misfits[at]]
        if not loosened:
            break
        misfit[np.isin(row_cell, loosened)] = False
        for at in loosened:
            fillers[at] = ANY

    chosen = dict(zip(zip(cell_group.tolist(), slots, strict=True), fillers, strict=True))
    named = [
        draft._replace(
            arguments=tuple(
                Argument(slot, chosen.get((at, slot)) or filler(draft.verb, slot, _Seen()))
                for slot in slots_of(draft.pattern or "")
            )
        )
        for at, draft in enumerate(drafts)
    ]
    return named, shown


def _subjects(counts: Counts, verb: int) -> _Seen:
    table, own = counts.table, counts.types[counts.types_of[verb]]
    return _Seen(
        {
            (table.types[type], ""): count
            for slot, type, count in rows(own["slot"], own["type"], own["arguments"])
            if table.slots[slot] == "subj"
        }
    )


def _filler(seen: _Seen, slot: str, support: int) -> str:
    """The most particular one that describes most of a slot's words."""
    if not seen:
        return ANY
    kinds, things, total = Counter[str](), Counter[str](), seen.total()
    for (type, lemma), count in seen.items():
        if lemma and slot != "subj":
            return lemma
        kinds[general(type)] += count
        if general(type) == THING and type != UNTYPED:
            things[type] += count
    # A NOUN is taken for a thing where most of the slot is known to be things.
    if 2 * kinds[THING] > total:
        kinds[THING] += kinds.pop(NOUN, 0)
    kind = _commonest(kinds)
    if kinds[kind] < _MOST * total:
        if kind in NOT_NOMINAL:
            return kind
        return NOUN if NOUN in kinds else ANY
    if kind != THING or not things:
        return kind
    # "It" and unknown words speak neither for nor against a type, if they are not most of the slot.
    type = _commonest(things)
    enough = max(support, _MOST * things.total(), _MOST / 2 * total)
    return type if things[type] >= enough else THING


def _commonest(counts: Mapping[str, int]) -> str:
    return max(sorted(counts), key=counts.__getitem__)
