"""Sort a verb's children by their part in its clause, and read its voice and construction."""

from lexbuild.clauses.clause import Construction, Dependent, Place
from lexbuild.clauses.english import fillers
from lexbuild.clauses.english.tree import EnglishTree
from lexbuild.clauses.reading import Reading
from lexbuild.english import grammar
from lexbuild.english.nouns import is_noun
from lexbuild.english.penn import verb_tag
from lexbuild.tokens import ROOT

_MODIFIERS = ("NOUN", "PROPN", "ADJ", "DET", "NUM")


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
        if self.tag == "VBN" and tree.is_stranded(self.verb + 1):
            self.stranded = self.verb + 1
        for index in tree.children[self.verb]:
            token = tokens[index]
            relation = token.relation
            if relation == "punct" or token.upos == "PUNCT":
                continue
            if relation == "nsubj" or relation == "csubj":
                self.subject = index
            elif relation == "obj" and token.entity == "DATE" and token.upos != "NOUN":
                self.optional.append(index)  # "died Monday"
            elif relation == "obj" and token.upos == "VERB" and verb_tag(token.feats) == "VBG":
                self.clausal.append(index)  # "likes swimming"
            elif relation == "obj":
                if self.direct is None:
                    self.direct = index
                elif tree.left_edge(index) == self.direct + 1 and self.indirect is None:
                    # "sold them the farm", parsed with two objects
                    self.indirect, self.direct = self.direct, index
            elif relation == "obl:npmod" and self._is_named_object(index):
                self.direct = index
            elif relation.startswith("obl"):
                if token.upos == "ADP":
                    self.stranded = index
                else:
                    self.optional.append(index)
            elif relation == "advmod" or relation == "advcl":
                self.optional.append(index)
            elif relation in ("aux", "aux:pass", "cop"):
                self.auxiliary = index
                # A participle that is tagged as a verb is a passive in "she is shocked", too.
                self.marked_passive |= relation == "aux:pass" or (
                    relation == "cop" and self.tag == "VBN"
                )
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
                word = token.form.lower()
                if word in grammar.PARTICLES:
                    self.particle = word
                else:  # "was spoken of"
                    self.stranded = index

    def _is_named_object(self, index: int) -> bool:
        """Parsers take the name in "she had not scared Dan" for an adverbial."""
        follows = self.subject is not None and index == self.verb + 1
        return follows and self.tree.tokens[index].entity == "PERSON"

    def construction(self) -> Construction:
        token = self.token
        if token.relation == "amod" or self._is_inside_compound():
            return Construction.ATTRIBUTIVE
        if self.marked_infinitive:
            return Construction.INFINITIVE
        if self.subject is not None or self.tree.is_finite(self.verb):
            imperative = "Mood=Imp" in token.feats
            return Construction.IMPERATIVE if imperative else Construction.FINITE
        if self.tag == "VBG" or self.tag == "VBN":
            return Construction.PARTICIPLE
        return Construction.IMPERATIVE if token.head == ROOT else Construction.INFINITIVE

    def may_be_noun(self) -> bool:
        """Whether an -ing form may be no verb at all: "for binding sites", "binding of zinc"."""
        if self.tag != "VBG" or self.auxiliary is not None:
            return False
        after = self.tree.tokens[self.verb + 1 : max(self.direct or 0, self.verb + 1) + 1]
        bare = {token.upos for token in after} == {"NOUN"} or [t.form for t in after] == ["of"]
        return bare and is_noun(self.token.form.lower())

    def _is_inside_compound(self) -> bool:
        """Parsers make a clause of "DNA binding site". No modifier in a compound is plural."""
        if not (self.verb and self.direct and self.may_be_noun()):
            return False
        before = self.tree.tokens[self.verb - 1]
        return before.upos in _MODIFIERS and "Plur" not in before.feats

    def is_passive(self) -> bool:
        if self.tag == "VBG":
            return False
        if self.marked_passive:
            return True
        tree, token = self.tree, self.token
        # In "the coat found there", a past tense can only be a mistagged participle.
        participle = self.tag == "VBN" or (self.tag == "VBD" and token.relation == "acl")
        if not participle or self.auxiliary is not None:
            return False
        if tree.child(self.verb, ("obl:agent",)) is not None:
            return self.direct is None
        if token.relation == "conj" and tree.child(token.head, ("aux", "aux:pass")) is not None:
            # "was caught and fined", but "has caught and fined them"
            return tree.child(token.head, ("aux:pass",)) is not None and self.direct is None
        # "the barn built in May"; with a subject or an object it is a mistagged past tense.
        return self.subject is None and self.direct is None
