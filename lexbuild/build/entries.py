"""What a worker does with a partition: fit each verb, list it, and turn it into rows."""

import pickle
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import Any
from unicodedata import category

import numpy as np

from lexbuild.arrays import Ints
from lexbuild.build.models import Model, Notes
from lexbuild.classes.alternations import find_alternations
from lexbuild.classes.counting import count_features
from lexbuild.classes.learners import LEAST_USES
from lexbuild.classes.pairs import choose_pair
from lexbuild.classes.profile import Profile
from lexbuild.classes.similarity import contexts
from lexbuild.classes.table import SenseKin
from lexbuild.clauses.clause import Word
from lexbuild.clauses.languages import language_of
from lexbuild.clauses.table import Clauses
from lexbuild.english.lemmas import is_verb
from lexbuild.english.spellings import one_spelling
from lexbuild.induction.examples import awkwardness
from lexbuild.induction.expressions import list_expressions
from lexbuild.induction.fitting import fit_verbs
from lexbuild.induction.headwords import merged
from lexbuild.induction.patterns import Standing, weigh_patterns
from lexbuild.induction.sense_entries import list_senses
from lexbuild.induction.usage import Usage, read_verbs
from lexbuild.model.background import Background
from lexbuild.model.senses import ClueFinder
from lexbuild.store import classes, evidence, relations, senses, slots, structures, verbs
from lexbuild.store.draft import Part
from lexbuild.store.relations import VariantRow
from lexbuild.store.senses import SenseRow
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
    space: bytes
    """These two are pickled once, not for each job."""
    model: Model
    notes: Notes
    asked: Sequence[str]
    """The verbs that get entries; all, if there are none."""
    features: Sequence[str]
    relatives: Mapping[Word, int]
    """How often the corpus has each word that is related to one of the verbs."""


@dataclass(frozen=True)
class Entries:
    rows: bytes
    verbs: Sequence[str]
    features: Sequence[Ints]
    """A row for each verb."""
    contexts: Mapping[str, Ints]
    """Of the verbs that are common enough to compare."""
    senses: Mapping[str, list[SenseKin]]


def run(job: Job) -> Entries:
    background, english = _unpickled(job.background), job.model.language == "en"
    clauses, aliases = merged(job.clauses, english)
    ids = dict(zip(clauses.verbs, (clauses.verb_numbers + 1).tolist(), strict=True))
    asked = {one_spelling(aliases.get(verb, verb)) for verb in job.asked}
    writer, features, seen = _Writer(job, clauses, background), {}, {}
    for usage in read_verbs(clauses, fit_verbs(clauses, background)):
        verb = Verb(ids[usage.verb], usage.verb, usage.model.count)
        if not asked or one_spelling(verb.lemma) in asked:
            counts = count_features(usage, job.relatives)
            features[verb.lemma] = row = [counts.get(name, 0) for name in job.features]
            classes.write_counts(writer.part, verb, row)
            costs = awkwardness(usage)
            if writer.headword(verb, usage) and verb.count >= LEAST_USES:
                seen[verb.lemma] = contexts(usage)
                if english:
                    writer.alternations(verb, Profile(usage, counts), costs)
            writer.entry(verb, usage, costs)
    verbs.write_aliases(
        writer.part, ((a, ids[verb]) for a, verb in aliases.items() if verb in features)
    )
    rows = list(np.array(list(features.values()), np.int32))
    return Entries(writer.part.packed(), list(features), rows, seen, writer.senses)


@lru_cache(maxsize=2)
def _unpickled(shared: bytes) -> Any:
    return pickle.loads(shared)


def _is_spelt_out(word: str) -> bool:
    """In letters and their marks, with whatever joins them."""
    return all(category(c)[0] in "LM" or c in "-'\u200c\u200d" for c in word)


class _Writer:
    def __init__(self, job: Job, clauses: Clauses, background: Background) -> None:
        self.part, self.senses = Part(), dict[str, list[SenseKin]]()
        self._job, self._first_id = job, job.first_id
        self._finder, self._space = ClueFinder(background.system), _unpickled(job.space)
        self._ids = Ids(
            dict(zip(clauses.words, (clauses.word_numbers + 1).tolist(), strict=True)),
            {slot: number for number, slot in enumerate(clauses.slots, 1)},
            {name: number for number, name in enumerate(background.system.names, 1)},
        )

    def headword(self, verb: Verb, usage: Usage) -> bool:
        """Returns whether it is believed to be a verb."""
        forms, language = Counter([r.form for r in usage.readings]), self._job.model.language
        base = language_of(language).plain(verb.lemma).split()[0]
        listed = is_verb(base) if language == "en" else _is_spelt_out(base)
        believed = listed or (verb.count >= _BELIEVED_FROM and len(forms) > 1)
        verbs.write(self.part, verb, base, not believed, forms)
        return believed

    def alternations(self, verb: Verb, profile: Profile, costs: Sequence[int]) -> None:
        for number, found in enumerate(find_alternations(profile), self._first_id):
            pair = choose_pair(profile.usage, costs, found) or (None, None)
            variants = (
                VariantRow(v.slots, v.count, None if at is None else self._first_id + at)
                for v, at in zip((found.first, found.second), pair, strict=True)
            )
            relations.write_alternation(self.part, verb, number, found.name, *variants)

    def entry(self, verb: Verb, usage: Usage, costs: Sequence[int]) -> None:
        """This comes last, and moves on to the next verb's ids."""
        first, ids, model = self._first_id, self._ids, self._job.model
        patterns = weigh_patterns(usage, model.support)
        noise = {slots for slots, p in patterns.items() if p.standing is Standing.MISPARSED}
        real = {slot for pattern in patterns.keys() - noise for slot in pattern.split()}
        listed, shown = model.list(usage, patterns, self._job.notes)
        expressions, fixed = list_expressions(usage, real, model.support)
        divided = list_senses(usage, patterns, costs, model.support, self._finder, self._space)
        rows = [
            SenseRow(len(s.clauses), s.words, first + s.example, s.substitutes)
            for s in divided.senses
        ]
        senses.write(self.part, verb, divided.model, rows)
        if rows:
            self.senses[verb.lemma] = [
                SenseKin(r.clauses / verb.count, dict(r.similar)) for r in rows
            ]
        of_senses = [sense.structures for sense in divided.senses]
        structures.write(self.part, verb, first, usage.uses, noise, listed, expressions, of_senses)
        named = {argument for each in (*listed, *expressions) for argument in each.arguments}
        slots.write(self.part, verb, ids, usage.model.slots, usage.types, usage.log_dice(), named)

        use_ids = {use: number for number, use in enumerate(usage.uses, first)}
        structure_ids: dict[int | None, int] = dict(zip(range(len(listed)), count(3 * first)))
        expression_ids: dict[int | None, int] = dict(
            zip(range(len(expressions)), count(3 * first + len(listed)))
        )
        clauses = (
            (
                *(verb.id, costs[at], first + at, r.sentence, r.start, r.length, use_ids[r.use]),
                *(structure_ids.get(shown[at]), expression_ids.get(fixed[at])),
                *(*divided.shown[at], r.document),
            )
            for at in sorted(range(verb.count), key=costs.__getitem__)
            for r in [usage.readings[at]]
        )
        evidence.write_clauses(self.part, clauses, self._dependents(usage))
        self._first_id += verb.count

    def _dependents(self, usage: Usage) -> Iterator[tuple[int, ...]]:
        ids = self._ids
        named = {
            f: (ids.slots[f.slot], ids.words[f.word], ids.types[f.type]) for f in usage.fillings
        }
        for number, reading in enumerate(usage.readings, self._first_id):
            for role in reading.roles:
                (slot, word, type), (start, length, _) = (
                    named[role.filling],
                    reading.spans[role.number],
                )
                yield number, start, slot, word, length, int(role.argument), type
