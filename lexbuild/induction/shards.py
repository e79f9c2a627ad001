"""A corpus's clauses as integer arrays on disk, with the vocabulary that they index."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import IO, NamedTuple

import numpy as np

from lexbuild.induction.arrays import Flags, Ints, Numbering, Records

CLAUSE = np.dtype(
    [
        ("sentence", "i8"),
        ("verb", "i4"),
        ("form", "i4"),
        ("surface", "i4"),
        ("start", "i4"),
        ("length", "i4"),
        ("awkwardness", "i4"),
    ]
)
DEPENDENT = np.dtype(
    [(name, "i4") for name in ("clause", "slot", "word", "place", "start", "length")]
)


class Word(NamedTuple):
    lemma: str
    kind: str


class Surface(NamedTuple):
    """The facts of a `Clause` that do not depend on the model."""

    tag: str
    construction: str
    passive: bool
    progressive: bool
    complement: str
    gapped: bool
    has_subject: bool
    objects: int
    to_phrase: bool


@dataclass(frozen=True)
class Vocabulary:
    verbs: Numbering[str] = field(default_factory=Numbering)
    forms: Numbering[str] = field(default_factory=Numbering)
    surfaces: Numbering[Surface] = field(default_factory=Numbering)
    slots: Numbering[str] = field(default_factory=Numbering)
    words: Numbering[Word] = field(default_factory=Numbering)


@dataclass(frozen=True)
class Shard:
    """Clauses in corpus order. A dependent's `clause` is an index within its shard."""

    clauses: Records
    dependents: Records

    @cached_property
    def verb(self) -> Ints:
        """The verb of each dependent."""
        return np.asarray(self.clauses["verb"][self.dependents["clause"]])

    def bare(self, vocabulary: Vocabulary) -> Ints:
        """1 for each clause that has neither object nor complement."""
        bare = [not (surface.objects or surface.complement) for surface in vocabulary.surfaces]
        return np.take(np.array(bare, np.intp), self.clauses["surface"])

    def keep(self, wanted: Flags) -> "Shard":
        """Only the wanted clauses."""
        dependents = self.dependents[wanted[self.dependents["clause"]]]
        dependents["clause"] = (np.cumsum(wanted) - 1)[dependents["clause"]]
        return Shard(self.clauses[wanted], dependents)

    def renumber(self, old: Vocabulary, new: Vocabulary) -> None:
        clauses, dependents = self.clauses, self.dependents
        clauses["verb"] = new.verbs.of(old.verbs)[clauses["verb"]]
        clauses["form"] = new.forms.of(old.forms)[clauses["form"]]
        clauses["surface"] = new.surfaces.of(old.surfaces)[clauses["surface"]]
        dependents["slot"] = new.slots.of(old.slots)[dependents["slot"]]
        dependents["word"] = new.words.of(old.words)[dependents["word"]]


class Shards:
    """Shards in one scratch file. Each pass over them holds one in memory."""

    _SIZE = 100_000

    def __init__(self, file: IO[bytes]) -> None:
        self.vocabulary = Vocabulary()
        self._file = file
        self._written = 0
        self._waiting: list[Shard] = []
        self._waiting_size = 0

    def append(self, shard: Shard) -> None:
        shard.dependents["clause"] += self._waiting_size
        self._waiting.append(shard)
        self._waiting_size += len(shard.clauses)
        if self._waiting_size >= self._SIZE:
            self._flush()

    def _flush(self) -> None:
        if self._waiting:
            np.save(self._file, np.concatenate([shard.clauses for shard in self._waiting]))
            np.save(self._file, np.concatenate([shard.dependents for shard in self._waiting]))
            self._written += 1
            self._waiting, self._waiting_size = [], 0

    def __iter__(self) -> Iterator[Shard]:
        self._flush()
        self._file.seek(0)
        for _ in range(self._written):
            yield Shard(np.load(self._file), np.load(self._file))
