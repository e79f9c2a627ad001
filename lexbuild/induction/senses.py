"""Adapt the senses that the tagger chose for a verb to the corpus.

Each of the tagger's common senses starts a group. Groups that the corpus cannot tell apart are
joined, and EM then moves clauses among the rest, by their vectors, slots and words. A group
keeps the key of the sense that most of it has, and so its name.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexbuild.arrays import Floats, Ints, Numbering, flags
from lexbuild.english import wordnet
from lexbuild.model import em
from lexbuild.model.labelled import Labelled
from lexbuild.model.sense_choice import Sightings, choose_senses
from lexbuild.model.senses import FRAME, SENSE, SenseModel

# The shares of a verb's clauses that a sense needs to start with, and to be kept.
_TO_START, _TO_STAY = 0.015, 0.02
# The distance between two senses' mean vectors, and between two that the tagger calls the same.
# A clause is about 90 from its own.
_APART, _APART_IF_ALIKE = 52.0, 68.0
# The shares of a group that the tagger must give one sense, for it to be kept and to be named.
_COHERENT, _NAMED = 0.4, 0.5
_SAME_WORDS = 0.7
"""The cosine from which two senses' words are the same."""
_MOST_CLAUSES = 3000
_ITERATIONS = 10


class _Parameters(NamedTuple):
    sizes: Floats
    means: Floats
    counts: Floats


def induce_senses(table: Labelled, support: int) -> list[SenseModel]:
    """A model for each verb, with which the table is labelled. The commonest sense comes first."""
    models = []
    for verb, own in enumerate(table.clauses_of):
        model = _fit(table, verb, support) if table.sizes[verb] >= 2 * support else SenseModel()
        if model.sizes:
            seen = Sightings.of(table, np.arange(own.start, own.stop))
            sizes = np.bincount(seen.under(model).argmax(1))
            model = model.of(np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)].tolist())
        models.append(model)
    choose_senses(table, models)
    return models


def _fit(table: Labelled, verb: int, support: int) -> SenseModel:
    # The "inhabited" of "inhabited islands" differs in its syntax alone.
    own = np.arange(table.clauses_of[verb].start, table.clauses_of[verb].stop)
    own = own[[table.uses[use].construction != "attributive" for use in table.clauses["use"][own]]]
    sample = own[:: len(own) // _MOST_CLAUSES + 1]
    keys, tagged = _tagged(table, sample, max(support, _TO_START * len(sample)))
    if len(keys) < 2:
        return SenseModel()
    mixture = _Mixture(Sightings.of(table, sample), tagged)
    members = mixture.joined(mixture.settled(mixture.joined(tagged.copy())))
    members = _hard(members)
    sizes, votes = members.sum(0), (members.T @ tagged).max(1)
    # The clauses of the rest will go to the nearest sense, but they do not shape it.
    kept = (sizes >= max(support, _TO_STAY * len(sample))) & (votes >= _COHERENT * sizes)
    return mixture.model(members[:, kept], keys) if kept.sum() > 1 else SenseModel()


def _tagged(table: Labelled, clauses: Ints, least: float) -> tuple[list[str], Floats]:
    """The tagger's common senses, and which each clause has. Those with one name are one."""
    keys = [table.tagged_senses[number] for number in table.clauses["tagged_sense"][clauses]]
    alike: dict[str, str] = {}
    counts = Counter(filter(None, keys))
    for key in sorted(counts, key=lambda key: (-counts[key], key)):
        alike[key] = alike.setdefault(wordnet.name(key) or key, key)
    joined = np.array([alike.get(key, "") for key in keys])
    common = sorted(
        key for key, count in Counter(joined.tolist()).items() if key and count >= least
    )
    return common, np.asarray(joined[:, None] == np.array(common, str), float)


def _hard(members: Floats) -> Floats:
    """Each clause wholly in its likeliest sense."""
    return np.asarray(np.eye(members.shape[1])[members.argmax(1)])


class _Mixture:
    """`members` are clauses by senses."""

    def __init__(self, seen: Sightings, tagged: Floats) -> None:
        self._seen, self._tagged = seen, tagged
        # A clue that comes once would only hold its clause where it started.
        self._recurs = np.bincount(seen.clue, minlength=len(seen.clues)) > 1
        self._recurs |= flags(lambda clue: clue.slot == SENSE, seen.clues)
        self._word = Numbering[str]().of(clue.filler for clue in seen.clues)
        self._is_word = flags(
            lambda c: c.slot not in (FRAME, SENSE) and c.filler.islower(), seen.clues
        )

    def _maximise(self, members: Floats) -> _Parameters:
        sizes = members.sum(0) + 1e-9
        means = members.T @ self._seen.vectors / sizes[:, None]
        return _Parameters(sizes, means, self._seen.counts(members) * self._recurs[:, None])

    def _expect(self, parameters: _Parameters) -> em.Expectation:
        scores = self._seen.scores(*parameters)
        odds = np.exp(scores - scores.max(1, keepdims=True))
        total = odds.sum(1, keepdims=True)
        return em.Expectation(odds / total, float(np.log(total).sum() + scores.max(1).sum()))

    def settled(self, members: Floats) -> Floats:
        return em.run(self._maximise(members), self._expect, self._maximise, _ITERATIONS).posterior

    def joined(self, members: Floats) -> Floats:
        """The closest first. Senses with no vectors stay apart."""
        while members.shape[1] > 1 and self._seen.has_vector.any():
            means = self._maximise(members).means
            distances = np.linalg.norm(means[:, None] - means, axis=2)
            sense = (members.T @ self._tagged).argmax(1)
            distances /= np.where(sense[:, None] == sense, _APART_IF_ALIKE, _APART)
            distances[self._likeness(members) > _SAME_WORDS] = 0
            np.fill_diagonal(distances, np.inf)
            if distances.min() >= 1:
                break
            one, other = np.unravel_index(distances.argmin(), distances.shape)
            members[:, one] += members[:, other]
            members = np.delete(members, other, 1)
        return members

    def _likeness(self, members: Floats) -> Floats:
        """Of senses' words, in any slot: "open the door" and "the door opens" are one sense."""
        words = np.zeros((self._word.max(initial=0) + 1, members.shape[1]))
        np.add.at(words, self._word, self._seen.counts(members) * self._is_word[:, None])
        words /= np.linalg.norm(words, axis=0) + 1
        return np.asarray(words.T @ words)

    def model(self, members: Floats, keys: Sequence[str]) -> SenseModel:
        """A key goes to the group that has most of its clauses, if they are most of that group."""
        fitted, votes = self._maximise(members), members.T @ self._tagged
        named = [
            keys[key]
            if votes[:, key].argmax() == group and votes[group, key] >= _NAMED * size
            else None
            for group, (key, size) in enumerate(zip(votes.argmax(1), fitted.sizes, strict=True))
        ]
        counts = zip(self._seen.clues, fitted.counts.astype(int).tolist(), strict=True)
        return SenseModel(
            fitted.sizes.astype(int).tolist(),
            [mean.round().astype(np.int8).tobytes() for mean in fitted.means],
            {clue: own for clue, own in counts if any(own)},
            named,
        )
