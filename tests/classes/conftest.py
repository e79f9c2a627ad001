import shutil

import numpy as np
import pytest

from lexbuild.classes.features import define
from lexbuild.classes.table import FeatureTable


@pytest.fixture
def own_db(sample_db, tmp_path):
    return shutil.copy(sample_db, tmp_path / "lexicon.db")


@pytest.fixture
def planted():
    """Make a table of verbs, given each one's uses and the rates of some features."""

    def make(verbs):
        features, generator = define(["obl:across"]), np.random.default_rng(0)
        table = FeatureTable(tuple(verbs), features, np.zeros((len(verbs), len(features))))
        for row, (uses, rates) in enumerate(verbs.values()):
            for name in ("uses", "past", "subjects", "subjects and objects"):
                table[name][row] = uses
            for name, rate in rates.items():
                table[name][row] = generator.binomial(uses, rate)
        return table

    return make


@pytest.fixture
def three_classes(planted):
    """Twenty labelled verbs of each class, one unlabelled verb of each, and a rare one."""
    rates = {
        "motion": {
            "TRANS": 0.1,
            "ANIM": 0.6,
            "CAUS": 0.01,
            "obl:across": 0.5,
            "PASS": 0.05,
            "VBN": 0.2,
        },
        "change": {
            "TRANS": 0.4,
            "ANIM": 0.1,
            "CAUS": 0.2,
            "obl:across": 0.05,
            "PASS": 0.3,
            "VBN": 0.6,
        },
        "making": {
            "TRANS": 0.8,
            "ANIM": 0.6,
            "CAUS": 0.01,
            "obl:across": 0.05,
            "PASS": 0.3,
            "VBN": 0.6,
        },
    }
    labels = {f"{name}{number}": name for name in rates for number in range(20)}
    verbs = {verb: (200, rates[name]) for verb, name in labels.items()}
    verbs |= {f"new {name}": (200, rates[name]) for name in rates}
    return planted(verbs | {"rare": (4, rates["motion"])}), labels
