"""Gather the workers' batches: store the sentences, and set aside the clauses of the new ones."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from lexbuild.arrays import Flags, Ints, Records
from lexbuild.build.batch import Batch
from lexbuild.build.jobs import Receipt
from lexbuild.build.metadata import Metadata
from lexbuild.build.partitions import Partitions
from lexbuild.corpus.files import Source
from lexbuild.store import documents, evidence
from lexbuild.store.documents import DocumentRow, Pairs
from lexbuild.store.draft import Draft
from lexbuild.store.repeats import Sighting, Sightings

_PROBLEMS_KEPT = 10


@dataclass
class Totals:
    words: int = 0
    sentences: int = 0
    clauses: int = 0
    repeated: int = 0
    rejected: int = 0
    problems: list[str] = field(default_factory=list)
    """Why the first few rejected sentences were rejected."""
    chunks: int = 0
    cached_chunks: int = 0
    documents: int = 0


class _Begun(NamedTuple):
    file: int
    line: int
    metadata: Pairs


class Collector:
    """Takes batches in corpus order, so that every id is the same for any number of workers."""

    def __init__(
        self, sources: Sequence[Source], draft: Draft, partitions: Partitions, metadata: Metadata
    ) -> None:
        self.totals = Totals()
        self.file_words = np.zeros(len(sources), np.int64)
        self.notes: dict[str, dict[tuple[int, int], object]] = defaultdict(dict)
        """The model's, by verb, and then by the sentence's id and the verb's offset."""
        self.sightings = Sightings(draft)
        self._sources = sources
        self._draft = draft
        self._partitions = partitions
        self._metadata = metadata
        self._document = -1, 0
        """The source of the last passage, and the number of its document there."""

    def add(self, batch: Batch, receipt: Receipt) -> None:
        totals, sentences = self.totals, batch.sentences
        files = np.array(receipt.sources)[sentences["passage"]]
        # Sentences that were not tagged come last in a batch, but are numbered in their places.
        order = sentences["passage"].argsort(kind="stable").argsort()
        ids = totals.sentences + totals.repeated + 1 + order
        begun, own = self._documents(sentences, receipt)
        fresh, repeats = self._sighted(sentences["digest"], ids, totals.documents + own)
        clauses, verbs = batch.table.clauses, batch.vocabulary.verbs.listed
        for row, note in batch.notes.items():
            sentence, verb, start = (int(clauses[row][n]) for n in ("sentence", "verb", "start"))
            if fresh[sentence]:
                self.notes[verbs[verb]][int(ids[sentence]), start] = note

        written = np.array(list(map(self._partitions.is_wanted, verbs)), bool)
        shown = np.unique(clauses["sentence"][written[clauses["verb"]]])
        shown = shown[(fresh | repeats)[shown]]
        places = (
            x[shown].tolist() for x in (ids, files + 1, sentences["line"], sentences["column"])
        )
        texts = map(batch.texts.__getitem__, shown.tolist())
        evidence.write_sentences(self._draft, zip(*places, texts, strict=True))
        table = batch.table.keep(fresh[clauses["sentence"]])
        table.clauses["document"] = totals.documents + own[table.clauses["sentence"]]
        self._write_documents(begun, own, sentences["words"] * fresh)
        table.clauses["sentence"] = ids[table.clauses["sentence"]]
        table.renumber(batch.vocabulary, self._partitions.vocabulary)
        self._partitions.append(table)

        np.add.at(self.file_words, files[fresh], sentences["words"][fresh])
        totals.words += int(sentences["words"][fresh].sum())
        totals.sentences += int(fresh.sum())
        totals.repeated += int((~fresh).sum())
        totals.clauses += len(table.clauses)
        totals.chunks += 1
        totals.cached_chunks += receipt.cached and batch.tagged is None
        totals.rejected += len(batch.rejected)
        for rejected in batch.rejected[: _PROBLEMS_KEPT - len(totals.problems)]:
            source = self._sources[receipt.sources[rejected.passage]]
            totals.problems.append(f"{source.name}, {rejected.reason}")

    def _documents(self, sentences: Records, receipt: Receipt) -> tuple[list[_Begun], Ints]:
        """Those that begin in a batch, and each sentence's among them: 0 for an earlier one."""
        begun, of_passage = [], []
        for source, (document, line) in zip(receipt.sources, receipt.documents, strict=True):
            if self._document != (source, document.number):
                self._document = source, document.number
                begun.append(_Begun(source + 1, line, self._metadata.of(source, document)))
            of_passage.append(len(begun))
        return begun, np.array(of_passage)[sentences["passage"]]

    def _write_documents(self, begun: Sequence[_Begun], own: Ints, sentence_words: Ints) -> None:
        totals, last = self.totals, self.totals.documents
        words = np.bincount(own, sentence_words, len(begun) + 1).astype(int).tolist()
        counts = np.bincount(own, minlength=len(begun) + 1)
        firsts = (totals.sentences + totals.repeated + 1 + counts.cumsum()).tolist()
        documents.lengthen(self._draft, last, words[0])
        documents.write(
            self._draft,
            [
                DocumentRow(last + 1 + at, file, line, firsts[at], words[at + 1], metadata)
                for at, (file, line, metadata) in enumerate(begun)
            ],
        )
        totals.documents += len(begun)

    def _sighted(self, digests: Ints, ids: Ints, document_ids: Ints) -> tuple[Flags, Flags]:
        """Which sentences are new to the corpus, and which others are new to their document."""
        long = digests != 0
        columns = (column[long].tolist() for column in (digests, ids, document_ids))
        new, repeats = self.sightings.add(list(map(Sighting, *columns)))
        return ~long | np.isin(ids, new), np.isin(ids, repeats)
