from contextlib import closing

import numpy as np
import pytest

from lexbuild.classes import published, wordlists
from lexbuild.classes.counting import count_features, stored_features
from lexbuild.classes.features import define
from lexbuild.classes.labels import built_in_labels, reference_counts
from lexbuild.store import classes, verbs
from lexbuild.store.connection import Store

TEXT = """
She melted the butter.

The butter melted.

The wax was melted by the sun.

They have melted the gold.

He is carefully melting the lead.
"""


def test_the_published_features_are_as_the_slides_define_them(build):
    with closing(Store.open(build(TEXT))) as store:
        names = [*classes.PUBLISHED_FEATURES, "PROG", "VOL"]
        found = classes.features(store, verbs.find(store, "melt"), names)
    assert {feature.name: feature.value for feature in found} == pytest.approx(
        {
            "TRANS": 3 / 5,
            "PASS": 1 / 4,
            "VBN": 2 / 4,
            "CAUS": 1 / 9,  # butter, among five subjects and four objects
            "ANIM": 3 / 5,
            "PROG": 1 / 5,
            "VOL": 1 / 5,
        },
        abs=1e-4,
    )


def test_related_words_are_counted_in_the_verbs_family(build):
    db = build("The swimmer swims.\n\nShe likes the swimmer.\n\nHe enjoyed the swim.")
    with closing(Store.open(db)) as store:
        found = classes.features(store, verbs.find(store, "swim"), ["noun in -er", "related noun"])
    assert [feature.value for feature in found] == [2 / 4, 1 / 4]


def test_a_share_of_nothing_has_no_value(build):
    with closing(Store.open(build("The guests arrive today."))) as store:
        found = classes.features(store, verbs.find(store, "arrive"), ["TRANS", "PASS"])
    assert [feature.value for feature in found] == [0, None]


def test_stored_counts_are_those_that_were_counted(sample_db):
    with closing(Store.open(sample_db)) as store:
        counted, stored = count_features(store), stored_features(store)
        uses = dict(store.rows("SELECT lemma, count FROM verbs"))
    assert np.array_equal(counted.counts, stored.counts)
    assert dict(zip(stored.verbs, stored["uses"], strict=True)) == uses
    assert not np.isinf(stored.values).any()


def test_the_plot_and_the_view_agree(sample_db):
    with closing(Store.open(sample_db)) as store:
        points = classes.points(store, ["ANIM", "TRANS"], limit=5)
        view = dict(store.rows("SELECT verb, value FROM verb_features WHERE feature = 'TRANS'"))
    assert points[0].verb == "buy"
    assert [point.values[1] for point in points] == [view.get(p.verb, 0) for p in points]


def test_the_shipped_tables_fit_the_features_and_each_other():
    features, labels = define(wordlists.OBLIQUES), built_in_labels()
    reference = reference_counts(features)
    assert len({feature.name for feature in features}) == len(features)
    assert len(reference.verbs) > 2000
    assert set(reference.verbs) <= labels.keys()
    assert len(published.VERBS) == 59
    assert published.VERBS.items() <= labels.items()
