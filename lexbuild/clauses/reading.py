"""What reading a clause takes in any language: filling slots, and finding reported speech."""

from abc import ABC, abstractmethod

from lexbuild.clauses.clause import Clause, Complement, Construction, Dependent, Place, Prior
from lexbuild.clauses.conjuncts import conjuncts
from lexbuild.clauses.quotations import is_quoted, quotation_before
from lexbuild.clauses.tree import Tree
from lexbuild.english.penn import verb_tag
from lexbuild.tokens import ROOT, Hints

_COMPLEMENT_TYPES = {
    Complement.THAT: "CLAUSE",
    Complement.FINITE: "CLAUSE",
    Complement.QUESTION: "QUESTION",
    Complement.QUOTATION: "QUOTATION",
    Complement.INFINITIVE: "INFINITIVE",
    Complement.BARE: "INFINITIVE",
    Complement.GERUND: "GERUND",
}


class Reading(ABC):
    """One verb being read. Its surface relations are token indices."""

    def __init__(self, tree: Tree, verb: int) -> None:
        self.tree = tree
        self.verb = verb
        self.token = tree.tokens[verb]
        self.tag = verb_tag(self.token.feats)
        self.subject: int | None = None
        self.direct: int | None = None
        self.indirect: int | None = None
        self.auxiliary: int | None = None
        self.particle = ""
        self.marked_passive = self.gapped = False
        self.clausal: list[int] = []
        self.optional: list[int] = []
        self.found: list[Dependent] = []
        self.complement = Complement.NONE

    @abstractmethod
    def phrase(self, slot: str, index: int, place: Place) -> Dependent:
        """A dependent that is a noun phrase, or stands where one would."""

    def predicate(self, slot: str, index: int, sort: Complement, place: Place) -> Dependent:
        """A dependent that is a clause or a predicate."""
        token = self.tree.tokens[index]
        other = "ADJECTIVE" if token.upos in ("ADJ", "VERB", "ADV") else "NOMINAL"
        kind = _COMPLEMENT_TYPES.get(sort, other)
        return Dependent(slot, index, token.lemma.lower(), kind, place)

    def _clause(self, entry: str, construction: Construction, passive: bool, plain: bool) -> Clause:
        coordinated = "conj" in self.tree.relations
        clause = Clause(
            entry,
            self.verb,
            self.particle,
            self.found,
            conjuncts(self.tree, self.verb, self.found, self.phrase) if coordinated else [],
            self.tag,
            construction,
            passive,
            self.tag == "VBG" and self.auxiliary is not None,
            self.complement,
            self.gapped,
            plain,
        )
        if self.token.hints:
            self._take_hints(clause, self.token.hints)
        return clause

    def _take_hints(self, clause: Clause, hints: Hints) -> None:
        clause.confidence, clause.sense = hints.confidence, hints.sense
        clause.plain &= hints.confidence >= 0.5
        tokens = self.tree.tokens
        for found in clause.candidates:
            noun = tokens[self.tree.meant(found.token)].hints
            argument = None
            if hints.arguments is not None:
                argument = hints.arguments.get(tokens[found.token].start, 0.0)
            found.prior = Prior(noun.type if noun else "", argument)

    def _read_speech(self) -> None:
        """Find what a verb reports, where the tree does not make that its complement."""
        tree, verb = self.tree, self.verb
        if self.found or self.marked_passive:
            return
        # '"Why?" he asked her' has a listener, and no other sort of object.
        listener = None if self.direct is None else tree.tokens[self.direct]
        if listener and listener.upos not in ("PRON", "PROPN"):
            return
        head = self.token.head
        if (quotation := quotation_before(tree, self._start())) is not None:
            self._add_complement("ccomp", quotation, Complement.QUOTATION)
        elif self.token.relation == "parataxis" and head != ROOT:
            # "The plan, she said, has failed."
            quoted = is_quoted(tree, verb, head)
            sort = Complement.QUOTATION if quoted else Complement.FINITE
            if self._reports(sort):
                self._add_complement("ccomp", head, sort)

    def _add_complement(self, slot: str, index: int, sort: Complement) -> None:
        self.found.append(self.predicate(slot, index, sort, Place.CORE))
        self.complement = sort

    def _reports(self, sort: Complement) -> bool:
        """Whether the verb can report an earlier clause: "It failed, she said." """
        if self.found or self.marked_passive:
            return False
        if sort is Complement.QUOTATION:
            return True
        tree = self.tree
        before = tree.tokens[max(self._start() - 1, 0)]
        after = tree.tokens[self.verb + 1 : self.verb + 2]
        ends = (self.subject or 0) > self.verb or not after or after[0].upos == "PUNCT"
        return self.direct is None and before.form == "," and ends

    def _start(self) -> int:
        """Of "she said", "disse ela" or "ha detto"."""
        if self.subject is not None:
            return min(self.tree.left_edge(self.subject), self.verb)
        return self.verb if self.auxiliary is None else min(self.auxiliary, self.verb)

    def _has(self, slot: str) -> bool:
        return any(found.slot == slot for found in self.found)

    def _add(self, slot: str, index: int, place: Place) -> None:
        self._append(self.phrase(slot, index, place))

    def _append(self, dependent: Dependent) -> None:
        """A word fills one slot, even where it is both understood and spelt out."""
        for found in self.found:
            if found.token == dependent.token:
                return
        self.found.append(dependent)
