"""Sort a verb's clauses into the senses that a person has given it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexbuild.arrays import Flags, Floats, Ints
from lexbuild.model.labelled import NONE
from lexbuild.model.sense_choice import Sightings
from lexbuild.model.senses import SENSE, Clue, SenseModel

_ITERATIONS = 3
_USUAL = 1.0
"""How many clauses like the verb's average each sense starts with."""
_ANCHORED = 0.7
"""The share of a sense's weight that stays with what was given for it, so that it cannot drift."""


class Lesson(NamedTuple):
    """What a person has said. Senses are numbered from 0, and `NONE` is no sense."""

    pinned: Ints
    """The sense of each clause that must have it."""
    kept: Ints
    """For each clause, the sense that keeps its induced one."""
    rules: Sequence[tuple[Clue, int]]
    is_new: Flags
    """For each sense, whether it keeps no induced one. Only those draw clauses from the rest."""


def teach(seen: Sightings, lesson: Lesson) -> tuple[Ints, SenseModel]:
    """The sense of each clause, and the model that sorts new text."""
    senses = len(lesson.is_new)
    by_rules = seen.by_rules(lesson.rules, senses)
    is_ruled = by_rules.max(1) > 0
    given = np.where(is_ruled, by_rules.argmax(1), lesson.kept)
    given = np.where(lesson.pinned == NONE, given, lesson.pinned)
    anchors = np.asarray(given[:, None] == np.arange(senses), float)

    def choose(model: SenseModel) -> Ints:
        best = seen.under(model).argmax(1)
        stays = (lesson.kept != NONE) & ~lesson.is_new[best] & ~is_ruled
        return np.where(lesson.pinned != NONE, lesson.pinned, np.where(stays, lesson.kept, best))

    # The mean of a few vectors is far from most by chance, so it is drawn towards the verb's.
    usual = _USUAL * (anchors.sum(0) > 0) / len(anchors)
    anchors = anchors + usual

    # At first a sense with three sentences must be as likely as one with hundreds.
    evenly = anchors * _shares(anchors.sum(0), anchors.sum() / senses)
    model = _fitted(seen, evenly, lesson)
    for _ in range(_ITERATIONS):
        members = np.asarray(choose(model)[:, None] == np.arange(senses), float)
        anchored = anchors * _shares(anchors.sum(0), members.sum(0))
        model = _fitted(seen, (1 - _ANCHORED) * members + _ANCHORED * anchored, lesson)
    return choose(model), model


def _shares(own: Floats, wanted: Floats | float) -> Floats:
    return np.asarray(wanted / np.maximum(own, 1))


def _fitted(seen: Sightings, members: Floats, lesson: Lesson) -> SenseModel:
    sizes = members.sum(0)
    means = members.T @ seen.vectors / np.maximum(sizes, 1e-9)[:, None]
    counts = zip(seen.clues, seen.counts(members).round().astype(int).tolist(), strict=True)
    return SenseModel(
        np.ceil(sizes).astype(int).tolist(),
        [mean.round().astype(np.int8).tobytes() for mean in means],
        # The tagger's senses are not stored, so only the sentences that were read anew have them.
        {clue: own for clue, own in counts if any(own) and clue.slot != SENSE},
        [None] * len(sizes),
        lesson.rules,
    )
