"""The counting rules of the verb-bias norms: which one category a clause falls in."""

from enum import StrEnum

from lexbuild.clauses.clause import Clause, Complement, Construction
from lexbuild.model.frames import Use


class Category(StrEnum):
    DIRECT_OBJECT = "direct_object"
    FINITE_CLAUSE = "finite_clause"
    INFINITIVE = "infinitive"
    OBJECT_INFINITIVE = "object_infinitive"
    PREDICATIVE = "predicative"
    QUOTATION = "quotation"
    DOUBLE_OBJECT = "double_object"
    PREPOSITIONAL_DATIVE = "prepositional_dative"
    PASSIVE = "passive"
    PARTICLE = "particle"
    INTRANSITIVE = "intransitive"
    OTHER = "other"


def categorise(clause: Clause | Use, *, particle: bool) -> Category | None:
    """The first category that fits, or None for what is not a clause."""
    if clause.construction == Construction.ATTRIBUTIVE:  # "the melted butter"
        return None
    if particle:  # "The plan was given up."
        return Category.PARTICLE
    if clause.passive:  # "She was asked to stay."
        return Category.PASSIVE
    match clause.complement:
        case Complement.QUOTATION:  # '"Stay," she told him.'
            return Category.QUOTATION
        case Complement.THAT | Complement.FINITE if not clause.objects:  # "She knew he had left."
            return Category.FINITE_CLAUSE
        case Complement.INFINITIVE | Complement.BARE:  # "She tried to stay.", "She let him stay."
            return Category.OBJECT_INFINITIVE if clause.objects else Category.INFINITIVE
        case Complement.PREDICATIVE:  # "He seemed tired.", "It made him tired."
            return Category.PREDICATIVE
        case Complement.NONE:
            return _without_complement(clause)
    # "She told him that it rained.", "She asked why it rained.", "It kept raining."
    return Category.OTHER


def _without_complement(clause: Clause | Use) -> Category:
    if clause.objects > 1:  # "She sold him the farm."
        return Category.DOUBLE_OBJECT
    if clause.objects:  # "She sold the farm to him.", "She sold the farm."
        return Category.PREPOSITIONAL_DATIVE if clause.to_phrase else Category.DIRECT_OBJECT
    # "a hard farm to sell" only seems intransitive, unlike "She slept in the barn."
    return Category.OTHER if clause.gapped else Category.INTRANSITIVE
