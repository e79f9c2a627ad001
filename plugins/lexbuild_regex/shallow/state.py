"""What the parser knows part-way through a sentence: its phrases, and the clauses still open."""

import re
from collections.abc import Iterator
from operator import add

from msgspec import Struct, field

from lexbuild.tokens import Sentence
from lexbuild_regex.shallow.phrases import Phrase, phrases

NONE = -1

# What may stand between a subject's first phrase and its verb: "the cost | of oil in Spain rose",
# "Tom | , our cook , left", "the man | who called left".
SUBJECT_TAIL = (
    r"(?:[FPR]|E(?=V)|[EG](?=[PK])|K){0,8}+"
    r"(?:,[NRPEJ][^,VAQ;]{0,8}+,|,?[WY][^VCWH&;Q]{0,4}+V[^VCWH&;Qn]{0,8}+)?[VA]"
)
VERB_FOLLOWS = re.compile(SUBJECT_TAIL).match
NOUN_KINDS = "NnoPF"


class Clause(Struct, eq=False):
    """A clause. Its numbers are token indices, or NONE for what has not been met."""

    outer: "Clause | None"
    head: "Clause | int"
    """What it will depend on: a word, or a clause whose verb may be still to come."""
    relation: str
    early: list[tuple[int, str]] = field(default_factory=list)
    """Dependents met before the verb, with their relations."""
    verb: int = NONE
    subject: int = NONE
    object: int = NONE
    predicate: int = NONE
    """What follows a copula. It becomes the clause's head in the end."""
    gap: int = NONE
    """A relative or question word whose role is not yet known."""
    stranded: int = NONE
    lemma: str = ""
    kind: str = ""
    place: int = NONE
    """The number of the verb's phrase."""
    passive: bool = False
    complete: bool = False
    """It has a clause as its complement."""
    inverted: bool = False
    """The subject follows the verb: "said Tom", "there is hope"."""
    finite: bool = False
    zero_relative: bool = False
    reports: bool = False
    """It may report the clause before it: '"Go," she said.'"""


class State:
    """The tree so far. A token that is its own head is not attached yet."""

    def __init__(self, tokens: Sentence, letters: str) -> None:
        self.tokens = tokens
        self.letters = letters
        # A semicolon's phrase at each end spares every rule a test for the edge.
        self.phrases: list[Phrase] = [_EDGE, *phrases(letters), _EDGE, _EDGE]
        self.kinds = "".join([phrase.kind for phrase in self.phrases])
        self.words = words = [0]
        """The head word of each phrase."""
        steps: list[int] = []
        relations: list[str] = []
        for phrase in self.phrases[1:-2]:
            words.append(len(steps) + phrase.head)
            steps += phrase.steps
            relations += phrase.relations
        words += (0, 0)
        self.heads = list(map(add, steps, range(len(steps))))
        self.relations = relations
        self.clause = Clause(None, NONE, "root")
        self.clauses = [self.clause]
        self.noun = NONE
        """The latest noun."""

    def lemma(self, place: int) -> str:
        return self.tokens[self.words[place]].lemma

    def attach(self, word: int, head: int, relation: str) -> None:
        self.heads[word] = head
        self.relations[word] = relation

    def add(self, word: int, relation: str) -> None:
        """Make a word depend on the verb of the current clause, now or when it comes."""
        clause = self.clause
        if clause.verb == NONE:
            clause.early.append((word, relation))
        else:
            self.heads[word] = clause.verb
            self.relations[word] = relation

    def open(self, relation: str, head: int | None = None) -> Clause:
        """Start a clause inside the current one, depending on `head` or else on that clause."""
        self.clause = Clause(self.clause, self.clause if head is None else head, relation)
        self.clauses.append(self.clause)
        return self.clause

    def open_beside(self, sibling: Clause, relation: str) -> Clause:
        """Start a clause that takes over from `sibling`, and depends on it."""
        self.clause = Clause(sibling.outer, sibling, relation)
        self.clauses.append(self.clause)
        return self.clause

    def enclosing(self) -> Iterator[Clause]:
        """The current clause and those around it, up to the first that lacks its verb."""
        clause: Clause | None = self.clause
        while clause and clause.verb != NONE:
            yield clause
            clause = clause.outer

    def waiting(self) -> Clause | None:
        """The nearest clause that still lacks its verb."""
        clause: Clause | None = self.clause
        while clause and clause.verb != NONE:
            clause = clause.outer
        return clause

    def outermost(self) -> Clause:
        clause = self.clause
        while clause.outer:
            clause = clause.outer
        return clause


(_EDGE,) = phrases(";")
