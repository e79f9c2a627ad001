import numpy as np
import pytest

from lexbuild.induction.noise import fit_noise
from lexbuild.model.frames import OBJECT, Frame

FRAMES = [Frame.of(slots, False, "", "finite", True) for slots in ([], ["obj"])]


def noise_of(rates, uses=400):
    objects = np.random.default_rng(0).binomial(uses, rates)
    verb, frame = np.divmod(np.arange(2 * len(rates)), 2)
    count = np.stack([uses - objects, objects], axis=1).ravel()
    return fit_noise(verb, frame, count * 1.0, FRAMES)[OBJECT.name]


def language(misparses):
    """A tenth of its verbs are intransitive, and errors give them up to so many objects."""
    return np.concatenate([np.linspace(0, misparses, 60), np.linspace(0.1, 0.95, 540)])


@pytest.mark.parametrize("misparses", [0.02, 0.08])
def test_the_parsers_errors_are_recovered(misparses):
    assert noise_of(language(misparses)).misparses == pytest.approx(misparses, rel=0.3)


def test_gold_trees_get_next_to_none():
    assert noise_of(language(0)).misparses < 0.002


def test_the_same_count_is_an_error_of_a_parser_and_a_fact_of_a_treebank():
    assert noise_of(language(0.08)).weigh(16, 400).lacking > 0.95
    assert noise_of(language(0)).weigh(16, 400).lacking < 0.05


def test_absence_proves_more_with_more_chances():
    noise = noise_of(language(0))
    assert noise.weigh(0, 2).lacking < 0.7 < 0.95 < noise.weigh(0, 60).lacking


def test_a_corpus_with_no_intransitive_verb_keeps_its_objects():
    assert noise_of(np.full(300, 0.6)).weigh(240, 400).lacking < 0.01
