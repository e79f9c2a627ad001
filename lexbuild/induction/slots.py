"""The slots model: senses, then roles, then fillers, each fitted by EM."""

from dataclasses import dataclass

import numpy as np

from lexbuild.arrays import Flags, Floats, Ints, Numbering, sums
from lexbuild.clauses.clause import Place
from lexbuild.clauses.table import ClauseTable, Vocabulary
from lexbuild.induction.collocations import Collocations
from lexbuild.induction.fillers import Fillers, fit_fillers
from lexbuild.induction.roles import Roles, choose_arguments, fit_roles
from lexbuild.induction.senses import Senses, fit_senses
from lexbuild.induction.shards import Shards
from lexbuild.induction.types import TypeSystem


@dataclass(frozen=True)
class Reading:
    """How the model reads each dependent of a shard."""

    collocation: Ints
    argument: Flags
    adjunct: Flags


@dataclass(frozen=True)
class RoleReader:
    vocabulary: Vocabulary
    collocations: Collocations
    roles: Roles
    most: int

    def read(self, shard: ClauseTable) -> Reading:
        dependents, collocation = shard.dependents, self.collocations.of(shard)
        slot, place = dependents["slot"], dependents["place"]
        adverb = (slot == self.vocabulary.slots.get("advmod", -1)).astype(np.intp)
        roles, bare = self.roles, shard.bare(self.vocabulary)[dependents["clause"]]
        odds = roles.rate[self.collocations.verb_slot[collocation], bare]
        odds *= roles.slot_odds[slot, bare] * roles.place_odds[adverb, place]
        odds *= roles.collocation_odds[collocation]
        odds[place == Place.CORE] = np.inf
        argument = choose_arguments(dependents["clause"], slot, odds, self.most)
        return Reading(collocation, argument, ~argument & (place != Place.DISPUTED))


@dataclass(frozen=True)
class Counts:
    """For each collocation."""

    arguments: Floats
    adjuncts: Floats
    transitive: Floats
    intransitive: Floats


@dataclass(frozen=True)
class SlotsModel:
    collocations: Collocations
    senses: Senses
    reader: RoleReader
    counts: Counts
    fillers: Fillers
    filler_names: list[str]
    filler: Ints
    """What each collocation is called as an argument."""


def fit_slots(shards: Shards, types: TypeSystem, most: int = 4, support: int = 3) -> SlotsModel:
    vocabulary = shards.vocabulary
    collocations = Collocations.count_in(shards)
    senses = fit_senses(collocations, vocabulary, types)
    roles = fit_roles(shards, collocations, senses)
    reader = RoleReader(vocabulary, collocations, roles, most)
    counts = _count(shards, reader)
    fillers = fit_fillers(collocations, senses, vocabulary, counts.arguments, support)

    names = Numbering[str]()
    filler = names.of(senses.types)[fillers.type]
    words = list(vocabulary.words)
    lexical = collocations.word[fillers.lexical].tolist()
    filler[fillers.lexical] = names.of(words[word].lemma for word in lexical)
    return SlotsModel(collocations, senses, reader, counts, fillers, list(names), filler)


def _count(shards: Shards, reader: RoleReader) -> Counts:
    surfaces = shards.vocabulary.surfaces
    active = np.array([not surface.passive for surface in surfaces])
    simple = np.array([not (surface.gapped or surface.complement) for surface in surfaces])
    counts = np.zeros((4, len(reader.collocations)))
    for shard in shards:
        reading, clause = reader.read(shard), shard.dependents["clause"]
        surface = shard.clauses["surface"][clause]
        is_object = shard.dependents["slot"] == shards.vocabulary.slots.get("obj", -1)
        has_object = sums(clause, is_object)[clause] > 0
        in_active = reading.argument & active[surface]
        transitive, intransitive = in_active & has_object, in_active & ~has_object & simple[surface]
        for row, flags in enumerate((reading.argument, reading.adjunct, transitive, intransitive)):
            counts[row] += np.bincount(reading.collocation[flags], minlength=counts.shape[1])
    return Counts(*counts)
