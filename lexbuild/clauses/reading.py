"""What reading a clause takes in any language: filling slots, and finding reported speech."""

from abc import ABC, abstractmethod

from lexbuild.clauses.children import Children
from lexbuild.clauses.clause import Clause, Complement, Construction, Dependent, Place, Prior
from lexbuild.clauses.conjuncts import conjuncts
from lexbuild.clauses.entries import entry
from lexbuild.clauses.fillers import complement_of
from lexbuild.clauses.gaps import may_have_gap
from lexbuild.clauses.quotations import is_quoted, quotation_before
from lexbuild.clauses.tree import Tree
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


NOT_A_PREDICATE = ("aux", "case", "compound", "cop", "fixed", "flat", "mark")


class Reading(Children, ABC):
    """Turns a verb's surface relations into slots."""

    def __init__(self, tree: Tree, verb: int) -> None:
        super().__init__(tree, verb)
        self.found: list[Dependent] = []
        self.complement = Complement.NONE
        self.gapped = False

    @abstractmethod
    def read_phrases(self, construction: Construction, passive: bool) -> None:
        """Add the subject, the objects, the obliques and the adverbs."""

    @abstractmethod
    def phrase(self, slot: str, index: int, place: Place) -> Dependent:
        """A dependent that is a noun phrase, or stands where one would."""

    def predicate(self, slot: str, index: int, sort: Complement, place: Place) -> Dependent:
        """A dependent that is a clause or a predicate."""
        token = self.tree.tokens[index]
        other = "ADJECTIVE" if token.upos in ("ADJ", "VERB", "ADV") else "NOMINAL"
        kind = _COMPLEMENT_TYPES.get(sort, other)
        # "Got tired" and "got worse" are not about *tire* and *bad*.
        as_written = kind == "ADJECTIVE" and self.tree.language.has_dictionary
        return Dependent(
            slot, index, (token.form if as_written else token.lemma).lower(), kind, place
        )

    def clause(self) -> Clause:
        tree, construction, passive = self.tree, self.construction(), False
        if construction is Construction.ATTRIBUTIVE:
            self.gapped = True
        else:
            passive = self.is_passive()
            self._read_complements()
            self.read_phrases(construction, passive)
            if not (passive or self.complement or self._has("obj")):
                self.gapped |= may_have_gap(tree, self.verb)
        # The いる of "読んでいる" is a use of its verb, but shows no pattern.
        self.gapped |= self.token.relation.startswith(NOT_A_PREDICATE)
        coordinated = "conj" in tree.relations
        clause = Clause(
            entry(tree, self.verb, self.particle),
            self.verb,
            self.particle,
            self.found,
            conjuncts(tree, self.verb, self.found, self.phrase) if coordinated else [],
            self.tag,
            construction,
            passive,
            self.tag == "VBG" and self.auxiliary is not None,
            self.complement,
            self.gapped,
            self._is_plain(construction),
            self._mood(),
            self.idiom(),
        )
        if self.token.hints:
            self._take_hints(clause, self.token.hints)
        return clause

    def idiom(self) -> str:
        """The multiword verb that a dictionary lists, if the clause has one."""
        return ""

    def _mood(self) -> str:
        language, modal, negated = self.tree.language, "", False
        for index in self.tree.children[self.verb]:
            token = self.tree.tokens[index]
            if token.relation in ("aux", "advmod"):
                word = token.form.lower()
                modal = modal or language.modals.get(word, "")
                negated |= word in language.negations or "Polarity=Neg" in token.feats
        return f"{modal} not".lstrip() if negated else modal

    def _is_plain(self, construction: Construction) -> bool:
        if self.gapped or (self.token.hints and self.token.hints.confidence < 0.5):
            return False
        # In "the town that he arrived from" and "what he saw", an object is easily lost or found.
        is_fronted = (
            self.direct is not None and self.direct < self.verb and self.tree.language.fixed_order
        )
        if is_fronted or self.tree.relative_clause(self.verb) is not None:
            return False
        is_complement = construction is Construction.INFINITIVE and self.token.relation == "xcomp"
        return construction.tensed or is_complement

    def _read_complements(self) -> None:
        tree, verb = self.tree, self.verb
        for index in sorted(self.clausal, key=lambda index: (index < verb, index)):
            sort, relation = complement_of(tree, verb, index), tree.tokens[index].relation
            if self._is_complement(index, sort):
                is_open = relation == "xcomp" or sort in (Complement.INFINITIVE, Complement.GERUND)
                self._add_complement("xcomp" if is_open else "ccomp", index, sort)
        if self.subject is not None or (tree.is_finite(verb) and not tree.language.needs_subjects):
            self._read_speech()

    @abstractmethod
    def _is_complement(self, index: int, sort: Complement) -> bool:
        """Whether a clause or a predicate that the tree gives the verb is read as a complement."""

    def _take_hints(self, clause: Clause, hints: Hints) -> None:
        clause.hints = hints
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
