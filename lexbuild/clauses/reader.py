"""Read the clauses of a UD sentence."""

from lexbuild.clauses.clause import Clause, Complement, Construction, Dependent, Place
from lexbuild.clauses.completion import completed
from lexbuild.clauses.english.reader import EnglishReading
from lexbuild.clauses.english.tree import EnglishTree
from lexbuild.clauses.fillers import complement_of, kind_of
from lexbuild.clauses.places import place_after, place_on_either_side
from lexbuild.clauses.quotations import is_quoted
from lexbuild.clauses.reading import Reading
from lexbuild.clauses.slots import indirect_slot, object_slot, oblique_slot
from lexbuild.clauses.tree import Tree
from lexbuild.language import Language
from lexbuild.languages import language_of
from lexbuild.tokens import Sentence, Token, feature

_CORE = Place.CORE


def tree_of(sentence: Sentence, language: Language) -> Tree:
    return EnglishTree(sentence, language) if language.has_reader else completed(sentence, language)


def read_clauses(sentence: Sentence, language: str = "en") -> list[Clause]:
    """One clause for each verb, in the sentence's order."""
    data = language_of(language)
    reading = EnglishReading if data.has_reader else _Reading
    verbs = [
        at for at, token in enumerate(sentence) if token.upos == "VERB" and reading.takes(token)
    ]
    if not verbs:
        return []
    tree = tree_of(sentence, data)
    return [reading(tree, verb).clause() for verb in verbs]


class _Reading(Reading):
    """By UD's guidelines alone. It loses none of a verb's relations."""

    @staticmethod
    def takes(verb: Token) -> bool:
        return any(map(str.isalpha, verb.lemma))

    def phrase(self, slot: str, index: int, place: Place) -> Dependent:
        token = self.tree.tokens[index]
        word = token.form if token.upos in ("PRON", "DET") else token.lemma
        return Dependent(slot, index, word.lower(), kind_of(self.tree, index), place)

    def predicate(self, slot: str, index: int, sort: Complement, place: Place) -> Dependent:
        found = super().predicate(slot, index, sort, place)
        if sort is Complement.INFINITIVE:
            marker = self.tree.preposition(index, "mark")
            found.kind = self.tree.language.infinitives.get(marker, found.kind)
        return found

    def read_phrases(self, construction: Construction, passive: bool) -> None:
        tree = self.tree
        for index in self.clausal:
            if not self._is_complement(index, complement_of(tree, self.verb, index)):
                self._add_noun(oblique_slot(tree, index), index, _CORE)
        # 'Disse: "Vou."' may be annotated as two clauses side by side.
        speech = tree.child(self.verb, ("parataxis",))
        is_alone = not self.found and self.direct is None
        if speech is not None and is_alone and is_quoted(tree, self.verb, speech):
            self._add_complement("ccomp", speech, Complement.QUOTATION)
        self._read_objects()
        if construction is not Construction.IMPERSONAL:
            self._read_subject(passive)
        self._read_obliques(passive)
        self._read_disputed()
        self.found.sort(key=lambda found: found.token)
        alone = self.auxiliary is None and self.subject is None and not self._has("obj")
        if self.tag == "VBN" and alone and not (passive or self.complement):
            # "a casa vendida" and "o trem chegado" look alike, unless they follow "hat ... und".
            self.gapped |= self.token.relation != "conj" or not tree.is_finite(self.token.head)

    def _is_complement(self, index: int, sort: Complement) -> bool:
        """The predicate of "gilt als Held" is an oblique."""
        return sort is not Complement.PREDICATIVE or not self.tree.preposition(index)

    def _read_objects(self) -> None:
        tree = self.tree
        for index in self.objects:
            relation = tree.tokens[index].relation
            named = indirect_slot if relation == "iobj" else object_slot
            slot = "obj" if relation == "obl:patient" else named(tree, index)
            self._add_noun(slot, index, _CORE)

    def _read_subject(self, passive: bool) -> None:
        tree, subject = self.tree, self.subject
        complete = self._has("obj") or self._has("ccomp")
        if subject is not None:
            subject = tree.referent(subject, self.verb)
        # A passive may keep its object and have no subject: Finnish "talo rakennettiin".
        elif not (passive and complete) and tree.child(self.verb, ("expl:impers",)) is None:
            subject = tree.understood_subject(self.verb)
        if subject is not None and subject != self.verb:
            slot = "subj" if not passive else "iobj" if self._has("obj") else "obj"
            self._add(slot, subject, _CORE)
        elif passive and not complete:  # "foi preso" has dropped what would be its object.
            self.gapped = not any(found.slot.startswith("obl") for found in self.found)

    def _read_obliques(self, passive: bool) -> None:
        tree, verb, agent = self.tree, self.verb, self.agent() if passive else None
        for index in self.optional:
            token = tree.tokens[index]
            if index == agent:
                self._add_noun("subj", index, _CORE)
            elif token.relation not in ("advcl", "advmod"):
                self._add_noun(oblique_slot(tree, index), index, self._place(index))
            elif (
                token.relation == "advmod"
                and token.upos == "ADV"
                and not _is_grammatical(token.feats)
            ):
                place = place_after(tree, verb, index)
                self._append(Dependent("advmod", index, token.form.lower(), "adverb", place))

    def _read_disputed(self) -> None:
        """In "faz parte do grupo" and "legt Wert auf Ruhe", the phrase may be the verb's too."""
        tree, direct = self.tree, self.direct
        for index in tree.children[direct] if direct is not None else ():
            if tree.tokens[index].relation == "nmod" and tree.preposition(index):
                self._add(oblique_slot(tree, index), index, Place.DISPUTED)

    def _place(self, index: int) -> Place:
        """A treebank may say outright which obliques are arguments."""
        relation = self.tree.tokens[index].relation
        if relation == "obl:arg":
            return _CORE
        if relation == "obl:mod":
            return Place.SET_OFF
        return place_on_either_side(self.tree, self.verb, index)

    def _add_noun(self, slot: str, index: int, place: Place) -> None:
        referent = self.tree.referent(index, self.verb)
        taken = referent == self.verb or any(found.token == referent for found in self.found)
        self._add(slot, index if taken else referent, place)


def _is_grammatical(feats: str) -> bool:
    """Such adverbs as "not" and "where" go with any verb."""
    asks = not {"Int", "Neg", "Rel"}.isdisjoint(feature(feats, "PronType"))
    return asks or bool(feature(feats, "Polarity"))
