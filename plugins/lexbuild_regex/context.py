"""Choose among a word's possible tags by context rules that vote.

A rule names a context and adds to or takes from the score of some tags:

    tag-1 kind+0    TO NN/VB    NN -9 VB 8

reads "after infinitival *to*, a word that is usually a noun but may be a verb is a verb". Each
round applies its rules to the words still in doubt, seeing the tags that the last round chose.
`scripts/derive_tagger.py` learns the rules. They run on arrays, for many texts at once.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import prod
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from lexbuild_regex.tags import FINITE, INDEX, TAGS, VERBS, among
from lexbuild_regex.words import IMPOSSIBLE, TRAITS, Entries

TABLE = Path(__file__).with_name("rules.tsv.gz")

Indices = NDArray[np.intp]
Scores = NDArray[np.int16]

_SURE = 20
"""A tag that leads by this much, odds of e^5, is not looked at again."""
_RULED_OUT = -2000

_NOMINAL = among("DT JJ RB CD NN NNS NNP POS PRP PRP$ PRON NOT")
_LANDMARK = among(f"{VERBS} EDGE SCONJ WP WRB :")
_CLAUSAL = among(f"{FINITE} EDGE SCONJ WP WRB : .")
_SKIPPED = among('RB NOT "')
# A place is a fixed offset ("-1"), or the nearest word on one side that has one of these tags.
_SEARCHES = {
    "<word": ~_SKIPPED,  # "has not yet *left*"
    "<phrase": ~_NOMINAL,  # "did the old man *leave*"
    ">phrase": ~_NOMINAL,
    "<verb": _LANDMARK,  # "to buy books and *sell* them"
    ">verb": _LANDMARK,  # "the house *sold* by the bank needs repairs"
    "<finite": _CLAUSAL,
    ">finite": _CLAUSAL,
}


class Scene:
    """The words of a stream, the tags chosen so far, and the scores of the words in doubt."""

    def __init__(self, entries: Entries) -> None:
        self.tags = entries["likeliest"].astype(np.intp)
        self.doubtful: Indices = np.flatnonzero(entries["ambiguous"])
        costs = entries["costs"][self.doubtful]
        self.scores: Scores = np.where(costs == IMPOSSIBLE, _RULED_OUT, -costs.astype(np.int16))
        self._columns = {"tag": self.tags, **{t: entries[t].astype(np.intp) for t in TRAITS}}
        self._seen: dict[str, Indices] = {}

    def contexts(self, template: str, sizes: Mapping[str, int]) -> Indices:
        """For each doubtful word, one number that holds the answers to a template's questions."""
        number = np.zeros_like(self.doubtful)
        for question in template.split():
            trait, place = split_question(question)
            if question not in self._seen:
                self._seen[question] = self._columns[trait][self._find(place)]
            number = number * sizes[trait] + self._seen[question]
        return number

    def _find(self, place: str) -> Indices:
        if place not in _SEARCHES:
            return self.doubtful + int(place)
        if place not in self._seen:
            matches = _SEARCHES[place][self.tags]
            rank = matches.cumsum()[self.doubtful]
            nearest = rank if place[0] == ">" else rank - matches[self.doubtful] - 1
            self._seen[place] = np.flatnonzero(matches)[nearest]
        return self._seen[place]

    def decide(self) -> None:
        """Give each doubtful word its best tag, and keep in doubt those with a close second."""
        best = self.scores.argmax(axis=1)
        self.tags[self.doubtful] = best
        lead = self.scores[np.arange(len(best)), best]
        close = np.count_nonzero(self.scores > (lead - _SURE)[:, None], axis=1) > 1
        self.doubtful, self.scores, self._seen = self.doubtful[close], self.scores[close], {}


def split_question(question: str) -> tuple[str, str]:
    """The trait that a question asks about, and where: "tag-1" gives "tag" and "-1"."""
    trait = "tag" if question.startswith("tag") else question[:4]
    return trait, question[len(trait) :]


@dataclass(frozen=True)
class _Template:
    """All the rules of one round that ask the same questions."""

    questions: str
    rule_of: NDArray[np.uint16]
    """The row of `votes` for each context. Row 0 is no rule."""
    votes: Scores


class Rules:
    """The rule table: a line of values for each trait, then rounds of rules."""

    def __init__(self, lines: Sequence[str]) -> None:
        rows = [line.split("\t") for line in lines]
        self.values = {"tag": TAGS, **{row[0]: row[1:] for row in rows[: len(TRAITS)]}}
        self.sizes = {trait: len(values) for trait, values in self.values.items()}
        self._numbers = {t: {v: n for n, v in enumerate(vs)} for t, vs in self.values.items()}
        rounds: dict[str, dict[str, list[list[str]]]] = {}
        for name, questions, *rule in rows[len(TRAITS) :]:
            rounds.setdefault(name, {}).setdefault(questions, []).append(rule)
        self._rounds = [[self._compile(*t) for t in found.items()] for found in rounds.values()]

    def _compile(self, questions: str, rules: list[list[str]]) -> _Template:
        traits = [split_question(question)[0] for question in questions.split()]
        rule_of = np.zeros(prod(self.sizes[trait] for trait in traits), np.uint16)
        votes = np.zeros((len(rules) + 1, len(TAGS)), np.int16)
        for row, (answers, cast) in enumerate(rules, 1):
            context = 0
            for trait, answer in zip(traits, answers.split(), strict=True):
                context = context * self.sizes[trait] + self._numbers[trait][answer]
            rule_of[context] = row
            cells = iter(cast.split())
            for tag in cells:
                votes[row, INDEX[tag]] = int(next(cells))
        return _Template(questions, rule_of, votes)

    def apply(self, entries: Entries) -> Scene:
        """The scene after every round."""
        scene = Scene(entries)
        for templates in self._rounds:
            for template in templates:
                rules = template.rule_of[scene.contexts(template.questions, self.sizes)]
                scene.scores += template.votes.take(rules, axis=0)
            scene.decide()
        return scene
