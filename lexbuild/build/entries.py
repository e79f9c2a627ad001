"""What a worker does with a partition: fit and label its verbs, list them, and make their rows."""

import pickle
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from lexbuild.arrays import Flags, Ints, flags, groups, rows
from lexbuild.build.models import Model, Notes
from lexbuild.classes.alternations import find_alternations
from lexbuild.classes.counting import count_features
from lexbuild.classes.learners import LEAST_USES
from lexbuild.classes.profile import Profile
from lexbuild.classes.similarity import contexts
from lexbuild.classes.table import SenseKin
from lexbuild.clauses.clause import Word
from lexbuild.clauses.table import Clauses
from lexbuild.induction.fitting import fit_verbs
from lexbuild.induction.headwords import merged
from lexbuild.induction.senses import induce_senses
from lexbuild.language import Language
from lexbuild.model.background import Background
from lexbuild.model.frame_model import FrameModel
from lexbuild.model.labelled import Labelled
from lexbuild.model.verb import VerbModel
from lexbuild.store import labelled, senses, summaries, verbs
from lexbuild.store.draft import Part
from lexbuild.store.summaries import Ids
from lexbuild.store.verbs import Verb
from lexbuild.summary.counts import Counts
from lexbuild.summary.examples import rate_examples
from lexbuild.summary.expressions import list_expressions
from lexbuild.summary.figures import summarise
from lexbuild.summary.listing import Listing
from lexbuild.summary.patterns import Standing, weigh_patterns
from lexbuild.summary.phrases import describe
from lexbuild.summary.structures import list_by_sense

# A word that no dictionary lists is believed once it has been used this often, in two forms.
_BELIEVED_FROM = 5


@dataclass(frozen=True)
class Job:
    clauses: Clauses
    first_id: int
    """That of its first clause."""
    background: bytes
    """It is pickled once, not for each job."""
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
    features: Ints
    """A row for each verb."""
    contexts: Mapping[str, Ints]
    """Of the verbs that are common enough to compare."""
    senses: Mapping[str, list[SenseKin]]


def run(job: Job) -> Entries:
    background, part = _unpickled(job.background), Part()
    language = background.system.language
    clauses, aliases = merged(job.clauses, language)
    asked = {language.spelling(aliases.get(verb, verb)) for verb in job.asked}
    wanted = flags(lambda verb: not asked or language.spelling(verb) in asked, clauses.verbs)
    if not wanted.any():
        return Entries(part.packed(), [], np.zeros((0, len(job.features)), np.int32), {}, {})
    clause_ids = job.first_id + np.flatnonzero(wanted[clauses.table.clauses["verb"]])
    clauses = clauses.only(wanted)

    table, slots = fit_verbs(clauses, background)
    table.clauses["id"] = clause_ids
    sense_models = induce_senses(table, job.model.support)

    counts = Counts(table, background.dependents)
    models = [
        VerbModel(FrameModel(background, uses, {}), own)
        for uses, own in zip(counts.uses_of, slots, strict=True)
    ]
    features = count_features(counts, job.features, language, job.relatives)
    ids = Ids(
        clauses.verb_numbers + 1,
        np.arange(len(table.slots)) + 1,
        clauses.word_numbers + 1,
        {name: number for number, name in enumerate(background.system.names, 1)},
        clause_ids[table.sizes.cumsum() - table.sizes],
    )
    believed = _write_verbs(part, table, ids, aliases, language)
    compared = np.flatnonzero(believed & (table.sizes >= LEAST_USES)).tolist()

    listing = _list(job, counts, models, background)
    for verb in compared if language.has_classes else ():
        listing.alternations += find_alternations(Profile(table, verb, models[verb].frames))
    summary = summarise(counts, listing)

    summaries.write(part, summary, ids)
    summaries.write_slot_models(part, summary, ids, slots)
    labelled.write(part, summary, ids)
    labelled.write_vectors(part, table, ids)
    row, feature = np.nonzero(features)
    part.insert("feature_counts", rows(ids.verbs[row], feature + 1, features[row, feature]))
    kin = {}
    for number, model in enumerate(sense_models):
        if model.sizes:
            entry = Verb(int(ids.verbs[number]), table.verbs[number], int(table.sizes[number]))
            senses.write_model(part, entry, model)
            sizes = np.bincount(table.clauses["sense"][table.clauses_of[number]])[1:]
            kin[entry.lemma] = list(map(SenseKin.of, (sizes / entry.count).tolist(), model.keys))
    seen = contexts(counts)
    return Entries(
        part.packed(), table.verbs, features, {table.verbs[n]: seen[n] for n in compared}, kin
    )


@lru_cache(maxsize=1)
def _unpickled(shared: bytes) -> Background:
    background: Background = pickle.loads(shared)
    return background


def _list(job: Job, counts: Counts, models: Sequence[VerbModel], background: Background) -> Listing:
    """Choose the structures and the expressions, and label the clauses with them."""
    support = job.model.support
    standings = weigh_patterns(counts, [model.frames for model in models], support)
    listing = Listing([{p for p in own if own[p] is Standing.MISPARSED} for own in standings])
    job.model.list(counts, standings, listing, job.notes)
    list_expressions(counts, models, listing, support)
    list_by_sense(counts, standings, listing, support)
    describe(counts, listing)
    rate_examples(counts, background)
    return listing


def _write_verbs(
    part: Part, table: Labelled, ids: Ids, aliases: Mapping[str, str], language: Language
) -> Flags:
    """With their forms and aliases. Returns whether each is believed to be a verb."""
    row, first = groups(table.clauses["verb"], table.clauses["form"])
    verb, form = table.clauses["verb"][first], table.clauses["form"][first]
    forms = np.array(table.forms, object)[form]
    part.insert("verb_forms", rows(forms, ids.verbs[verb], np.bincount(row)))
    bases = [language.plain(lemma).split()[0] for lemma in table.verbs]
    believed = flags(language.is_verb, bases)
    believed |= (table.sizes >= _BELIEVED_FROM) & (np.bincount(verb) > 1)
    if language.fixed_order:  # Parsers take many a preposition for a particle.
        believed &= flags(lambda lemma: " " not in lemma, table.verbs) | (table.sizes > 2)
    by_lemma = dict(zip(table.verbs, ids.verbs.tolist(), strict=True))
    columns = by_lemma.values(), by_lemma, bases, table.sizes.tolist(), (~believed).tolist()
    part.insert("verbs", zip(*columns, strict=True))
    verbs.write_aliases(part, ((a, by_lemma[v]) for a, v in aliases.items() if v in by_lemma))
    return believed
