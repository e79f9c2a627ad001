"""From the clauses on disk to all of a draft's model, on the workers."""

import pickle
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from lexbuild.arrays import Ints
from lexbuild.build import entries
from lexbuild.build.classify import Classified, Training, write_classes
from lexbuild.build.models import Model, Notes
from lexbuild.build.partitions import Partitions
from lexbuild.build.progress import Progress
from lexbuild.build.recipe import Recipe
from lexbuild.build.workers import Workers
from lexbuild.classes import wordlists
from lexbuild.classes.counting import relatives
from lexbuild.classes.features import Feature, define, define_from_ud
from lexbuild.classes.similarity import MOST_VERBS, Neighbour, find_neighbours
from lexbuild.classes.table import FeatureTable, SenseKin, mutual
from lexbuild.clauses.table import Clauses
from lexbuild.errors import InputError
from lexbuild.induction.fitting import fit_background
from lexbuild.induction.nouns import induce_types
from lexbuild.language import Language
from lexbuild.languages import language_of
from lexbuild.model.types import TypeSystem
from lexbuild.store import background as stored_background
from lexbuild.store import classes, provenance, relations, vocabulary
from lexbuild.store.draft import Draft, Part

SAMPLE = 250_000
"""The most clauses that the background is fitted to."""

_PARTITIONS_A_WORKER = 8


@dataclass(frozen=True)
class _Shared:
    """What is fitted to all verbs at once."""

    background: bytes
    rows: bytes
    model: Model
    features: tuple[Feature, ...]


def fit_and_write(
    draft: Draft,
    partitions: Partitions,
    model: Model,
    notes: Mapping[str, Notes],
    recipe: Recipe,
    workers: Workers,
    progress: Progress,
) -> None:
    progress.stage("Inducing structures")
    known = partitions.vocabulary
    language, counts = language_of(model.language), partitions.word_counts
    system = TypeSystem(language, recipe.types)
    if not language.has_dictionary:
        (system,) = workers.map(partial(induce_types, system), [partitions.sample(SAMPLE)])
    fit = partial(_fit_shared, model, list(notes.values()), system, int(counts.sum()))
    (shared,) = workers.map(fit, [partitions.sample(SAMPLE)])
    vocabulary.write(
        draft, zip(known.words, counts.tolist(), strict=True), known.slots, system.names
    )
    draft.merge(shared.rows)

    split = partitions.split(_PARTITIONS_A_WORKER * workers.count)
    jobs = _jobs(split, partitions, shared, notes, recipe.options.verbs)
    lemmas: list[str] = []
    features, contexts, senses = list[Ints](), dict[str, Ints](), dict[str, list[SenseKin]]()
    for done in workers.map(entries.run, jobs):
        draft.merge(done.rows)
        lemmas += done.verbs
        features.append(done.features)
        contexts |= done.contexts
        senses |= done.senses
    if not lemmas:
        raise InputError(f"The corpus uses none of these verbs: {', '.join(recipe.options.verbs)}.")
    shared.model.write(draft)
    vocabulary.count_slots(draft)

    progress.stage("Classifying")
    table = FeatureTable(tuple(lemmas), shared.features, np.concatenate(features))
    compared = sorted(contexts, key=lambda verb: (-table["uses"][table.rows[verb]], verb))[
        :MOST_VERBS
    ]
    seen = [contexts[verb] for verb in compared]
    (neighbours,) = workers.map(partial(_compare, table.of(compared)), [seen])
    relations.write_similar(draft, neighbours)
    kin = mutual((each.verb, each.similar, each.similarity) for each in neighbours)
    table = replace(table, kin=kin, senses=senses)
    (classified,) = workers.map(partial(_classify, recipe.training, language), [table])
    if classified:
        write_classes(draft, classified)


def _fit_shared(
    model: Model, notes: Sequence[Notes], system: TypeSystem, dependents: int, sample: Clauses
) -> _Shared:
    fitted, own_traces = model.fit(notes)
    background, traces = fit_background(sample, system, dependents, model.most_arguments)
    part, has_own = Part(), system.language.has_classes
    features = (
        define(wordlists.OBLIQUES, any(sample.senses)) if has_own else define_from_ud(background)
    )
    stored_background.write(part, background)
    classes.write_features(part, features)
    for stage, trace in (traces | own_traces).items():
        provenance.write_training(part, stage, trace.objective, trace.converged)
    return _Shared(pickle.dumps(background), part.packed(), fitted, features)


def _jobs(
    split: Iterator[Clauses],
    partitions: Partitions,
    shared: _Shared,
    notes: Mapping[str, Notes],
    asked: Sequence[str],
) -> Iterator[entries.Job]:
    first_id, numbers = 1, partitions.vocabulary.words
    names = [feature.name for feature in shared.features]
    for clauses in split:
        related = {word for verb in clauses.verbs for word, _ in relatives(verb)}
        counts = {w: int(partitions.word_counts[numbers[w]]) for w in related if w in numbers}
        own = {key: note for verb in clauses.verbs for key, note in notes.get(verb, {}).items()}
        model = shared.model.of_verbs(clauses.verbs)
        yield entries.Job(clauses, first_id, shared.background, model, own, asked, names, counts)
        first_id += len(clauses.table.clauses)


def _classify(training: Training, language: Language, table: FeatureTable) -> Classified | None:
    try:
        return training.run(table) if language.has_classes or training.labels else None
    except InputError as error:
        raise InputError(
            f"{error}\nTo build without the saved classes, give --reset labels,method."
        ) from error


def _compare(table: FeatureTable, contexts: Sequence[Ints]) -> list[Neighbour]:
    return list(find_neighbours(table, contexts))
