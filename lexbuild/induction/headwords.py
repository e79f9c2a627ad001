"""Bring together the clauses of one verb that the reader filed under several names."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from lexbuild.arrays import groups, sums
from lexbuild.clauses.clause import Place
from lexbuild.clauses.table import Clauses, ClauseTable
from lexbuild.language import Language

# A verb governs a preposition if this share of its clauses has it close behind. A phrasal verb
# with the same word is then a misparse, unless it has this many uses for each of those.
_GOVERNED, _REAL_PARTICLE = 0.3, 0.25


def merged(clauses: Clauses, language: Language) -> tuple[Clauses, dict[str, str]]:
    """The clauses sorted by their true verbs, and the true verb of each name that is given up.

    In English, *realise* and *realize* become the commoner of the two. *Rely on* becomes *rely*,
    and its clauses count as gapped, since the parser has mistaken their parts.
    """
    table, names = clauses.table, clauses.verbs
    uses = dict(zip(names, np.bincount(table.clauses["verb"]).tolist(), strict=True))
    spellings: dict[str, list[str]] = defaultdict(list)
    for name in sorted(names, key=lambda name: (-uses[name], name)):
        spellings[language.spelling(name)].append(name)
    true = {name: alike[0] for alike in spellings.values() for name in alike}

    close = np.isin(table.dependents["place"], (Place.NEXT, Place.AFTER_OBJECT))
    pair, first = groups(table.verb, table.dependents["slot"])
    governed = {
        f"{names[verb]} {clauses.slots[slot][4:]}": count
        for verb, slot, count in zip(
            table.verb[first].tolist(),
            table.dependents["slot"][first].tolist(),
            sums(pair, close).tolist(),
            strict=True,
        )
        if language.fixed_order and count >= _GOVERNED * uses[names[verb]]
    }
    false = {name for name in names if uses[name] < _REAL_PARTICLE * governed.get(name, 0)}
    true |= {
        name: true[name.partition(" ")[0]] for name in names if true[name] in false or name in false
    }

    # By family, as partitions are, so that the order is the same however the corpus is cut.
    kept = [number for number, name in enumerate(names) if true[name] == name]
    first_of = {language.family(name): number for number, name in reversed(list(enumerate(names)))}
    kept.sort(key=lambda number: first_of[language.family(names[number])])
    place = {names[number]: at for at, number in enumerate(kept)}
    rows, verb = table.clauses.copy(), table.clauses["verb"]
    rows["verb"] = np.array([place[true[name]] for name in names])[verb]
    misparsed = np.array([(" " in name) != (" " in true[name]) for name in names])[verb]
    rows["surface"] += len(clauses.surfaces) * misparsed
    gapped = (surface._replace(gapped=True, plain=False) for surface in clauses.surfaces)
    renamed = replace(
        clauses,
        table=ClauseTable(rows, table.dependents).in_order(rows["verb"]),
        verbs=list(place),
        verb_numbers=clauses.verb_numbers[kept],
        surfaces=[*clauses.surfaces, *gapped],
    )
    return renamed, {name: verb for name, verb in true.items() if name != verb}
