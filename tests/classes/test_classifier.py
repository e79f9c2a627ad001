import random
from dataclasses import replace

import numpy as np
import pytest

from lexbuild.classes.classifier import classify, stratified_folds
from lexbuild.classes.names import Method
from lexbuild.classes.replication import replicate
from lexbuild.errors import InputError
from lexbuild.evaluation.classes import Judged, class_scores, cross_validate, label_scores


def answers(*args, **options):
    return {answer.verb: answer for answer in classify(*args, **options).answers}


@pytest.mark.parametrize("method", Method)
def test_planted_classes_are_recovered_and_a_rare_verb_is_uncertain(three_classes, method):
    found = answers(*three_classes, method)
    for name in ("motion", "change", "making"):
        assert found[f"new {name}"].label == name
    assert (found["rare"].label, found["rare"].probability) == ("uncertain", None)


@pytest.mark.parametrize("method", Method)
def test_the_reasons_are_features_that_set_the_class_apart(three_classes, method):
    reasons = answers(*three_classes, method)["new change"].reasons
    assert reasons[0].feature in ("ANIM", "CAUS")
    assert all(reason.weight > 0 for reason in reasons)


@pytest.mark.parametrize("method", Method)
def test_a_verb_does_not_learn_its_own_label(three_classes, method):
    table, labels = three_classes
    found = answers(table, labels | {"motion0": "lonely"}, method, forced=True)
    assert found["motion0"].label == "motion"


def test_labels_that_mean_nothing_give_no_claims(three_classes):
    table, labels = three_classes
    names = list(labels.values())
    random.Random(1).shuffle(names)
    outcome = classify(table, dict(zip(labels, names, strict=True)), Method.PUBLISHED)
    assert {answer.label for answer in outcome.answers} == {"uncertain"}
    assert "chance" in outcome.doubt


def test_too_few_labels_give_uncertain_unless_a_choice_is_forced(three_classes):
    table, _ = three_classes
    labels = {"motion0": "motion", "motion1": "motion", "change0": "change", "change1": "change"}
    assert {answer.label for answer in answers(table, labels).values()} == {"uncertain"}
    forced = answers(table, labels, forced=True)
    assert (forced["new change"].label, forced["rare"].label) == ("change", "motion")
    with pytest.raises(InputError, match="no choice"):
        classify(table, {"motion0": "motion", "absent": "change"}, forced=True)


def test_forcing_changes_only_uncertain_answers(three_classes):
    table, labels = three_classes
    free, forced = answers(table, labels), answers(table, labels, forced=True)
    changed = [verb for verb in free if free[verb].label != forced[verb].label]
    assert {free[verb].label for verb in changed} == {"uncertain"}
    assert "uncertain" not in {answer.label for answer in forced.values()}


def test_reference_counts_stand_in_only_for_verbs_that_are_rare_here(three_classes):
    table, labels = three_classes
    outcome = classify(table.of(["new change", "motion0"]), labels, reference=table)
    assert outcome.training.borrowed == len(labels) - 1
    assert [answer.likeliest for answer in outcome.answers] == ["change", "motion"]


@pytest.mark.parametrize(("copies", "found"), [(1, ["uncertain"] * 2), (5, ["change", "motion"])])
def test_borrowed_counts_need_more_evidence_to_be_sure(three_classes, copies, found):
    table, labels = three_classes
    rows = table.of([*labels] * copies)
    reference = replace(rows, verbs=tuple(f"lent{n}" for n in range(len(rows.verbs))))
    lent = dict(zip(reference.verbs, map(labels.get, rows.verbs), strict=True))
    outcome = classify(table.of(["new change", "new motion"]), lent, reference=reference)
    assert [answer.label for answer in outcome.answers] == found


def test_the_order_of_the_labels_does_not_matter(three_classes):
    table, labels = three_classes
    assert answers(table, labels) == answers(table, dict(reversed(labels.items())))


def test_folds_spread_each_class_evenly():
    classes = np.repeat([2, 0, 1], [20, 30, 1])
    folds = stratified_folds(classes)
    assert np.bincount(folds[classes == 0]).tolist() == [3] * 10
    assert np.bincount(folds[classes == 2]).tolist() == [2] * 10


def test_the_experiments_show_which_feature_matters(planted):
    rates = {"high": {"ANIM": 0.8, "TRANS": 0.5}, "low": {"ANIM": 0.1, "TRANS": 0.5}}
    labels = {f"{name}{number}": name for name in rates for number in range(15)}
    table = planted({verb: (100, rates[name]) for verb, name in labels.items()})
    found = replicate(table, labels | {"absent": "low"}, repeats=2)
    whole, *_, without_anim = found.ablation.trials
    assert (whole.accuracy, whole.f, whole.confusions) == (1, (1, 1), ((15, 0), (0, 15)))
    assert "ANIM" not in without_anim.features
    assert without_anim.accuracy < 0.75
    assert found.means[0].means[4] == pytest.approx(0.8, abs=0.05)
    assert (found.cluster_accuracy, found.missing, found.psych) == (1, ("absent",), None)


def test_cross_validation_counts_an_absent_verb_as_wrong(three_classes):
    table, labels = three_classes
    judged = cross_validate(table, labels | {"absent": "motion"}, Method.PUBLISHED, forced=True)
    assert class_scores(judged).recall == {
        "change": 1,
        "making": 1,
        "motion": pytest.approx(20 / 21),
    }


def test_other_and_uncertain_claim_nothing():
    judged = [
        Judged("a", "motion", ("motion", "motion")),
        Judged("b", "motion", ("uncertain", "other")),
        Judged("c", "other", ("motion", "other")),
        Judged("d", "other", ("other", "other")),
    ]
    scores = label_scores(judged)
    assert (scores.precision.value, scores.recall.value) == pytest.approx((2 / 3, 1 / 2))
    assert scores.precision.low < scores.precision.value < scores.precision.high
    assert class_scores(judged).balanced.value == pytest.approx((1 / 2 + 3 / 4) / 2)
