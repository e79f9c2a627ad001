"""Read the clauses of an English sentence."""

from lexbuild.clauses.clause import Complement, Construction, Dependent, Place
from lexbuild.clauses.english import fillers
from lexbuild.clauses.english.idioms import idiom_at
from lexbuild.clauses.english.obliques import WORD, obliques
from lexbuild.clauses.english.understood import understood_subject, unexpressed_antecedent
from lexbuild.clauses.reading import NOT_A_PREDICATE, Reading
from lexbuild.english import grammar
from lexbuild.tokens import Token

_CORE = Place.CORE


class EnglishReading(Reading):
    """It knows English words, and the errors that parsers make with them."""

    @staticmethod
    def takes(verb: Token) -> bool:
        is_word = verb.lemma.isalpha() or WORD.fullmatch(verb.lemma)
        return bool(is_word) and not verb.relation.startswith(NOT_A_PREDICATE)

    def phrase(self, slot: str, index: int, place: Place) -> Dependent:
        return fillers.phrase(self.tree, slot, index, place)

    def read_phrases(self, construction: Construction, passive: bool) -> None:
        self._read_nominals(passive)
        for dependent in obliques(self, passive):
            self._append(dependent)

    def idiom(self) -> str:
        return idiom_at(self.tree, self.verb, self.direct)

    def _is_complement(self, index: int, sort: Complement) -> bool:
        # Parsers also give this relation to the first half of "It rained; we stayed in".
        is_before = index < self.verb and self.tree.tokens[index].relation == "ccomp"
        if is_before and not (self.subject is not None and self._reports(sort)):
            return False
        # A clause follows another complement only if that is a predicate: "made clear that".
        is_clause = self.tree.tokens[index].relation != "xcomp"
        return not self.found or (is_clause and self.complement is Complement.PREDICATIVE)

    def _objects(self) -> tuple[int | None, int | None]:
        """The direct one and the indirect one."""
        tree, direct, indirect = self.tree, self.direct, None
        for index in self.objects:
            if tree.tokens[index].relation == "iobj":
                if tree.child(index, ("case",)) is None:
                    indirect = index
                else:
                    self.optional.append(index)
            elif direct is not None and indirect is None and tree.left_edge(index) == direct + 1:
                indirect, direct = direct, index  # "sold them the farm", parsed with two objects
        self.direct = direct
        return direct, indirect

    def _read_nominals(self, passive: bool) -> None:
        tree, verb = self.tree, self.verb
        direct, indirect = self._objects()
        subject: int | None
        if self.subject is not None:
            subject = tree.referent(self.subject, verb)
        elif tree.child(verb, ("csubj:pass",)) is not None:
            subject = None
        else:
            bare = direct is None and not passive and not self.found
            subject = understood_subject(tree, verb, bare)
        if passive:
            promoted, subject = subject, None
            if promoted is None:
                self.gapped = not self._has("ccomp")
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
            self._add(f"obl:{self.tree.language.adposition(preposition)}", index, Place.NEXT)
            self.stranded = None
