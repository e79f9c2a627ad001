"""Sort a verb's children by their part in its clause, and read its voice and construction."""

from lexbuild.clauses.clause import Construction, Dependent, Place
from lexbuild.clauses.english import fillers
from lexbuild.clauses.english.tree import EnglishTree
from lexbuild.clauses.reading import Reading
from lexbuild.tokens import ROOT


class Children(Reading):
    """The surface relations of one English verb."""

    tree: EnglishTree

    def __init__(self, tree: EnglishTree, verb: int) -> None:
        super().__init__(tree, verb)
        self.stranded: int | None = None
        self.marked_infinitive = False
        self._sort()

    def phrase(self, slot: str, index: int, place: Place) -> Dependent:
        return fillers.phrase(self.tree, slot, index, place)

    def _sort(self) -> None:
        tree, tokens = self.tree, self.tree.tokens
        for index in tree.children[self.verb]:
            token = tokens[index]
            relation = token.relation
            if relation == "punct" or token.upos == "PUNCT":
                continue
            if relation == "nsubj" and self.subject is not None and index > self.verb:
                relation = "obj"  # "She sighed Jerry" has one subject, whatever a parser expects.
            if relation == "nsubj" or relation == "csubj":
                self.subject = index
            elif relation == "obj":
                if self.direct is None:
                    self.direct = index
                elif tree.left_edge(index) == self.direct + 1 and self.indirect is None:
                    # "sold them the farm", parsed with two objects
                    self.indirect, self.direct = self.direct, index
            elif relation.startswith("obl"):
                if token.upos == "ADP":
                    self.stranded = index
                else:
                    self.optional.append(index)
            elif relation == "advmod" or relation == "advcl":
                self.optional.append(index)
            elif relation in ("aux", "aux:pass", "cop"):
                self.auxiliary = index
                self.marked_passive |= relation == "aux:pass"
            elif relation == "xcomp" or relation == "ccomp":
                self.clausal.append(index)
            elif relation == "nsubj:pass" or relation == "csubj:pass":
                self.subject, self.marked_passive = index, True
            elif relation == "mark":
                self.marked_infinitive |= token.upos == "PART"
            elif relation == "iobj":
                if tree.child(index, ("case",)) is None:
                    self.indirect = index
                else:
                    self.optional.append(index)
            elif relation == "compound:prt" and not self.particle:
                self.particle = token.form.lower()

    def construction(self) -> Construction:
        token = self.token
        if token.relation == "amod":
            return Construction.ATTRIBUTIVE
        if self.marked_infinitive:
            return Construction.INFINITIVE
        if self.subject is not None or self.tree.is_finite(self.verb):
            imperative = "Mood=Imp" in token.feats
            return Construction.IMPERATIVE if imperative else Construction.FINITE
        if self.tag == "VBG" or self.tag == "VBN":
            return Construction.PARTICIPLE
        return Construction.IMPERATIVE if token.head == ROOT else Construction.INFINITIVE

    def is_passive(self) -> bool:
        if self.tag == "VBG":
            return False
        if self.marked_passive:
            return True
        tree, token = self.tree, self.token
        if self.auxiliary is not None:
            # "She is shocked" and "she was wept" are passive in form, whatever their labels.
            after_be = tree.tokens[self.auxiliary].lemma == "be"
            return after_be and self.tag in ("VBN", "VBD") and self.direct is None
        if self.tag != "VBN":
            return False
        if tree.child(self.verb, ("obl:agent",)) is not None:
            return self.direct is None
        if token.relation == "conj" and tree.child(token.head, ("aux", "aux:pass")) is not None:
            # "was caught and fined", but "has caught and fined them"
            return tree.child(token.head, ("aux:pass",)) is not None and self.direct is None
        # "the barn built in May"; with a subject or an object it is a mistagged past tense.
        return self.subject is None and self.direct is None
