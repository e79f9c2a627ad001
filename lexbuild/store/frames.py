"""Count a verb's clauses by what the parser found in them, whatever EM made of it."""

from collections import Counter
from dataclasses import dataclass

from lexbuild.clauses.clause import Clause, Complement, Construction
from lexbuild.store.connection import Store
from lexbuild.store.verbs import Verb


@dataclass(frozen=True)
class Frame:
    construction: Construction
    passive: bool
    complement: Complement
    gapped: bool
    objects: int
    to_phrase: bool

    @classmethod
    def of(cls, clause: Clause) -> "Frame":
        """The frame of a clause that has just been read."""
        surface = clause.construction, clause.passive, clause.complement, clause.gapped
        return cls(*surface, clause.objects, clause.to_phrase)


def frames(store: Store, verb: Verb) -> Counter[Frame]:
    query = """
        SELECT construction, passive, complement, gapped, objects, to_phrase, sum(uses.count)
        FROM patterns CROSS JOIN uses ON pattern_id = patterns.id
        WHERE verb_id = ? GROUP BY 1, 2, 3, 4, 5, 6
    """
    found: Counter[Frame] = Counter()
    for construction, passive, complement, gapped, objects, to, n in store.stream(query, verb.id):
        surface = Construction(construction), bool(passive), Complement(complement), bool(gapped)
        found[Frame(*surface, objects, bool(to))] = n
    return found


def bases(store: Store) -> list[str]:
    """The verbs without their particles, commonest first."""
    query = "SELECT base FROM verbs GROUP BY base HAVING NOT min(doubtful)"
    return store.column(f"{query} ORDER BY sum(count) DESC, base")


def family(store: Store, lemma: str) -> list[Verb]:
    """The entry with this lemma, if there is one, and those that add a particle to it."""
    query = "SELECT id, lemma, count FROM verbs WHERE lemma = ?1 OR base = ?1"
    return [Verb(*row) for row in store.stream(query, lemma)]
