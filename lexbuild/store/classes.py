"""Read verbs' classes, and the features behind them."""

from collections.abc import Sequence
from dataclasses import dataclass

from lexbuild.store.connection import Store
from lexbuild.store.verbs import Verb

PUBLISHED_FEATURES = ("TRANS", "PASS", "VBN", "CAUS", "ANIM")
OTHER = "other"
UNCERTAIN = "uncertain"
"""The two labels that claim no class."""

_VALUE = """(
    SELECT 1.0 * coalesce(own.count, 0) / base.count FROM feature_counts AS base
    LEFT JOIN feature_counts AS own ON own.verb_id = base.verb_id AND own.feature_id = features.id
    WHERE base.verb_id = verbs.id AND base.feature_id = base_id
)"""


@dataclass(frozen=True)
class Classifier:
    """The row of the table `classifier`, whose columns the schema describes."""

    method: str
    own_labels: bool
    forced: bool
    trained_on: int
    borrowed: int


@dataclass(frozen=True)
class FeatureValue:
    name: str
    description: str
    value: float | None
    """None if the verb gave it no chance to occur: no objects, say, for a share of objects."""
    means: dict[str, float]
    """By class."""
    weight: float | None
    """For a reason, how much it speaks for the likeliest class."""


@dataclass(frozen=True)
class Classification:
    label: str
    """A class or `uncertain`. For a training verb, the classifier was trained without it."""
    probability: float | None
    likeliest: str | None
    """The class that has that probability. None if the evidence is too thin to weigh."""
    listed: str | None
    """The verb's label in the training table."""
    reasons: tuple[FeatureValue, ...]
    """The features that speak most for the likeliest class, strongest first."""
    features: tuple[FeatureValue, ...]
    """Merlo and Stevenson's five."""

    @property
    def explanation(self) -> list[FeatureValue]:
        """The reasons, and then the rest of the five."""
        reasons = {reason.name for reason in self.reasons}
        return [*self.reasons, *(f for f in self.features if f.name not in reasons)]

    @property
    def classes(self) -> list[str]:
        """Those with a mean in the explanation: the likeliest, the listed one, and the rest."""
        every = {name for feature in self.explanation for name in feature.means}
        return sorted(every, key=lambda name: (name != self.likeliest, name != self.listed, name))


@dataclass(frozen=True)
class Member:
    verb: str
    count: int
    label: str
    probability: float | None
    listed: str | None
    likeliest: str | None


@dataclass(frozen=True)
class Point:
    """A verb in a plot of features."""

    verb: str
    count: int
    label: str | None
    values: tuple[float | None, ...]


def classifier(store: Store) -> Classifier | None:
    query = "SELECT method, own_labels, forced, trained_on, borrowed FROM classifier"
    for method, own_labels, forced, trained_on, borrowed in store.rows(query):
        return Classifier(method, bool(own_labels), bool(forced), trained_on, borrowed)
    return None


def classification(store: Store, verb: Verb) -> Classification | None:
    """None if the lexicon has no classes, as in a language without built-in labels."""
    query = "SELECT label, probability, likeliest FROM classifications WHERE verb_id = ?"
    for label, probability, likeliest in store.rows(query, verb.id):
        reasons = store.column(
            """SELECT name FROM class_reasons JOIN features ON features.id = feature_id
            WHERE verb_id = ? ORDER BY weight DESC, name""",
            verb.id,
        )
        return Classification(
            label,
            probability,
            likeliest,
            store.value("SELECT class FROM labels WHERE verb = ?", verb.lemma),
            features(store, verb, reasons),
            features(store, verb, PUBLISHED_FEATURES),
        )
    return None


def features(store: Store, verb: Verb, names: Sequence[str]) -> tuple[FeatureValue, ...]:
    """Those of the named features that the lexicon has, beside the class means."""
    query = f"""
        SELECT features.id, description, round({_VALUE}, 4), weight FROM verbs JOIN features
        LEFT JOIN class_reasons ON verb_id = verbs.id AND feature_id = features.id
        WHERE verbs.id = ? AND name = ?
    """
    means = "SELECT class, mean FROM class_means WHERE feature_id = ? ORDER BY class"
    return tuple(
        FeatureValue(name, description, value, dict(store.rows(means, number)), weight)
        for name in names
        for number, description, value, weight in store.rows(query, verb.id, name)
    )


def feature_descriptions(store: Store) -> dict[str, str]:
    """By name."""
    return dict(store.rows("SELECT name, description FROM features ORDER BY id"))


def sizes(store: Store) -> dict[str, int]:
    """How many verbs have each label, largest first."""
    query = "SELECT class, count(*) FROM verb_classes GROUP BY class ORDER BY 2 DESC, class"
    return dict(store.rows(query))


def members(
    store: Store, label: str | None, limit: int | None = None, offset: int = 0
) -> list[Member]:
    """The verbs that were given a label, or all verbs, commonest first."""
    query = f"""SELECT verb, count, class, probability, listed, likeliest FROM verb_classes
        WHERE {"? IS NULL" if label is None else "class = ?"}
        ORDER BY count DESC, verb LIMIT ? OFFSET ?"""
    rows = store.rows(query, label, -1 if limit is None else limit, offset)
    return [Member(*row) for row in rows]


def points(
    store: Store,
    names: Sequence[str] = PUBLISHED_FEATURES,
    least_uses: int = 20,
    limit: int | None = None,
) -> list[Point]:
    """The commonest verbs, each with the named features in that order."""
    value = f", (SELECT round({_VALUE}, 4) FROM features WHERE name = ?)"
    query = f"""
        SELECT lemma, count, label{value * len(names)}
        FROM verbs LEFT JOIN classifications ON verb_id = verbs.id
        WHERE count >= ? AND NOT doubtful ORDER BY count DESC, lemma LIMIT ?
    """
    rows = store.rows(query, *names, least_uses, -1 if limit is None else limit)
    return [Point(verb, count, label, tuple(values)) for verb, count, label, *values in rows]


def labels(store: Store) -> dict[str, str]:
    """The training table: each verb's class."""
    return dict(store.rows("SELECT verb, class FROM labels ORDER BY verb"))
