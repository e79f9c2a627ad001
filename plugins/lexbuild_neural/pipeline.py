"""From text, or from another source's tokens, to sentences as the network reads them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from lexbuild.arrays import Floats
from lexbuild.english.lemmas import lemma_of
from lexbuild.english.tokeniser import tokenise
from lexbuild.tokens import ROOT, Hints, Sentence, Token
from lexbuild_neural.network import Heads, Network, Scores
from lexbuild_neural.pieces import Pieces
from lexbuild_neural.senses import Senses

MOST_PIECES = 160
"""The network has seldom seen more at once, so a longer sentence is read in stretches."""

_PAUSES = (".!?", ";:—", ",")
"""Where to end such a stretch, the best first."""
_ENDS = ".!?\"')]"
_NEGLIGIBLE = 0.02
_NOUNS = ("NOUN", "PROPN")


class _Stretch(NamedTuple):
    """As much of a sentence as the network reads at once, which is nearly always all of it."""

    number: int
    """The sentence's."""
    start: int
    tokens: Sentence
    heads: Heads


class Pipeline:
    def __init__(self, network: Network, senses: Senses) -> None:
        self._network, self._senses = network, senses
        self._is_verb = np.array([tag.upos == "VERB" for tag in network.tags], np.float32)
        self._relations = {name: number for number, name in enumerate(network.relations)}
        universal = np.array([name.partition(":")[0] for name in network.relations])
        self._same_relation = (universal[:, None] == universal).astype(np.float32)

    def tag(self, texts: Sequence[str]) -> list[list[Sentence]]:
        stream = tokenise(texts)
        tokens = [Token(f, at, "", "") for f, at in zip(stream.forms, stream.starts, strict=True)]
        whole = [tokens[start:end] for start, end in stream.spans]
        opening = self.read(whole)
        tagged = [list(_sentences(text, opening[at])) for at, text in enumerate(whole)]
        # A text that turns out to hold several sentences is read again, a sentence at a time.
        self.read([sentence for text in tagged if len(text) > 1 for sentence in text])
        return tagged

    def read(self, sentences: Sequence[Sentence]) -> list[list[int]]:
        """Add hints, and tags or a tree where there are none. Whatever the tokens have is kept.

        Returns, for each, the tokens that seem to begin another sentence.
        """
        stretches = [
            stretch
            for number, sentence in enumerate(sentences)
            for stretch in self._stretches(number, sentence)
        ]
        pieces = [self._pieces(stretch.tokens) for stretch in stretches]
        heads = [stretch.heads for stretch in stretches]
        opening: list[list[int]] = [[] for _ in sentences]
        for at, scores in self._network.read(pieces, heads):
            number, start, tokens, has_tree = stretches[at]
            if not tokens[0].upos:
                self._add_tags(tokens, scores)
            if not has_tree:
                self._add_tree(tokens, scores, start)
            self._add_hints(sentences[number], scores, start)
            opening[number] += (start + np.flatnonzero(scores.opens > 0.5)).tolist()
        for stretch in stretches:
            if stretch.start and not stretch.heads:
                _join_roots(sentences[stretch.number])
        return opening

    def _pieces(self, tokens: Sentence) -> Pieces:
        joined = [False, *map(_is_joined, tokens, tokens[1:])]
        return self._network.cutter.cut([token.form for token in tokens], joined)

    def _stretches(self, number: int, sentence: Sentence) -> Iterator[_Stretch]:
        sizes = [len(self._network.cutter.word(token.form)[0]) for token in sentence]
        start = 0
        while start < len(sentence):
            end = len(sentence)
            if sum(sizes[start:]) > MOST_PIECES:
                limit = start + int(np.cumsum(sizes[start:]).searchsorted(MOST_PIECES, "right"))
                later_half = range(limit, (start + limit) // 2, -1)
                pauses = (at for m in _PAUSES for at in later_half if sentence[at - 1].form in m)
                end = next(pauses, limit)
            tokens, heads = sentence[start:end], None
            if sentence[0].relation:
                heads = [
                    token.head - start if start <= token.head < end else at
                    for at, token in enumerate(tokens)
                ]
            yield _Stretch(number, start, tokens, heads)
            start = end

    def _add_tags(self, tokens: Sentence, scores: Scores) -> None:
        tags, entities = scores.tags.argmax(1).tolist(), scores.entities.tolist()
        for token, tag, entity in zip(tokens, tags, entities, strict=True):
            token.upos, token.feats, lemma = self._network.tags[tag]
            token.lemma = lemma or lemma_of(token.form, token.upos, token.feats)
            token.entity = self._network.entities[entity]

    def _add_tree(self, tokens: Sentence, scores: Scores, start: int) -> None:
        below_root = scores.relations.copy()
        below_root[:, self._relations["root"]] = 0
        heads, relations = scores.heads.tolist(), below_root.argmax(1).tolist()
        for at, (token, head, relation) in enumerate(zip(tokens, heads, relations, strict=True)):
            if head == at:
                token.head, token.relation = ROOT, "root"
            else:
                token.head, token.relation = start + head, self._network.relations[relation]

    def _add_hints(self, sentence: Sentence, scores: Scores, start: int) -> None:
        tokens, verbs = sentence[start : start + len(scores.heads)], []
        for at, (token, type) in enumerate(zip(tokens, scores.types.tolist(), strict=True)):
            if token.upos in _NOUNS:
                token.hints = Hints(type=self._network.types[type])
            elif token.upos == "VERB":
                verbs.append(at)
        if not verbs:
            return
        confidences = self._confidences(tokens, scores)[verbs].tolist()
        for verb, confidence in zip(verbs, confidences, strict=True):
            chances, vector = scores.arguments[verb], scores.vectors[verb]
            likely = np.flatnonzero(chances > _NEGLIGIBLE).tolist()
            tokens[verb].hints = Hints(
                confidence=round(confidence, 2),
                arguments={tokens[at].start: round(float(chances[at]), 2) for at in likely},
                sense=self._senses.choose(sentence, start + verb, vector),
                vector=vector.tobytes(),
            )

    def _confidences(self, tokens: Sentence, scores: Scores) -> Floats:
        """For each word: P(it is a verb) * P(each of its dependents) * P(it has no other)."""
        words = np.arange(len(tokens))
        relations = [self._relation_number(token.relation) for token in tokens]
        labelled = (scores.relations * self._same_relation[relations]).sum(1)
        right = 1 - scores.arcs
        right[words, scores.heads] = scores.arcs[words, scores.heads] * labelled
        right[words, words] = 1
        right[[token.upos == "PUNCT" for token in tokens]] = 1
        return np.asarray(scores.tags @ self._is_verb * right.prod(0))

    def _relation_number(self, relation: str) -> int:
        return self._relations.get(relation.partition(":")[0], self._relations["parataxis"])


def _sentences(tokens: Sentence, opening: list[int]) -> Iterator[Sentence]:
    """If there are several, they are new tokens, with nothing but their forms and places."""
    cuts = [
        at
        for at in sorted(opening)
        if at and tokens[at - 1].form[-1] in _ENDS and not _is_joined(tokens[at - 1], tokens[at])
    ]
    if cuts:
        for start, end in pairwise([0, *cuts, len(tokens)]):
            yield [Token(token.form, token.start, "", "") for token in tokens[start:end]]
    elif tokens:
        yield tokens


def _join_roots(sentence: Sentence) -> None:
    """The roots of later stretches go under that of the first."""
    first, *others = [at for at, token in enumerate(sentence) if token.head == ROOT]
    for at in others:
        sentence[at].head, sentence[at].relation = first, "parataxis"


def _is_joined(before: Token, token: Token) -> bool:
    return before.start + len(before.form) == token.start
