"""Write features, classes, alternations and similar verbs into a draft."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, astuple

import numpy as np

from lexbuild.classes.alternations import Alternation
from lexbuild.classes.classifier import Outcome
from lexbuild.classes.counting import FeatureTable
from lexbuild.store.classes import Classifier
from lexbuild.store.connection import Store
from lexbuild.store.draft import Draft

CLASS_TABLES = ("class_reasons", "classifications", "class_means", "labels", "classifier")
"""Those that a new classification rewrites."""


def _verb_ids(draft: Draft) -> dict[str, int]:
    return dict(draft.connection.execute("SELECT lemma, id FROM verbs"))


def write_features(draft: Draft, table: FeatureTable) -> None:
    draft.insert_rows(
        "features",
        ["id", "name", "base_id", "description"],
        (
            (number, feature.name, table.columns[feature.base] + 1, feature.description)
            for number, feature in enumerate(table.features, 1)
        ),
    )
    ids, (rows, columns) = _verb_ids(draft), np.nonzero(table.counts)
    draft.insert(
        "feature_counts",
        verb_id=np.array([ids[verb] for verb in table.verbs])[rows],
        feature_id=columns + 1,
        count=table.counts[rows, columns].astype(np.int64),
    )


def write_classes(
    draft: Draft, classifier: Classifier, labels: Mapping[str, str], outcome: Outcome
) -> None:
    verbs, training = _verb_ids(draft), outcome.training
    features = dict(draft.connection.execute("SELECT name, id FROM features"))
    draft.insert_rows("classifier", ["id", *asdict(classifier)], [(1, *astuple(classifier))])
    draft.insert_rows("labels", ["verb", "class"], sorted(labels.items()))
    draft.insert_rows(
        "class_means",
        ["class", "feature_id", "mean"],
        (
            (name, features[feature], round(mean, 4))
            for name, means in zip(training.names, training.means().tolist(), strict=True)
            for feature, mean in zip(training.table.columns, means, strict=True)
            if not np.isnan(mean)
        ),
    )
    draft.insert_rows(
        "classifications",
        ["verb_id", "label", "likeliest", "probability"],
        ((verbs[a.verb], a.label, a.likeliest, a.probability) for a in outcome.answers),
    )
    draft.insert_rows(
        "class_reasons",
        ["verb_id", "feature_id", "weight"],
        (
            (verbs[answer.verb], features[reason.feature], reason.weight)
            for answer in outcome.answers
            for reason in answer.reasons
        ),
    )


def write_alternations(
    draft: Draft, found: Sequence[Alternation], pairs: Iterable[tuple[int, int] | None]
) -> None:
    draft.insert_rows(
        "alternations",
        ["id", "verb_id", "name", "first_slots", "first_count", "second_slots", "second_count"],
        (
            (
                number,
                a.verb_id,
                a.name,
                a.first.slots,
                a.first.count,
                a.second.slots,
                a.second.count,
            )
            for number, a in enumerate(found, 1)
        ),
    )
    draft.insert_rows(
        "example_pairs",
        ["alternation_id", "first_clause_id", "second_clause_id"],
        [(number, *pair) for number, pair in enumerate(pairs, 1) if pair],
    )


def copy_without_classes(store: Store, draft: Draft, labels_name: str | None) -> None:
    """Fill an empty draft with all else, the user's own tables too, and name the new labels."""
    store.connection.backup(draft.connection)
    for table in CLASS_TABLES:
        draft.connection.execute(f"DELETE FROM {table}")
    draft.connection.execute("DELETE FROM options WHERE name = 'labels'")
    if labels_name is not None:
        draft.insert_rows("options", ["name", "value"], [("labels", labels_name)])
