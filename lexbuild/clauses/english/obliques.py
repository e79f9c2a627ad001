"""Read a verb's obliques and adverbs, which may be arguments or adjuncts, and their places."""

import re
from collections.abc import Iterator
from functools import lru_cache

from lexbuild.clauses.clause import Complement, Dependent, Place
from lexbuild.clauses.english import fillers
from lexbuild.clauses.fillers import complement_of
from lexbuild.clauses.places import place_after
from lexbuild.clauses.reading import Reading
from lexbuild.clauses.tree import Tree
from lexbuild.english import grammar

WORD = re.compile(r"[^\W\d_]++(?:[-'_][^\W\d_]++){0,3}")
"""What may name a verb or a preposition."""


def obliques(reading: Reading, passive: bool) -> Iterator[Dependent]:
    """A passive's by-phrase is among them, as the subject."""
    tree, verb = reading.tree, reading.verb
    agent = reading.agent() if passive else None
    for index in reading.optional:
        token = tree.tokens[index]
        if token.relation == "advmod":
            word = token.form.lower()
            if token.upos == "ADV" and word not in grammar.NOT_ADVERBS:
                yield Dependent("advmod", index, word, "adverb", place_after(tree, verb, index))
        elif token.relation == "advcl":
            yield from _adverbial_clause(reading, index)
        else:
            preposition, referent = tree.preposition(index), tree.referent(index, verb)
            if index == agent:
                yield fillers.phrase(tree, "subj", referent, Place.CORE)
            elif not preposition or _names_slot(preposition):
                slot = f"obl:{preposition}" if preposition else "obl"
                yield fillers.phrase(tree, slot, referent, place_after(tree, verb, index))
    if reading.direct is not None and reading.direct > verb:
        yield from _on_the_object(tree, reading.direct)


def _on_the_object(tree: Tree, direct: int) -> Iterator[Dependent]:
    """In "sold the farm to a cousin", parsers often give the phrase to the farm."""
    for index in tree.children[direct]:
        relation = tree.tokens[index].relation
        if relation in ("nmod", "acl") and index > direct:
            # "accused him of lying"; but in "some of the apples", the apples are the object.
            preposition = tree.preposition(index, "case" if relation == "nmod" else "mark")
            gerund = relation == "nmod" or not tree.is_finite(index)
            if gerund and _names_slot(preposition) and index != tree.meant(direct):
                yield fillers.phrase(tree, f"obl:{preposition}", index, Place.DISPUTED)


def _adverbial_clause(reading: Reading, index: int) -> Iterator[Dependent]:
    tree, verb = reading.tree, reading.verb
    mark = tree.child(index, ("mark",))
    if mark is None or tree.is_finite(index):
        return
    place = place_after(tree, verb, index)
    if tree.tokens[mark].upos == "PART":  # "used a knife to open it"
        if place in (Place.NEXT, Place.AFTER_OBJECT) and not reading.clausal:
            yield reading.predicate("xcomp", index, Complement.INFINITIVE, Place.DISPUTED)
        return
    sort, preposition = complement_of(tree, verb, index), tree.preposition(index, "mark")
    if sort is Complement.GERUND and _names_slot(preposition):  # "insisted on paying"
        yield reading.predicate(f"obl:{preposition}", index, sort, place)


@lru_cache
def _names_slot(preposition: str) -> bool:
    return bool(WORD.fullmatch(preposition)) and preposition not in grammar.COMPARATIVES
