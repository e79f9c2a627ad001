"""Gather the workers' batches: drop boilerplate, store the sentences and shard the clauses."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from lexbuild.arrays import Flags, Records
from lexbuild.build.batch import Batch
from lexbuild.build.jobs import Receipt
from lexbuild.corpus.files import Source
from lexbuild.induction.flat_items import FlatClause
from lexbuild.induction.shards import Shards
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


class Collector:
    """Takes batches in corpus order, so that every id is the same for any number of workers."""

    def __init__(
        self, sources: Sequence[Source], draft: Draft, shards: Shards, verbs: Sequence[str]
    ) -> None:
        self.totals = Totals()
        self.file_words = np.zeros(len(sources), np.int64)
        self.flat: dict[int, FlatClause] = {}
        """Clauses of short sentences, by their number in the corpus."""
        self._sources = sources
        self._draft = draft
        self._shards = shards
        self._verbs = set(verbs)

    def add(self, batch: Batch, receipt: Receipt) -> None:
        totals, sentences = self.totals, batch.sentences
        fresh = self._not_boilerplate(sentences)
        files = np.array(receipt.sources)[sentences["passage"]]
        ids = totals.sentences + np.cumsum(fresh)
        kept = fresh[batch.shard.clauses["sentence"]]
        if batch.flat:
            numbers = totals.clauses + np.cumsum(kept) - 1
            self.flat |= {int(numbers[at]): flat for at, flat in batch.flat.items() if kept[at]}

        shard = batch.shard.keep(kept)
        written = np.array(
            [not self._verbs or v in self._verbs for v in batch.vocabulary.verbs], bool
        )
        shown = np.unique(shard.clauses["sentence"][written[shard.clauses["verb"]]])
        self._draft.insert(
            "sentences",
            id=ids[shown],
            file_id=files[shown] + 1,
            line=sentences["line"][shown],
            col=sentences["column"][shown],
            text=[batch.texts[index] for index in shown.tolist()],
        )
        shard.clauses["sentence"] = ids[shard.clauses["sentence"]]
        shard.renumber(batch.vocabulary, self._shards.vocabulary)
        self._shards.append(shard)

        np.add.at(self.file_words, files[fresh], sentences["words"][fresh])
        totals.words += int(sentences["words"][fresh].sum())
        totals.sentences += int(fresh.sum())
        totals.repeated += int((~fresh).sum())
        totals.clauses += len(shard.clauses)
        totals.chunks += 1
        totals.cached_chunks += receipt.cached and batch.tagged is None
        totals.rejected += len(batch.rejected)
        for rejected in batch.rejected[: _PROBLEMS_KEPT - len(totals.problems)]:
            source = self._sources[receipt.sources[rejected.passage]]
            totals.problems.append(f"{source.name}, {rejected.reason}")

    def _not_boilerplate(self, sentences: Records) -> Flags:
        digests, first = np.unique(sentences["digest"], return_index=True)
        new = self._draft.first_sightings(digests.tolist())
        fresh: Flags = sentences["digest"] == 0
        fresh[first[[digest in new for digest in digests.tolist()]]] = True
        return fresh
