"""What a worker does with a partition: fit each verb, list it, and turn it into rows."""

import pickle
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from lexbuild.arrays import Ints
from lexbuild.build.models import Model, Notes
from lexbuild.classes.alternations import find_alternations
from lexbuild.classes.counting import count_features
from lexbuild.classes.learners import LEAST_USES
from lexbuild.classes.pairs import choose_pair
from lexbuild.classes.profile import Profile
from lexbuild.classes.similarity import contexts
from lexbuild.clauses.clause import Word
from lexbuild.clauses.table import Clauses
from lexbuild.english.lemmas import is_verb
from lexbuild.induction.fitting import fit_verbs
from lexbuild.induction.listing import misparsed
from lexbuild.induction.usage import Usage, read_verbs
from lexbuild.model.background import Background
from lexbuild.model.frames import Use
from lexbuild.store import classes, evidence, relations, slots, structures, verbs
from lexbuild.store.draft import Part
from lexbuild.store.relations import VariantRow
from lexbuild.store.verbs import Verb
from lexbuild.store.vocabulary import Ids

# A word that no dictionary lists is believed once it has been used this often, in two forms.
_BELIEVED_FROM = 5


@dataclass(frozen=True)
class Job:
    clauses: Clauses
    first_id: int
    """A verb's rows of any table are numbered from its first clause's id, so no two verbs clash."""
    background: bytes
    """Pickled once, not for each job."""
    model: Model
    notes: Mapping[str, Notes]
    features: Sequence[str]
    relatives: Mapping[Word, int]
    """How often the corpus has each word that is related to one of the verbs."""


@dataclass(frozen=True)
class Entries:
    rows: bytes
    verbs: Sequence[str]
    features: Ints
    """A row for each verb."""
    contexts: Mapping[str, Ints]
    """Of the verbs that are common enough to compare."""


def run(job: Job) -> Entries:
    clauses, background = job.clauses.by_verb(), _unpickled(job.background)
    writer, features, seen = _Writer(job, clauses, background), [], {}
    models = fit_verbs(clauses, background, job.model.support)
    for number, usage in zip(
        clauses.verb_numbers.tolist(), read_verbs(clauses, models), strict=True
    ):
        verb, counts = (
            Verb(number + 1, usage.verb, usage.model.count),
            count_features(usage, job.relatives),
        )
        features.append([counts.get(name, 0) for name in job.features])
        classes.write_counts(writer.part, verb, features[-1])
        if writer.headword(verb, usage) and verb.count >= LEAST_USES:
            seen[verb.lemma] = contexts(usage)
            if job.model.language == "en":
                writer.alternations(verb, Profile(usage, counts))
        writer.entry(verb, usage)
    return Entries(writer.part.packed(), clauses.verbs, np.array(features, np.int32), seen)


@lru_cache(maxsize=1)
def _unpickled(background: bytes) -> Background:
    found: Background = pickle.loads(background)
    return found


class _Writer:
    def __init__(self, job: Job, clauses: Clauses, background: Background) -> None:
        self.part = Part()
        self._job, self._first_id = job, job.first_id
        self._word_counts = dict(zip(clauses.words, clauses.word_counts.tolist(), strict=True))
        self._ids = Ids(
            dict(zip(clauses.words, (clauses.word_numbers + 1).tolist(), strict=True)),
            {slot: number for number, slot in enumerate(clauses.slots, 1)},
            {name: number for number, name in enumerate(background.system.names, 1)},
        )

    def headword(self, verb: Verb, usage: Usage) -> bool:
        """Returns whether it is believed to be a verb."""
        forms, base = Counter([reading.form for reading in usage.readings]), verb.lemma.split()[0]
        listed = is_verb(base) if self._job.model.language == "en" else base.isalpha()
        believed = listed or (verb.count >= _BELIEVED_FROM and len(forms) > 1)
        verbs.write(self.part, verb, not believed, forms)
        return believed

    def alternations(self, verb: Verb, profile: Profile) -> None:
        for number, found in enumerate(find_alternations(profile), self._first_id):
            pair = choose_pair(profile.usage, found) or (None, None)
            variants = (
                VariantRow(v.slots, v.count, None if at is None else self._first_id + at)
                for v, at in zip((found.first, found.second), pair, strict=True)
            )
            relations.write_alternation(self.part, verb, number, found.name, *variants)

    def entry(self, verb: Verb, usage: Usage) -> None:
        """This comes last, and moves on to the next verb's ids."""
        first, ids = self._first_id, self._ids
        fillings = usage.log_dice(self._word_counts)
        slots.write(self.part, verb, ids, usage.model.slots, usage.types, fillings)
        by_pattern: dict[str, dict[Use, int]] = defaultdict(dict)
        for use, count in usage.uses.items():
            by_pattern[use.slots][use] = count
        noise = {pattern for pattern, uses in by_pattern.items() if misparsed(usage.model, uses)}
        listing = self._job.model.list(usage, self._job.notes.get(verb.lemma, {}))
        structures.write(self.part, verb, first, usage.uses, noise, listing.structures)

        use_ids = {use: number for number, use in enumerate(usage.uses, first)}
        shown = (None if index is None else first + index for index in listing.shown)
        rows = zip(usage.readings, usage.awkwardness, shown, strict=True)
        clauses = [
            (verb.id, cost, number, r.sentence, r.start, r.length, use_ids[r.use], structure)
            for number, (r, cost, structure) in enumerate(rows, first)
        ]
        slot_ids, word_ids = ids.slots, ids.words
        dependents = [
            (number, start, slot_ids[f.slot], word_ids[f.word], length, int(role.argument))
            for number, reading in enumerate(usage.readings, first)
            for role in reading.roles
            for f, (start, length) in [(role.filling, reading.spans[role.number])]
        ]
        evidence.write_clauses(self.part, sorted(clauses), dependents)
        self._first_id += verb.count
