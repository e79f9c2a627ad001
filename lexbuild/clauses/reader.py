"""Read the clauses of a UD sentence."""

from lexbuild.clauses.children import Children
from lexbuild.clauses.clause import Clause, Complement, Construction, Dependent, Place
from lexbuild.clauses.completion import completed
from lexbuild.clauses.english.reader import read_english
from lexbuild.clauses.entries import entry
from lexbuild.clauses.fillers import complement_of
from lexbuild.clauses.languages import language_of
from lexbuild.clauses.places import place_after, place_on_either_side
from lexbuild.clauses.quotations import is_quoted
from lexbuild.clauses.slots import indirect_slot, object_slot, oblique_slot
from lexbuild.tokens import ROOT, Sentence, feature

_NOT_A_PREDICATE = ("aux", "case", "compound", "cop", "fixed", "flat", "mark")
_CORE = Place.CORE


def read_clauses(sentence: Sentence, language: str = "en") -> list[Clause]:
    """One clause for each verb, in the sentence's order."""
    if language == "en":
        return read_english(sentence)
    verbs = [
        index
        for index, token in enumerate(sentence)
        if token.upos == "VERB" and any(map(str.isalpha, token.lemma))
    ]
    if not verbs:
        return []
    data = language_of(language)
    tree = completed(sentence, data)
    return [_Reading(tree, verb, data).clause() for verb in verbs]


class _Reading(Children):
    """Turns a verb's surface relations into slots. It loses none of them."""

    def clause(self) -> Clause:
        construction, passive = self.construction(), False
        if construction is Construction.ATTRIBUTIVE:
            self.gapped = True
        else:
            passive = self.is_passive()
            self._read_complements()
            self._read_objects()
            if construction is not Construction.IMPERSONAL:
                self._read_subject(passive)
            self._read_obliques(passive)
            self._read_disputed()
            self.found.sort(key=lambda found: found.token)
            self.gapped |= not passive and self._may_have_gap()
        # The いる of "読んでいる" is a use of its verb, but shows no pattern.
        self.gapped |= self.token.relation.startswith(_NOT_A_PREDICATE)
        plain = not self.gapped and (construction.tensed or self.token.relation == "xcomp")
        name = entry(self.tree, self.verb, self.particle, self.language)
        return self._clause(name, construction, passive, plain)

    def _read_complements(self) -> None:
        tree = self.tree
        for index in reversed(self.clausal):
            sort = complement_of(tree, self.verb, index)
            if sort is Complement.PREDICATIVE and tree.preposition(index):  # "gilt als Held"
                self._add_noun(oblique_slot(tree, index, self.language), index, _CORE)
                continue
            is_open = tree.tokens[index].relation == "xcomp" or sort is Complement.INFINITIVE
            self._add_complement("xcomp" if is_open else "ccomp", index, sort)
            if sort is Complement.INFINITIVE:
                marker, found = tree.preposition(index, "mark"), self.found[-1]
                found.kind = self.language.infinitives.get(marker, found.kind)
        if tree.is_finite(self.verb):
            self._read_speech()
        # 'Disse: "Vou."' may be annotated as two clauses side by side.
        speech = tree.child(self.verb, ("parataxis",))
        if (
            speech is not None
            and not (self.found or self.direct is not None)
            and is_quoted(tree, self.verb, speech)
        ):
            self._add_complement("ccomp", speech, Complement.QUOTATION)

    def _read_objects(self) -> None:
        tree, language = self.tree, self.language
        for index in self.objects:
            relation = tree.tokens[index].relation
            named = indirect_slot if relation == "iobj" else object_slot
            slot = "obj" if relation == "obl:patient" else named(tree, index, language)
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
        tree, verb = self.tree, self.verb
        for index in self.optional:
            token = tree.tokens[index]
            if passive and index == self.agent:
                self._add_noun("subj", index, _CORE)
            elif token.relation != "advmod":
                self._add_noun(oblique_slot(tree, index, self.language), index, self._place(index))
            elif token.upos == "ADV" and not _is_grammatical(token.feats):
                place = place_after(tree, verb, index)
                self._append(Dependent("advmod", index, token.form.lower(), "adverb", place))

    def _read_disputed(self) -> None:
        """In "faz parte do grupo" and "legt Wert auf Ruhe", the phrase may be the verb's too."""
        tree, direct = self.tree, self.direct
        for index in tree.children[direct] if direct is not None else ():
            if tree.tokens[index].relation == "nmod" and tree.preposition(index):
                self._add(oblique_slot(tree, index, self.language), index, Place.DISPUTED)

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

    def _may_have_gap(self) -> bool:
        """Whether a verb that seems to have no object may have one elsewhere."""
        tree, token = self.tree, self.token
        if self._has("obj") or self.complement not in (Complement.NONE, Complement.PREDICATIVE):
            return False
        if self.tag == "VBN" and self.auxiliary is None and self.subject is None:
            # "a casa vendida" and "o trem chegado" look alike, unless they follow "hat ... und".
            return token.relation != "conj" or token.head == ROOT or not tree.is_finite(token.head)
        if self.tag == "VBG" or not token.relation.startswith("acl"):
            return False
        # No pronoun says what the noun is to the clause: "彼が書いた本", "um livro para ler".
        before = range(tree.left_edge(self.verb), self.verb)
        return not any(map(tree.is_relative_pronoun, before))


def _is_grammatical(feats: str) -> bool:
    """Such adverbs as "not" and "where" go with any verb."""
    asks = not {"Int", "Neg", "Rel"}.isdisjoint(feature(feats, "PronType"))
    return asks or bool(feature(feats, "Polarity"))
