"""Count a verb's clauses by what the parser found in them, whatever EM made of it."""

from collections import Counter
from dataclasses import dataclass

from lexbuild.clauses.clause import Clause, Complement, Construction, Place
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
        slots = [found.slot for found in clause.dependents if found.place is not Place.DISPUTED]
        objects, to_phrase = slots.count("obj") + slots.count("iobj"), "obl:to" in slots
        surface = clause.construction, clause.passive, clause.complement, clause.gapped
        return cls(*surface, objects, to_phrase)


def frames(store: Store, verb: Verb) -> Counter[Frame]:
    """Patterns hold only what EM took for arguments, so this goes to the dependents."""
    query = """
        SELECT construction, passive, complement, gapped,
            ifnull(objects, 0), ifnull(to_phrase, 0), count(*)
        FROM patterns CROSS JOIN uses ON pattern_id = patterns.id
        CROSS JOIN clauses ON use_id = uses.id
        LEFT JOIN (
            SELECT clause_id, sum(name != 'obl:to') AS objects, max(name = 'obl:to') AS to_phrase
            FROM slots CROSS JOIN collocations ON slot_id = slots.id
            CROSS JOIN dependents ON collocation_id = collocations.id
            WHERE verb_id = ?1 AND name IN ('obj', 'iobj', 'obl:to') GROUP BY clause_id
        ) ON clause_id = clauses.id
        WHERE verb_id = ?1 GROUP BY 1, 2, 3, 4, 5, 6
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
