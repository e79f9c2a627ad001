"""Read the clauses of a UD sentence."""

import re

from lexbuild.clauses import fillers
from lexbuild.clauses.clause import Clause, Complement, Construction, Dependent, Place
from lexbuild.clauses.gaps import may_have_gap, unexpressed_antecedent
from lexbuild.clauses.quotations import is_quoted, quotation_before
from lexbuild.clauses.tree import Tree
from lexbuild.english import grammar
from lexbuild.english.penn import verb_tag
from lexbuild.tokens import ROOT, Sentence

_WORD = re.compile(r"[^\W\d_]++(?:[-'_][^\W\d_]++){0,3}")
_NOT_A_PREDICATE = {"aux", "aux:pass", "case", "compound", "cop", "fixed", "flat", "mark"}
_PAUSES = {",", ";", ":", "—", "("}
_CORE = Place.CORE


def read_clauses(sentence: Sentence, language: str = "en") -> list[Clause]:
    """One clause for each lexical verb, in the sentence's order."""
    english = language == "en"
    verbs = [
        index
        for index, token in enumerate(sentence)
        if token.upos == "VERB"
        and token.relation not in _NOT_A_PREDICATE
        and (token.lemma.isalpha() or _WORD.fullmatch(token.lemma))
        and not (english and token.form.lower() in grammar.VERBAL_PREPOSITIONS)
    ]
    if not verbs:
        return []
    tree = Tree(sentence, english)
    return [_Reading(tree, verb).clause() for verb in verbs]


class _Reading:
    """One verb's children, sorted by their part in the clause."""

    subject: int | None = None
    direct: int | None = None
    indirect: int | None = None
    stranded: int | None = None
    auxiliary: int | None = None
    particle = ""
    complement = Complement.NONE
    marked_passive = False
    marked_infinitive = False
    gapped = False

    def __init__(self, tree: Tree, verb: int) -> None:
        self.tree = tree
        self.verb = verb
        self.token = tree.tokens[verb]
        self.tag = verb_tag(self.token.feats)
        self.found: list[Dependent] = []
        self.clausal: list[int] = []
        self.optional: list[int] = []
        self._sort_children()

    def _sort_children(self) -> None:
        tree, tokens = self.tree, self.tree.tokens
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
            elif relation == "obl:npmod" and index == self.verb + 1 and token.entity == "PERSON":
                self.direct = index  # "had not scared Dan"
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
                if word in grammar.PARTICLES if tree.english else word.isalpha():
                    self.particle = word
                else:  # "was spoken of"
                    self.stranded = index

    def clause(self) -> Clause:
        construction = self._construction()
        passive = construction is not Construction.ATTRIBUTIVE and self._is_passive()
        if construction is not Construction.ATTRIBUTIVE:
            self._read_complement()
            self._read_nominals(passive)
            self._read_optional(passive)
        lemma = self.token.lemma.lower()
        return Clause(
            f"{lemma} {self.particle}" if self.particle else lemma,
            self.verb,
            self.particle,
            self.found,
            self.tag,
            construction,
            passive,
            self.tag == "VBG" and self.auxiliary is not None,
            self.complement,
            self.gapped or construction is Construction.ATTRIBUTIVE,
        )

    def _construction(self) -> Construction:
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

    def _is_passive(self) -> bool:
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

    def _read_complement(self) -> None:
        tree, verb = self.tree, self.verb
        for index in sorted(self.clausal, key=lambda index: (index < verb, index)):
            slot = "ccomp" if tree.tokens[index].relation == "ccomp" else "xcomp"
            sort = fillers.complement_of(tree, verb, index)
            # Parsers also give this relation to the first half of "It rained; we stayed in".
            if slot == "ccomp" and index < verb and not self._reports(sort):
                continue
            # A clause follows another complement only if that is a predicate: "made clear that".
            if not self.found or (
                self.complement is Complement.PREDICATIVE and not self._has(slot)
            ):
                self._add_complement(slot, index, sort)
        if self.found or self.direct is not None or self.subject is None or self.marked_passive:
            return
        head = self.token.head
        if (quotation := quotation_before(tree, verb, self.subject)) is not None:
            self._add_complement("ccomp", quotation, Complement.QUOTATION)
        elif self.token.relation == "parataxis" and head != ROOT:
            # "The plan, she said, has failed."
            quoted = is_quoted(tree, verb, head)
            sort = Complement.QUOTATION if quoted else Complement.FINITE
            if self._reports(sort):
                self._add_complement("ccomp", head, sort)

    def _add_complement(self, slot: str, index: int, sort: Complement) -> None:
        self.found.append(fillers.complement(self.tree, slot, index, sort, _CORE))
        self.complement = sort

    def _reports(self, sort: Complement) -> bool:
        """Whether the verb can report an earlier clause: "It failed, she said." """
        if self.found or self.marked_passive or self.subject is None:
            return False
        if sort is Complement.QUOTATION:
            return True
        tree = self.tree
        before = tree.tokens[max(min(tree.left_edge(self.subject), self.verb) - 1, 0)]
        after = tree.tokens[self.verb + 1 : self.verb + 2]
        ends = self.subject > self.verb or not after or after[0].upos == "PUNCT"
        return self.direct is None and before.form == "," and ends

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
        for slot, index in (("subj", subject), ("iobj", indirect), ("obj", direct)):
            if index is not None:
                # Some treebanks call the noun in "gosta de café" an object.
                governed = slot == "obj" and not tree.english and tree.preposition(index)
                name = f"obl:{governed}" if governed and _WORD.fullmatch(governed) else slot
                self._add(name, tree.referent(index, verb), _CORE)

    def _is_inverted(self) -> bool:
        """In "there came a cry" and "from the north came rain", the subject follows."""
        if not self.tree.english or not self.verb or self.tag not in ("VBD", "VBZ"):
            return False
        fronted = self.token.head == ROOT and any(i < self.verb for i in self.optional)
        return self.tree.tokens[self.verb - 1].form.lower() == "there" or (
            fronted and self.tree.tokens[0].upos == "ADP"
        )

    def _read_optional(self, passive: bool) -> None:
        tree, tokens = self.tree, self.tree.tokens
        for index in self.optional:
            token = tokens[index]
            if token.relation == "advmod":
                word = token.form.lower()
                if token.upos == "ADV" and word not in grammar.NOT_ADVERBS:
                    self.found.append(
                        Dependent("advmod", index, word, "adverb", self._place(index))
                    )
            elif token.relation == "advcl":
                self._read_adverbial_clause(index)
            else:
                preposition = tree.preposition(index)
                referent = tree.referent(index, self.verb)
                if passive and self._is_agent(index, preposition):
                    self._add("subj", referent, _CORE)
                elif not preposition or self._names_slot(preposition):
                    slot = f"obl:{preposition}" if preposition else "obl"
                    self._add(slot, referent, self._place(index))
        if self.direct is not None and self.direct > self.verb:
            for index in tree.children[self.direct]:
                if tokens[index].relation == "nmod" and index > self.direct:
                    preposition = tree.preposition(index)
                    if preposition != "of" and tree.english and self._names_slot(preposition):
                        self._add(f"obl:{preposition}", index, Place.DISPUTED)

    def _read_adverbial_clause(self, index: int) -> None:
        tree = self.tree
        mark = tree.child(index, ("mark",))
        if mark is None or tree.is_finite(index):
            return
        if tree.tokens[mark].upos == "PART":  # "used a knife to open it"
            if self._place(index) in (Place.NEXT, Place.AFTER_OBJECT) and not self.clausal:
                sort = Complement.INFINITIVE
                self.found.append(fillers.complement(tree, "xcomp", index, sort, Place.DISPUTED))
            return
        sort = fillers.complement_of(tree, self.verb, index)
        preposition = tree.preposition(index, "mark")
        if sort is Complement.GERUND and self._names_slot(preposition):  # "insisted on paying"
            place = self._place(index)
            self.found.append(fillers.complement(tree, f"obl:{preposition}", index, sort, place))

    def _is_agent(self, index: int, preposition: str) -> bool:
        """Older treebanks do not mark the by-phrase, and "by Friday" is not one."""
        token = self.tree.tokens[index]
        marked = token.relation == "obl:agent" or preposition == "by"
        return marked and token.entity not in ("DATE", "TIME") and not self._has("subj")

    def _place(self, index: int) -> Place:
        tree, verb = self.tree, self.verb
        if index < verb:
            # "the radar on which she relied" says nothing by standing first.
            return Place.NEXT if tree.is_relative_pronoun(index) else Place.BEFORE
        edge = tree.left_edge(index)
        if tree.tokens[edge].form in _PAUSES or tree.tokens[edge - 1].form in _PAUSES:
            return Place.SET_OFF
        place = Place.NEXT
        for sibling in tree.children[verb]:
            if verb < sibling < index:
                relation = tree.tokens[sibling].relation
                if relation == "obj" or relation == "iobj":
                    place = Place.AFTER_OBJECT
                elif relation not in ("compound:prt", "advmod", "punct", "nsubj"):
                    return Place.LATER
        return place

    @staticmethod
    def _names_slot(preposition: str) -> bool:
        return bool(_WORD.fullmatch(preposition)) and preposition not in grammar.COMPARATIVES

    def _has(self, slot: str) -> bool:
        return any(found.slot == slot for found in self.found)

    def _add(self, slot: str, index: int, place: Place) -> None:
        if all(found.token != index for found in self.found):
            self.found.append(fillers.phrase(self.tree, slot, index, place))

    def _add_stranded(self, index: int) -> None:
        assert self.stranded is not None
        preposition = self.tree.tokens[self.stranded].form.lower()
        if preposition.isalpha() and not (preposition == "by" and self.tag == "VBN"):
            preposition = grammar.PREPOSITION_VARIANTS.get(preposition, preposition)
            self._add(f"obl:{preposition}", index, Place.NEXT)
            self.stranded = None
