import numpy as np
import pytest

from lexbuild.classes import published, wordlists
from lexbuild.classes.features import define
from lexbuild.classes.labels import built_in_labels, reference_counts
from lexbuild.lexicon import PUBLISHED_FEATURES
from lexbuild.library import Lexicon

TEXT = """
She melted the butter.

The butter melted.

The wax was melted by the sun.

They have melted the gold.

He is carefully melting the lead.
"""


def test_the_published_features_are_as_the_slides_define_them(build):
    with Lexicon(build(TEXT)) as lexicon:
        names = [*PUBLISHED_FEATURES, "PROG", "VOL"]
        found = lexicon["melt"].features(names)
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
    with Lexicon(db) as lexicon:
        found = lexicon["swim"].features(["noun in -er", "related noun"])
    assert [feature.value for feature in found] == [2 / 4, 1 / 4]


def test_a_share_of_nothing_has_no_value(build):
    with Lexicon(build("The guests arrive today.")) as lexicon:
        found = lexicon["arrive"].features(["TRANS", "PASS"])
    assert [feature.value for feature in found] == [0, None]


def test_each_entry_has_its_own_row_of_counts(sample_db):
    with Lexicon(sample_db) as lexicon:
        stored = lexicon.catalogue.feature_table()
        uses = dict(lexicon.connection.execute("SELECT lemma, count FROM verbs"))
    assert dict(zip(stored.verbs, stored["uses"], strict=True)) == uses
    assert not np.isinf(stored.values).any()


def test_the_plot_and_the_view_agree(sample_db):
    with Lexicon(sample_db) as lexicon:
        points = lexicon.catalogue.points(["ANIM", "TRANS"], 20)[:5]
        view = dict(
            lexicon.connection.execute(
                "SELECT verb, value FROM verb_features WHERE feature = 'TRANS'"
            )
        )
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
