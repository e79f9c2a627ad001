"""Run a spaCy pipeline, with the answers of `Language.pipe` in about half its time."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import spacy
from spacy.pipeline.transition_parser import Parser
from thinc.api import NumpyOps, set_current_ops

from lexbuild.english.headlines import sentence_case
from lexbuild.tokens import ROOT, Sentence, Token
from lexbuild_spacy.attributes import Attributes, Described, described

_BATCH = 128
# spaCy cuts the stop from these, and then parses it as a noun: "Lee et al. found", "pipe no. 4".
_ABBREVIATION = re.compile(r"\b(?:(?<=et )al\.(?=.)|[Nn]os?\.(?= ?\d))")
_NUMBER = re.compile(r"\bno(?=\. ?\d)")
"""The model has met only "No. 4"."""


class Pipeline:
    """A loaded model, on a GPU if spaCy finds one."""

    def __init__(self, folder: Path) -> None:
        self._on_cpu = not spacy.prefer_gpu()
        if self._on_cpu:
            # NumPy's BLAS is faster than the BLIS that spaCy bundles.
            set_current_ops(NumpyOps(use_blis=False))
        self._nlp: Any = spacy.load(folder)
        self._attributes = Attributes(self._nlp) if Attributes.suits(self._nlp) else None
        replaced = Attributes.STEPS if self._attributes else ()
        self._steps = [step for name, step in self._nlp.pipeline if name not in replaced]

    def tag(self, texts: Sequence[str]) -> list[list[Sentence]]:
        tagged: list[list[Sentence]] = [[] for _ in texts]
        # A batch is parsed in as many rounds as its longest text needs.
        order = sorted((at for at, text in enumerate(texts) if text), key=lambda at: len(texts[at]))
        # Outside a memory zone, the vocabulary keeps every word that it has ever met.
        with self._nlp.memory_zone():
            for first in range(0, len(order), _BATCH):
                batch = order[first : first + _BATCH]
                docs = self._annotate([self._tokenise(texts[at]) for at in batch])
                words = self._attributes.of(docs) if self._attributes else map(described, docs)
                for at, doc, found in zip(batch, docs, words, strict=True):
                    tagged[at] = list(_sentences(texts[at], doc, found))
        return tagged

    def _tokenise(self, text: str) -> Any:
        if self._nlp.lang != "en":
            return self._nlp.make_doc(text)
        doc = self._nlp.make_doc(_NUMBER.sub("No", sentence_case(text)))
        for match in _ABBREVIATION.finditer(text):
            if (span := doc.char_span(*match.span())) is not None and len(span) == 2:
                with doc.retokenize() as retokenizer:
                    retokenizer.merge(span)
        return doc

    def _annotate(self, docs: list[Any]) -> list[Any]:
        for step in self._steps:
            if isinstance(step, Parser) and self._on_cpu and step.cfg["beam_width"] == 1:
                _parse(step, docs)
            elif hasattr(step, "pipe"):
                docs = list(step.pipe(docs, batch_size=len(docs)))
            else:
                docs = list(map(step, docs))
        return docs


def _parse(parser: Any, docs: list[Any]) -> None:
    """Greedy parsing or entity finding, a round of moves at a time.

    spaCy's own loop releases the GIL, only to take it again for each move that it considers.
    """
    scorer, states = parser.model.predict(docs), parser.moves.init_batch(docs)
    unfinished = [state for state in states if not state.is_final()]
    while unfinished:
        unfinished = parser.transition_states(unfinished, scorer.predict(unfinished))
    scorer.clear_memory()
    parser.set_annotations(docs, states)


def _sentences(text: str, doc: Any, words: list[Described]) -> Iterator[Sentence]:
    for span in doc.sents if doc.has_annotation("SENT_START") else [doc[:]]:
        first = span.start
        yield [
            Token(
                text[word.idx : word.idx + len(word)],
                word.idx,
                lemma,
                upos,
                feats,
                word.ent_type_,
                ROOT if word.head.i == word.i else word.head.i - first,
                relation,
            )
            for word, (lemma, upos, feats, relation) in zip(
                span, words[first : span.end], strict=True
            )
        ]
