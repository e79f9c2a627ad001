"""Read the clauses of an English sentence."""

from lexbuild.clauses.clause import Clause, Complement, Construction, Place
from lexbuild.clauses.english import fillers
from lexbuild.clauses.english.children import Children
from lexbuild.clauses.english.gaps import may_have_gap, unexpressed_antecedent
from lexbuild.clauses.english.obliques import WORD, obliques
from lexbuild.clauses.english.subjects import understood_subject
from lexbuild.clauses.english.tree import EnglishTree
from lexbuild.english import grammar
from lexbuild.tokens import Sentence

_NOT_A_PREDICATE = {"aux", "aux:pass", "case", "compound", "cop", "fixed", "flat", "mark"}
_CORE = Place.CORE


def read_english(sentence: Sentence) -> list[Clause]:
    """One clause for each lexical verb, in the sentence's order."""
    verbs = [
        index
        for index, token in enumerate(sentence)
        if token.upos == "VERB"
        and token.relation not in _NOT_A_PREDICATE
        and (token.lemma.isalpha() or WORD.fullmatch(token.lemma))
    ]
    if not verbs:
        return []
    tree = EnglishTree(sentence)
    return [_Reading(tree, verb).clause() for verb in verbs]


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
        self.gapped |= attributive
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
        if self.subject is None:
            bare = direct is None and not passive and not self.found
            subject = understood_subject(tree, verb, bare)
        else:
            subject = tree.referent(self.subject, verb)
        if passive:
            promoted, subject = subject, None
            if promoted is None:
                self.gapped = True
            elif self.stranded is not None and direct is None:  # "the bed was slept in"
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

    def _add_stranded(self, index: int) -> None:
        assert self.stranded is not None
        preposition = self.tree.tokens[self.stranded].form.lower()
        if preposition.isalpha() and not (preposition == "by" and self.tag == "VBN"):
            self._add(f"obl:{self.tree.usual_spelling(preposition)}", index, Place.NEXT)
            self.stranded = None
