"""Classify the verbs of a draft, or of a finished lexicon."""

from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from math import isnan
from pathlib import Path

from lexbuild.classes import published
from lexbuild.classes.classifier import Outcome, classify
from lexbuild.classes.labels import built_in_labels, read_labels, reference_counts
from lexbuild.classes.names import Method
from lexbuild.classes.table import FeatureTable
from lexbuild.corpus.decoding import printable
from lexbuild.errors import InputError, LexiconError
from lexbuild.store import classes, provenance, verbs
from lexbuild.store.classes import CLASS_TABLES, Classifier, Member
from lexbuild.store.connection import Store
from lexbuild.store.draft import Draft, drafting
from lexbuild.store.edits import edited, transactions
from lexbuild.store.opening import open_store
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

    def run(self, table: FeatureTable) -> "Classified":
        labels, method = self.labels or _built_in(self.method), self.method
        own = labels.name is not None
        reference = (
            reference_counts(table.features) if method is Method.DEFAULT and not own else None
        )
        outcome = classify(table, labels.classes, method, self.force_choice, reference)
        trained = len(outcome.training.classes), outcome.training.borrowed
        return Classified(
            Classifier(method.value, own, self.force_choice, *trained), labels, outcome
        )


@dataclass(frozen=True)
class Classified:
    classifier: Classifier
    labels: Labels
    outcome: Outcome
    members: tuple[Member, ...] = ()
    """Each verb with its answer, commonest first. Probable tagging errors are left out."""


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
        chosen = _choose_labels(store, labels, Method(method), built_in)
        result = Training(chosen, Method(method), force_choice).run(classes.table(store))
        answers, listed = {a.verb: a for a in result.outcome.answers}, chosen.classes.get
        members = tuple(
            Member(a.verb, verb.count, a.label, a.probability, listed(a.verb), a.likeliest)
            for verb in verbs.commonest(store)
            for a in [answers[verb.lemma]]
        )
        return replace(result, members=members)

    target = Path(db)
    if not save:
        with closing(open_store(target)) as store:
            return run(store)
    with drafting(target) as draft, closing(open_store(target)) as store:
        refuse_foreign(target)
        written, edits = transactions(target), edited(target)
        result = run(store)
        if changed := with_added_columns(store, CLASS_TABLES):
            raise LexiconError(
                f"{target} has columns that you added (in {', '.join(changed)}), which --save "
                "would empty. Move them to a table of your own."
            )
        store.connection.backup(draft.connection)
        if edits.intersection(CLASS_TABLES) and _classes_were_edited(store, draft):
            raise LexiconError(
                f"{target} has been edited, and its classes are not those that its labels give. "
                "--save would erase the difference. Put your corrections in a table for --labels, "
                "and rebuild with `induce --reset sql` before you save."
            )
        write_classes(draft, result)
        draft.edited = edits.difference(CLASS_TABLES)
        refuse_foreign(target)
        if transactions(target) != written:
            raise LexiconError(f"Another program has just changed {target}. Try again.")
    return result


def _classes_were_edited(store: Store, draft: Draft) -> bool:
    """An older file tells only that it changed, so the classes are made again, to compare."""
    saved = Training.saved(store)
    if saved.labels or provenance.language(store).has_classes:
        write_classes(draft, saved.run(classes.table(store)))
    return classes.contents(store) != classes.contents(draft)


def labelled_features(
    db: Path, labels: Path | None, built_in: bool
) -> tuple[FeatureTable, Mapping[str, str]]:
    """What the published method would be trained on."""
    with closing(open_store(db)) as store:
        return classes.table(store), _choose_labels(
            store, labels, Method.PUBLISHED, built_in
        ).classes


def _choose_labels(store: Store, path: str | Path | None, method: Method, built_in: bool) -> Labels:
    if path is not None:
        if built_in:
            raise InputError("Give --labels or --built-in, not both.")
        return Labels(read_labels(Path(path)), printable(Path(path).name))
    if not built_in and (saved := Training.saved(store).labels):
        return saved
    if not provenance.language(store).has_classes:
        raise InputError("The built-in classes are of English verbs. Give your own with --labels.")
    return _built_in(method)


def _built_in(method: Method) -> Labels:
    return Labels(published.VERBS if method is Method.PUBLISHED else built_in_labels())


def write_classes(draft: Draft, result: Classified) -> None:
    training = result.outcome.training
    means = (
        (name, feature, round(mean, 4))
        for name, row in zip(training.names, training.means().tolist(), strict=True)
        for feature, mean in zip(training.table.columns, row, strict=True)
        if not isnan(mean)
    )
    classes.write(draft, result.classifier, result.labels.classes, means, result.outcome.answers)
    provenance.set_option(draft, "labels", result.labels.name)
