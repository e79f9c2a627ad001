"""Classify the verbs of a draft, or of a finished lexicon."""

from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from threadpoolctl import threadpool_limits

from lexbuild.classes import published
from lexbuild.classes.alternations import find_alternations
from lexbuild.classes.classifier import Outcome, classify
from lexbuild.classes.counting import FeatureTable, count_features, stored_features
from lexbuild.classes.labels import built_in_labels, read_labels, reference_counts
from lexbuild.classes.method import Method
from lexbuild.classes.pairs import choose_pair
from lexbuild.classes.similarity import find_neighbours
from lexbuild.corpus.decoding import printable
from lexbuild.errors import InputError, LexiconError
from lexbuild.store import classes, provenance, verbs, write_classes
from lexbuild.store.classes import Classifier, Member
from lexbuild.store.connection import Store
from lexbuild.store.draft import Draft, drafting
from lexbuild.store.replacement import refuse_foreign, with_added_columns


@dataclass(frozen=True)
class Labels:
    classes: Mapping[str, str]
    """By verb."""
    name: str | None = None
    """Of the user's file; None for built-in labels."""


@dataclass(frozen=True)
class Classified:
    classifier: Classifier
    labels: Labels
    outcome: Outcome
    members: tuple[Member, ...]
    """Each verb with its answer, commonest first. Probable tagging errors are left out."""


def add_classes(draft: Draft) -> None:
    """Called last, once everything else is written and indexed."""
    store = Store(draft.connection, Path("the new lexicon"))
    table = count_features(store)
    write_classes.write_features(draft, table)
    with threadpool_limits(1):
        if neighbours := find_neighbours(store, table):
            draft.insert("similarities", **vars(neighbours))
    if provenance.build(store).language == "en":
        _write(draft, _classify(store, table, Labels(built_in_labels()), Method.DEFAULT, False))
        found = list(find_alternations(store, table))
        write_classes.write_alternations(draft, found, (choose_pair(store, a) for a in found))


def reclassify(
    db: str | Path = "lexicon.db",
    labels: str | Path | None = None,
    *,
    method: Method = Method.DEFAULT,
    force_choice: bool = False,
    built_in: bool = False,
    save: bool = False,
) -> Classified:
    """Train again: on a `verb`/`class` table, or else on saved labels, or else on built-in ones.

    `built_in` passes over saved labels. Nothing is written without `save`.
    """

    def run(store: Store) -> Classified:
        chosen = choose_labels(store, labels, Method(method), built_in)
        return _classify(store, stored_features(store), chosen, Method(method), force_choice)

    target = Path(db)
    if not save:
        with closing(Store.open(target)) as store:
            return run(store)
    with drafting(target) as draft, closing(Store.open(target)) as store:
        result = run(store)
        refuse_foreign(target)
        if changed := with_added_columns(store, write_classes.CLASS_TABLES):
            raise LexiconError(
                f"{target} has columns that you added (in {', '.join(changed)}), which --save "
                "would empty. Move them to a table of your own."
            )
        write_classes.copy_without_classes(store, draft, result.labels.name)
        _write(draft, result)
    return result


def choose_labels(store: Store, path: str | Path | None, method: Method, built_in: bool) -> Labels:
    if path is not None:
        if built_in:
            raise InputError("Give --labels or --built-in, not both.")
        return Labels(read_labels(Path(path)), printable(Path(path).name))
    if not built_in and (saved := provenance.options(store).get("labels")):
        return Labels(classes.labels(store), saved[0])
    if provenance.build(store).language != "en":
        raise InputError("The built-in classes are of English verbs. Give your own with --labels.")
    return Labels(published.VERBS if method is Method.PUBLISHED else built_in_labels())


def _classify(
    store: Store, table: FeatureTable, labels: Labels, method: Method, forced: bool
) -> Classified:
    own = labels.name is not None
    reference = None
    if method is Method.DEFAULT and not own:
        reference = reference_counts(table.features)
    outcome = classify(table, labels.classes, method, forced, reference)
    training = outcome.training
    classifier = Classifier(method.value, own, forced, len(training.classes), training.borrowed)
    answers = {answer.verb: answer for answer in outcome.answers}
    members = tuple(
        Member(a.verb, v.count, a.label, a.probability, labels.classes.get(a.verb), a.likeliest)
        for v in verbs.commonest(store)
        for a in [answers[v.lemma]]
    )
    return Classified(classifier, labels, outcome, members)


def _write(draft: Draft, result: Classified) -> None:
    write_classes.write_classes(draft, result.classifier, result.labels.classes, result.outcome)
