"""Write the fitted models into a draft."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexbuild.arrays import Flags, Ints, groups, sums
from lexbuild.clauses.clause import Place
from lexbuild.clauses.table import Vocabulary
from lexbuild.induction.flat import LEAST_PROBABILITY, FlatModel
from lexbuild.induction.notation import write_structure
from lexbuild.induction.slots import SlotsModel
from lexbuild.induction.structures import Structure, StructureCounter
from lexbuild.store.draft import Draft

_LEAST_SHARE = 0.01


def row_ids(kept: Flags) -> Ints:
    """Ids from 1 for the rows that are kept, and 0 for the rest."""
    return np.where(kept, np.cumsum(kept), 0)


def _names(names: Sequence[str], numbers: Ints) -> list[str]:
    return list(map(names.__getitem__, numbers.tolist()))


@dataclass(frozen=True)
class ModelWriter:
    """Each `write` method that returns ids gives 0 for what was not written."""

    draft: Draft
    vocabulary: Vocabulary
    model: SlotsModel
    verb_ids: Ints

    def write_words(self) -> None:
        c, senses = self.model.collocations, self.model.senses
        words = list(self.vocabulary.words)
        counts = sums(c.word, c.count, len(words))
        self.draft.insert(
            "types", name=senses.types, count=sums(senses.type, c.count, len(senses.types))
        )
        self.draft.insert(
            "words",
            id=range(1, len(words) + 1),
            lemma=[word.lemma for word in words],
            kind=[word.kind for word in words],
            count=counts,
        )
        kept = senses.word_share >= _LEAST_SHARE
        self.draft.insert(
            "word_types",
            word_id=senses.word[kept] + 1,
            type=_names(senses.types, senses.word_type[kept]),
            share=senses.word_share[kept].round(3),
        )

    def write_slots(self) -> Ints:
        """Returns the id of each collocation."""
        model, slots = self.model, list(self.vocabulary.slots)
        c, counts, types = model.collocations, model.counts, model.senses.types
        seen = counts.arguments + counts.adjuncts
        kept = (seen > 0) & (self.verb_ids[c.verb] > 0)
        pair, first = groups(c.verb_slot)
        slot_ids = row_ids(self.verb_ids[c.verb[first]] > 0)
        first = first[slot_ids > 0]
        self.draft.insert(
            "slots",
            id=slot_ids[pair[first]],
            verb_id=self.verb_ids[c.verb[first]],
            name=_names(slots, c.slot[first]),
            arguments=sums(pair, counts.arguments)[pair[first]],
            adjuncts=sums(pair, counts.adjuncts)[pair[first]],
            rate=model.reader.roles.rate[pair[first], 0],
            bare_rate=model.reader.roles.rate[pair[first], 1],
        )

        group, first = groups(pair[kept], model.senses.type[kept])
        first = np.flatnonzero(kept)[first]
        self.draft.insert(
            "slot_types",
            slot_id=slot_ids[pair[first]],
            type=_names(types, model.senses.type[first]),
            filler=_names(types, model.fillers.type[first]),
            arguments=sums(group, counts.arguments[kept]),
            adjuncts=sums(group, counts.adjuncts[kept]),
        )

        group, first = groups(c.slot, model.senses.type)
        self.draft.insert(
            "slot_background",
            slot=_names(slots, c.slot[first]),
            type=_names(types, model.senses.type[first]),
            arguments=sums(group, counts.arguments),
            adjuncts=sums(group, counts.adjuncts),
        )

        either = sums(pair, seen)[pair] + sums(c.word, c.count)[c.word]
        ids = row_ids(kept)
        self.draft.insert(
            "collocations",
            id=ids[kept],
            slot_id=slot_ids[pair[kept]],
            word_id=c.word[kept] + 1,
            type=_names(types, model.senses.type[kept]),
            filler=_names(model.filler_names, model.filler[kept]),
            arguments=counts.arguments[kept].astype(np.int64),
            adjuncts=counts.adjuncts[kept].astype(np.int64),
            transitive=counts.transitive[kept].astype(np.int64),
            intransitive=counts.intransitive[kept].astype(np.int64),
            log_dice=(14 + np.log2(2 * seen[kept] / either[kept])).round(2),
        )
        return ids

    def write_odds(self) -> None:
        roles, slots = self.model.reader.roles, list(self.vocabulary.slots)
        self.draft.insert(
            "slot_odds",
            slot=[slot for slot in slots for _ in (0, 1)],
            bare=[0, 1] * len(slots),
            usual_rate=roles.usual_rate.ravel(),
            odds=roles.slot_odds.ravel(),
        )
        optional = roles.usual_rate[roles.cue_slot].any(axis=1)
        self.draft.insert(
            "cue_odds",
            slot=_names(slots, roles.cue_slot[optional]),
            cue=_names(roles.cue, np.flatnonzero(optional)),
            odds=roles.cue_odds[optional],
        )
        self.draft.insert_rows(
            "place_odds",
            ["adverb", "place", "odds"],
            (
                (adverb, place.name.lower(), float(roles.place_odds[adverb, place]))
                for adverb in (0, 1)
                for place in Place
                if place is not Place.CORE
            ),
        )

    def write_patterns(self, counter: StructureCounter) -> Ints:
        """Returns the id of each pattern."""
        verb_ids = self.verb_ids[[pattern.verb for pattern in counter.patterns]]
        kept = verb_ids > 0
        self.draft.insert(
            "patterns",
            id=row_ids(kept)[kept],
            verb_id=verb_ids[kept],
            slots=_names([pattern.slots for pattern in counter.patterns], np.flatnonzero(kept)),
            count=counter.pattern_counts[kept],
            noise=np.array(counter.noise)[kept],
        )
        return row_ids(kept)

    def write_structures(self, structures: Sequence[Structure], patterns: Ints) -> dict[int, int]:
        """Returns the id of each structure, by its key."""
        verbs = list(self.vocabulary.verbs)
        kept = [structure for structure in structures if self.verb_ids[structure.verb]]
        kept.sort(
            key=lambda s: (s.verb, s.redundant, -round(s.probability, 12), -s.support, s.arguments)
        )
        ranks: Counter[int] = Counter()
        rows = []
        for number, s in enumerate(kept, 1):
            ranks[s.verb] += 1
            text = write_structure(verbs[s.verb], s.arguments)
            pattern = None if s.pattern is None else int(patterns[s.pattern])
            verb = int(self.verb_ids[s.verb])
            figures = s.probability, s.support, s.redundant
            rows.append((number, verb, ranks[s.verb], text, pattern, *figures))
        columns = ["id", "verb_id", "rank", "structure", "pattern_id", "probability", "support"]
        self.draft.insert_rows("structures", [*columns, "redundant"], rows)
        self.draft.insert_rows(
            "structure_arguments",
            ["structure_id", "position", "slot", "filler"],
            (
                (number, position, *argument)
                for number, structure in enumerate(kept, 1)
                for position, argument in enumerate(structure.arguments, 1)
            ),
        )
        return {structure.key: number for number, structure in enumerate(kept, 1)}

    def write_flat(self, flat: FlatModel) -> None:
        ids = dict(zip(self.vocabulary.verbs, self.verb_ids.tolist(), strict=True))
        p = flat.parameters
        # The floor is on the share of the verb, so that a rare verb keeps its events.
        totals = sums(verb := self.vocabulary.verbs.of(e.verb for e in flat.events), p.event)[verb]
        self.draft.insert_rows(
            "flat_events",
            ["verb_id", "fillers", "probability"],
            (
                (ids[event.verb], "\t".join(event.fillers), share)
                for event, share in zip(flat.events, (p.event / totals).tolist(), strict=True)
                if ids[event.verb] and share >= LEAST_PROBABILITY
            ),
        )
        self.draft.insert_rows(
            "flat_lengths",
            ["verb_id", "extra_words", "probability"],
            (
                (ids[length.verb], length.extra_words, share)
                for length, share in zip(flat.lengths, p.phi.tolist(), strict=True)
                if ids[length.verb]
            ),
        )
        self.draft.insert("flat_words", word=flat.symbols, probability=p.ew)
