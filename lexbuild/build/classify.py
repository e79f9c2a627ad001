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
from lexbuild.store.draft import Draft, changes, drafting
from lexbuild.store.replacement import refuse_foreign, with_added_columns


@dataclass(frozen=True)
class Labels:
    classes: Mapping[str, str]
    """By verb."""
    name: str | None = None
    """Of the user's file; None for built-in labels."""


@dataclass(frozen=True)
class Training:
    """What `classify --save` was asked for."""

    labels: Labels | None = None
    """The user's own."""
    method: Method = Method.DEFAULT
    force_choice: bool = False

    @classmethod
    def saved(cls, store: Store) -> "Training":
        names, used = provenance.options(store).get("labels"), classes.classifier(store)
        labels = Labels(classes.labels(store), names[0]) if names else None
        return cls(labels, Method(used.method), bool(used.forced)) if used else cls(labels)

    def run(self, store: Store, table: FeatureTable) -> "Classified":
        return _classify(
            store, table, self.labels or _built_in(self.method), self.method, self.force_choice
        )


@dataclass(frozen=True)
class Classified:
    classifier: Classifier
    labels: Labels
    outcome: Outcome
    members: tuple[Member, ...]
    """Each verb with its answer, commonest first. Probable tagging errors are left out."""


def add_classes(draft: Draft, training: Training) -> None:
    """Called last, once everything else is written and indexed."""
    store = Store(draft.connection, Path("the new lexicon"))
    table = count_features(store)
    write_classes.write_features(draft, table)
    with threadpool_limits(1):
        if neighbours := find_neighbours(store, table):
            draft.insert("similarities", **vars(neighbours))
    english = provenance.build(store).language == "en"
    if english or training.labels:
        try:
            _write(draft, training.run(store, table))
        except InputError as error:
            raise InputError(
                f"{error}\nTo build without the saved classes, give --reset labels,method."
            ) from error
    if training.labels and training.labels.name:
        draft.insert_rows("options", ["name", "value"], [("labels", training.labels.name)])
    if english:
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
        refuse_foreign(target)
        edits = changes(target)
        result = run(store)
        if changed := with_added_columns(store, write_classes.CLASS_TABLES):
            raise LexiconError(
                f"{target} has columns that you added (in {', '.join(changed)}), which --save "
                "would empty. Move them to a table of your own."
            )
        write_classes.copy_without_classes(store, draft, result.labels.name)
        if edits and _classes_were_edited(store, draft):
            raise LexiconError(
                f"{target} has been edited, and its classes are not those that its labels give. "
                "--save would erase the difference. Put your corrections in a table for --labels, "
                "and rebuild with `induce --replace` before you save."
            )
        _write(draft, result)
        draft.edited = edits != 0
        refuse_foreign(target)
        if changes(target) != edits:
            raise LexiconError(f"Another program has just changed {target}. Try again.")
    return result


def _classes_were_edited(store: Store, draft: Draft) -> bool:
    """The file tells only that something changed, so the classes are made again, to compare."""
    saved, again = Training.saved(store), Store(draft.connection, store.path)
    draft.connection.execute("SAVEPOINT again")
    if saved.labels or provenance.build(store).language == "en":
        _write(draft, saved.run(store, stored_features(store)))
    queries = [f"SELECT * FROM {table}" for table in write_classes.CLASS_TABLES]
    edited = any(set(store.rows(query)) != set(again.rows(query)) for query in queries)
    draft.connection.execute("ROLLBACK TO again")
    return edited


def choose_labels(store: Store, path: str | Path | None, method: Method, built_in: bool) -> Labels:
    if path is not None:
        if built_in:
            raise InputError("Give --labels or --built-in, not both.")
        return Labels(read_labels(Path(path)), printable(Path(path).name))
    if not built_in and (saved := Training.saved(store).labels):
        return saved
    if provenance.build(store).language != "en":
        raise InputError("The built-in classes are of English verbs. Give your own with --labels.")
    return _built_in(method)


def _built_in(method: Method) -> Labels:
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
