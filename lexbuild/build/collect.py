"""Gather the workers' batches: drop boilerplate, store the sentences and set the clauses aside."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from lexbuild.arrays import Flags, Ints, Records
from lexbuild.build.batch import Batch
from lexbuild.build.jobs import Receipt
from lexbuild.build.metadata import Metadata
from lexbuild.build.partitions import Partitions
from lexbuild.corpus.files import Source
from lexbuild.store import documents, evidence
from lexbuild.store.documents import DocumentRow
from lexbuild.store.draft import Draft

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


class Collector:
    """Takes batches in corpus order, so that every id is the same for any number of workers."""

    def __init__(
        self, sources: Sequence[Source], draft: Draft, partitions: Partitions, metadata: Metadata
    ) -> None:
        self.totals = Totals()
        self.file_words = np.zeros(len(sources), np.int64)
        self.notes: dict[str, dict[tuple[int, int], object]] = defaultdict(dict)
        """The model's, by verb, and then by the sentence's id and the verb's offset."""
        self._sources = sources
        self._draft = draft
        self._partitions = partitions
        self._metadata = metadata
        self._document = -1, 0
        """The source of the last passage, and the number of its document there."""

    def add(self, batch: Batch, receipt: Receipt) -> None:
        totals, sentences = self.totals, batch.sentences
        fresh = self._not_boilerplate(sentences)
        files = np.array(receipt.sources)[sentences["passage"]]
        ids = totals.sentences + np.cumsum(fresh)
        clauses, verbs = batch.table.clauses, batch.vocabulary.verbs.listed
        for row, note in batch.notes.items():
            sentence, verb, start = (int(clauses[row][n]) for n in ("sentence", "verb", "start"))
            if fresh[sentence]:
                self.notes[verbs[verb]][int(ids[sentence]), start] = note
        table = batch.table.keep(fresh[clauses["sentence"]])

        written = np.array(list(map(self._partitions.is_wanted, verbs)), bool)
        shown = np.unique(table.clauses["sentence"][written[table.clauses["verb"]]])
        places = (
            x[shown].tolist() for x in (ids, files + 1, sentences["line"], sentences["column"])
        )
        texts = map(batch.texts.__getitem__, shown.tolist())
        evidence.write_sentences(self._draft, zip(*places, texts, strict=True))
        table.clauses["document"] = self._documents(sentences, fresh, receipt)[
            table.clauses["sentence"]
        ]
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

    def _documents(self, sentences: Records, fresh: Flags, receipt: Receipt) -> Ints:
        """Store the documents that begin in a batch. Returns the id of each sentence's."""
        last, begun, of_passage = self.totals.documents, [], []
        for source, (document, line) in zip(receipt.sources, receipt.documents, strict=True):
            if self._document != (source, document.number):
                self._document = source, document.number
                begun.append((source + 1, line, self._metadata.of(source, document)))
            of_passage.append(len(begun))
        own = np.array(of_passage)[sentences["passage"]]
        words = np.bincount(own, sentences["words"] * fresh, len(begun) + 1).astype(int).tolist()
        counts = np.bincount(own[fresh], minlength=len(begun) + 1)
        firsts = (self.totals.sentences + 1 + counts.cumsum()).tolist()
        documents.lengthen(self._draft, last, words[0])
        documents.write(
            self._draft,
            [
                DocumentRow(last + 1 + at, file, line, firsts[at], words[at + 1], metadata)
                for at, (file, line, metadata) in enumerate(begun)
            ],
        )
        self.totals.documents += len(begun)
        return np.asarray(last + own)

    def _not_boilerplate(self, sentences: Records) -> Flags:
        digests, first = np.unique(sentences["digest"], return_index=True)
        new = self._draft.first_sightings(digests.tolist())
        fresh: Flags = sentences["digest"] == 0
        fresh[first[[digest in new for digest in digests.tolist()]]] = True
        return fresh
