"""Read the clauses of an English sentence."""

from lexbuild.clauses.clause import Clause, Complement, Construction, Place
from lexbuild.clauses.english import fillers
from lexbuild.clauses.english.children import Children
from lexbuild.clauses.english.gaps import may_have_gap, unexpressed_antecedent
from lexbuild.clauses.english.obliques import WORD, obliques
from lexbuild.clauses.english.tree import EnglishTree
from lexbuild.english import grammar
from lexbuild.tokens import ROOT, Sentence

_NOT_A_PREDICATE = {"aux", "aux:pass", "case", "compound", "cop", "fixed", "flat", "mark"}
_AFTER_STRANDED = {"ADP", "ADV", "AUX", "PART", "PUNCT", "SCONJ", "VERB"}
_CORE = Place.CORE


def read_english(sentence: Sentence) -> list[Clause]:
    """One clause for each lexical verb, in the sentence's order."""
    verbs = [
        index
        for index, token in enumerate(sentence)
        if token.upos == "VERB"
        and token.relation not in _NOT_A_PREDICATE
        and (token.lemma.isalpha() or WORD.fullmatch(token.lemma))
        and token.form.lower() not in grammar.VERBAL_PREPOSITIONS
        and not (token.form.istitle() and _in_title(sentence, index))
    ]
    if not verbs:
        return []
    tree = EnglishTree(sentence)
    return [_Reading(tree, verb).clause() for verb in verbs]


def _in_title(sentence: Sentence, index: int) -> bool:
    """Whether a capitalised word is part of a quoted title: the paper "Die Welt"."""
    if not 2 <= index < len(sentence) - 1 or not sentence[index + 1].form.istitle():
        return False
    # Speech such as "Ask Tom." has its stop inside the quotation marks.
    closing = next((t for t in sentence[index + 2 :] if not t.form.istitle()), sentence[-1])
    return sentence[index - 1].form == '"' and closing.form == '"'


class _Reading(Children):
    """Turns a verb's surface relations into slots."""

    def clause(self) -> Clause:
        construction = self.construction()
        attributive = construction is Construction.ATTRIBUTIVE
        passive = not attributive and self.is_passive()
        if not attributive:
            self._read_complement()
            self._read_nominals(passive)
            for dependent in obliques(self, passive):
                self._append(dependent)
        lemma = self.token.lemma.lower()
        entry = f"{lemma} {self.particle}" if self.particle else lemma
        plain = self._is_plain(construction, passive)
        self.gapped |= attributive or (self.token.relation != "xcomp" and self.may_be_noun())
        return self._clause(entry, construction, passive, plain)

    def _is_plain(self, construction: Construction, passive: bool) -> bool:
        if construction is Construction.FINITE:
            sure = self.marked_passive if passive else self._has("subj")
        else:
            sure = self.marked_infinitive and self.token.relation == "xcomp"
        if not sure or self.gapped:
            return False
        if passive:
            return True
        # In "the town that he arrived from" and "what he saw", an object is easily lost or found.
        fronted = any(found.slot == "obj" and found.token < self.verb for found in self.found)
        return not fronted and self.tree.relative_clause(self.verb) is None

    def _read_complement(self) -> None:
        tree, verb = self.tree, self.verb
        if len(self.clausal) > 1:
            self.clausal.sort(key=lambda index: (index < verb, index))
        for index in self.clausal:
            slot = "ccomp" if tree.tokens[index].relation == "ccomp" else "xcomp"
            sort = fillers.complement_of(tree, verb, index)
            if sort in (Complement.INFINITIVE, Complement.GERUND):  # "arranged for him to go"
                slot = "xcomp"
            # Parsers also give this relation to the first half of "It rained; we stayed in".
            if (
                tree.tokens[index].relation == "ccomp"
                and index < verb
                and not (self.subject is not None and self._reports(sort))
            ):
                continue
            # A clause follows another complement only if that is a predicate: "made clear that".
            if not self.found or (
                self.complement is Complement.PREDICATIVE and not self._has(slot)
            ):
                self._add_complement(slot, index, sort)
        if self.subject is not None:
            self._read_speech()

    def _read_nominals(self, passive: bool) -> None:
        tree, verb = self.tree, self.verb
        direct, indirect = self.direct, self.indirect
        subject: int | None
        if self.subject is None and direct is not None and self._is_inverted():
            subject, direct = direct, None
        elif self.subject is None:
            subject = tree.understood_subject(verb)
        else:
            subject = tree.referent(self.subject, verb)
        if passive:
            promoted, subject = subject, None
            if promoted is None:
                self.gapped = True
            elif self._strands() and direct is None:  # "the bed was slept in"
                self._add_stranded(promoted)
            elif direct is not None:  # "he was given a book"
                indirect = promoted
            elif not (self._has("ccomp") and tree.tokens[promoted].lemma.lower() == "it"):
                direct = promoted
        elif (antecedent := unexpressed_antecedent(tree, verb)) is not None:
            if self.stranded is not None:  # "the house he lived in"
                self._add_stranded(antecedent)
            elif tree.tokens[antecedent].lemma in grammar.ADVERBIAL_ANTECEDENTS:
                self.gapped = direct is None
            elif direct is None and self.complement in (Complement.NONE, Complement.PREDICATIVE):
                direct = antecedent  # "the book she wrote"
        if direct is None:  # "told him that ..." is one pattern, however it is labelled
            direct, indirect = indirect, None
        if direct is None and not passive and not self.found:
            self.gapped |= may_have_gap(tree, verb)
        self.gapped |= self.stranded is not None
        for other in self.optional:  # "Where did you put it?"
            self.gapped |= tree.tokens[other].lemma == "where"
        if subject is not None:
            self._add("subj", tree.referent(subject, verb), _CORE)
        if indirect is not None:
            self._add("iobj", tree.referent(indirect, verb), _CORE)
        if direct is not None:
            self._add("obj", tree.referent(direct, verb), _CORE)

    def _is_inverted(self) -> bool:
        """In "there came a cry" and "from the north came rain", the subject follows."""
        if not self.verb or self.tag not in ("VBD", "VBZ"):
            return False
        fronted = self.token.head == ROOT and any(i < self.verb for i in self.optional)
        return self.tree.tokens[self.verb - 1].form.lower() == "there" or (
            fronted and self.tree.tokens[0].upos == "ADP"
        )

    def _strands(self) -> bool:
        """Not if the parser merely lost the preposition's noun: "was stained with either dye"."""
        if self.stranded is None:
            return False
        after = self.tree.tokens[self.stranded + 1 : self.stranded + 2]
        return not after or after[0].upos in _AFTER_STRANDED or after[0].form in ("and", "but")

    def _add_stranded(self, index: int) -> None:
        assert self.stranded is not None
        preposition = self.tree.tokens[self.stranded].form.lower()
        if preposition.isalpha() and not (preposition == "by" and self.tag == "VBN"):
            self._add(f"obl:{self.tree.usual_spelling(preposition)}", index, Place.NEXT)
            self.stranded = None
