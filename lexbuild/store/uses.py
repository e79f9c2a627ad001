"""Read a verb's clauses, counted by pattern and surface facts."""

from dataclasses import dataclass

from lexbuild.clauses.clause import Complement, Construction
from lexbuild.store.connection import Store
from lexbuild.store.verbs import Verb


@dataclass(frozen=True, slots=True)
class Use:
    """A row of the table `uses`. Only `slots` is EM's finding; the rest is the parser's."""

    id: int
    slots: str
    construction: Construction
    complement: Complement
    passive: bool
    gapped: bool
    to_phrase: bool
    objects: int
    count: int


def uses_of(store: Store, verb: Verb) -> list[Use]:
    query = """
        SELECT uses.id, slots, construction, complement, passive, gapped, to_phrase, objects,
            uses.count
        FROM patterns CROSS JOIN uses ON pattern_id = patterns.id WHERE verb_id = ?
    """
    found = []
    for number, slots, how, sort, *flags, objects, count in store.stream(query, verb.id):
        passive, gapped, to_phrase = map(bool, flags)
        surface = Construction(how), Complement(sort), passive, gapped, to_phrase
        found.append(Use(number, slots, *surface, objects, count))
    return found
