"""Verbs' features, and the classes assigned by them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass
from itertools import chain, groupby
from typing import TYPE_CHECKING

from lexbuild.classes.features import Feature
from lexbuild.classes.names import OTHER, PUBLISHED_FEATURES, UNCERTAIN, Answer
from lexbuild.store.connection import Store
from lexbuild.store.verbs import Verb

if TYPE_CHECKING:
    from lexbuild.classes.table import FeatureTable

CLASS_TABLES = (
    "sense_classes",
    "class_reasons",
    "classifications",
    "class_means",
    "labels",
    "classifier",
)
"""Those that a new classification rewrites."""

_MEMBERS = """FROM verbs JOIN classifications ON verb_id = verbs.id
    LEFT JOIN labels ON labels.verb = lemma WHERE count AND NOT doubtful"""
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
    direction: str | None
    """For a reason, whether it speaks by being `high` or `low`."""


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
    def is_claimed(self) -> bool:
        """Whether the verb has a class."""
        return self.label not in (OTHER, UNCERTAIN)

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


def write_features(store: Store, features: Sequence[Feature]) -> None:
    ids = {feature.name: number for number, feature in enumerate(features, 1)}
    store.insert("features", ((ids[f.name], f.name, ids[f.base], f.description) for f in features))


def write(
    store: Store,
    classifier: Classifier,
    labels: Mapping[str, str],
    means: Iterable[tuple[str, str, float]],
    answers: Sequence[Answer],
) -> None:
    """In the place of any earlier classes. A mean comes after its class and its feature."""
    for table in CLASS_TABLES:
        store.execute(f"DELETE FROM {table}")
    verbs = dict(store.rows("SELECT lemma, id FROM verbs"))
    ids = dict(store.rows("SELECT name, id FROM features"))
    store.insert("classifier", [(1, *astuple(classifier))])
    store.insert("labels", sorted(labels.items()))
    store.insert("class_means", ((name, ids[feature], mean) for name, feature, mean in means))
    store.insert(
        "classifications", ((verbs[a.verb], a.label, a.likeliest, a.probability) for a in answers)
    )
    store.insert(
        "class_reasons",
        (
            (verbs[a.verb], ids[r.feature], r.weight, "high" if r.higher else "low")
            for a in answers
            for r in a.reasons
        ),
    )
    store.insert(
        "sense_classes",
        (
            (verbs[a.verb], sense, each.label, each.probability)
            for a in answers
            for sense, each in enumerate(a.senses, 1)
        ),
    )


def definitions(store: Store) -> tuple[Feature, ...]:
    query = """SELECT own.name, base.name, own.description FROM features AS own
        JOIN features AS base ON base.id = own.base_id ORDER BY own.id"""
    return tuple(Feature(*row) for row in store.rows(query))


def table(store: Store) -> "FeatureTable":
    """With a row for each entry."""
    import numpy as np

    from lexbuild.classes.table import FeatureTable, SenseKin, mutual

    ids, lemmas = zip(*store.rows("SELECT id, lemma FROM verbs ORDER BY id"), strict=True)
    cells = store.stream("SELECT verb_id, feature_id, count FROM feature_counts")
    verb, feature, count = np.fromiter(chain.from_iterable(cells), np.int64).reshape(-1, 3).T
    defined = definitions(store)
    counts = np.zeros((len(ids), len(defined)))
    counts[np.searchsorted(ids, verb), feature - 1] = count
    kin = mutual(store.rows("SELECT verb, similar, similarity FROM similar_verbs"))
    query = """SELECT lemma, sense, 1.0 * senses.count / verbs.count, key, similar, similarity
        FROM senses JOIN verbs ON id = verb_id LEFT JOIN sense_verbs USING (verb_id, sense)
        ORDER BY lemma, sense, rank"""
    senses: dict[str, list[SenseKin]] = defaultdict(list)
    for (lemma, _, share, key), rows in groupby(store.stream(query), lambda row: row[:4]):
        senses[lemma].append(SenseKin(share, dict(row[4:] for row in rows if row[4]), key))
    return FeatureTable(lemmas, defined, counts, kin, dict(senses))


def of_senses(store: Store, verb: Verb) -> dict[int, str]:
    """Each sense's label."""
    return dict(store.rows("SELECT sense, label FROM sense_classes WHERE verb_id = ?", verb.id))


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
        SELECT features.id, description, round({_VALUE}, 4), weight, direction
        FROM verbs JOIN features
        LEFT JOIN class_reasons ON verb_id = verbs.id AND feature_id = features.id
        WHERE verbs.id = ? AND name = ?
    """
    means = "SELECT class, mean FROM class_means WHERE feature_id = ? ORDER BY class"
    return tuple(
        FeatureValue(name, description, value, dict(store.rows(means, number)), *reason)
        for name in names
        for number, description, value, *reason in store.rows(query, verb.id, name)
    )


def names(store: Store) -> list[str]:
    """The classes of the training table, in alphabetical order."""
    return store.column("SELECT DISTINCT class FROM class_means ORDER BY class")


def sizes(store: Store) -> dict[str, int]:
    """How many verbs have each label, largest first."""
    query = f"SELECT label, count(*) {_MEMBERS} GROUP BY label ORDER BY 2 DESC, label"
    return dict(store.rows(query))


def members(
    store: Store, label: str | None, limit: int | None = None, offset: int = 0
) -> list[Member]:
    """The verbs that were given a label, or all verbs, commonest first."""
    query = f"""SELECT lemma, count, label, probability, class, likeliest {_MEMBERS}
        AND {"? IS NULL" if label is None else "label = ?"}
        ORDER BY count DESC, lemma"""
    return [Member(*row) for row in store.page(query, label, limit=limit, offset=offset)]


def points(store: Store, names: Sequence[str], least_uses: int) -> list[Point]:
    """The commonest verbs, each with the named features in that order."""
    value = f", (SELECT round({_VALUE}, 4) FROM features WHERE name = ?)"
    query = f"""
        SELECT lemma, count, label{value * len(names)}
        FROM verbs LEFT JOIN classifications ON verb_id = verbs.id
        WHERE count >= ? AND NOT doubtful ORDER BY count DESC, lemma
    """
    rows = store.rows(query, *names, least_uses)
    return [Point(verb, count, label, tuple(values)) for verb, count, label, *values in rows]


def labels(store: Store) -> dict[str, str]:
    """The training table: each verb's class."""
    return dict(store.rows("SELECT verb, class FROM labels ORDER BY verb"))


def contents(store: Store) -> list[set[object]]:
    """The rows that a new classification would replace."""
    return [set(store.rows(f"SELECT * FROM {table}")) for table in CLASS_TABLES]
