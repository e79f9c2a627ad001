"""Read the clauses of a UD sentence."""

import re

from lexbuild.clauses import fillers
from lexbuild.clauses.clause import Clause, Complement, Construction, Dependent, Place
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
    agent: int | None = None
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
            if relation == "punct":
                continue
            if relation == "nsubj" or relation == "csubj":
                self.subject = index
            elif relation == "obj":
                # "sold them the farm", parsed with two objects
                if self.direct is not None and self.indirect is None and self.direct > self.verb:
                    self.indirect = self.direct
                self.direct = index
            elif relation == "obl:agent":
                self.agent, self.marked_passive = index, True
            elif relation.startswith("obl"):
                if token.upos == "ADP":
                    self.stranded = index
                else:
                    self.optional.append(index)
            elif relation == "advmod" or relation == "advcl":
                self.optional.append(index)
            elif relation == "aux" or relation == "aux:pass":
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
        if self.tag != "VBN" or self.auxiliary is not None:
            return False
        tree, token = self.tree, self.token
        if token.relation == "conj" and tree.child(token.head, ("aux", "aux:pass")) is not None:
            # "was caught and fined", but "has caught and fined them"
            return tree.child(token.head, ("aux:pass",)) is not None and self.direct is None
        # "the barn built in May"; with a subject or an object it is a mistagged past tense.
        return self.subject is None and self.direct is None

    def _read_complement(self) -> None:
        tree, verb = self.tree, self.verb
        for index in reversed(self.clausal):
            slot = tree.tokens[index].relation
            sort = fillers.complement_of(tree, verb, index)
            # Parsers also give this relation to the first half of "It rained; we stayed in".
            if slot == "ccomp" and index < verb and not self._reports(sort):
                continue
            if all(found.slot != slot for found in self.found):
                self.found.append(fillers.complement(tree, slot, index, sort, _CORE))
                self.complement = sort
        head = self.token.head
        if not self.found and self.token.relation == "parataxis" and head != ROOT:
            # "The plan, she said, has failed."
            quoted = fillers.is_quoted(tree, verb, head)
            sort = Complement.QUOTATION if quoted else Complement.FINITE
            if self.direct is None and self._reports(sort):
                self.found.append(fillers.complement(tree, "ccomp", head, sort, _CORE))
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
        if self.subject is None:
            subject = tree.understood_subject(verb)
        else:
            subject = tree.referent(self.subject, verb)
        if passive:
            promoted, subject = subject, self.agent
            if promoted is None:
                self.gapped = True
            elif self.stranded is not None and direct is None:  # "the bed was slept in"
                self._add_stranded(promoted)
            elif direct is not None:  # "he was given a book"
                indirect = promoted
            elif not (self._has("ccomp") and tree.tokens[promoted].lemma.lower() == "it"):
                direct = promoted
        elif (antecedent := self._unexpressed_antecedent()) is not None:
            if self.stranded is not None:  # "the house he lived in"
                self._add_stranded(antecedent)
            elif direct is None and self.complement in (Complement.NONE, Complement.PREDICATIVE):
                direct = antecedent  # "the book she wrote"
        if direct is None:  # "told him that ..." is one pattern, however it is labelled
            direct, indirect = indirect, None
        if direct is None and not passive and not self.found:
            self.gapped |= self._may_have_gap()
        self.gapped |= self.stranded is not None
        for slot, index in (("subj", subject), ("iobj", indirect), ("obj", direct)):
            if index is not None:
                self._add(slot, tree.referent(index, verb), _CORE)

    def _unexpressed_antecedent(self) -> int | None:
        """The noun that a relative clause modifies, if no pronoun of the clause stands for it."""
        tree, tokens = self.tree, self.tree.tokens
        if self.token.relation not in ("acl:relcl", "xcomp") or not tree.english:
            return None
        clause = tree.relative_clause(self.verb)
        if clause is None or tree.child(clause, ("nsubj", "nsubj:pass")) is None:
            return None
        if clause != self.verb and tree.child(clause, ("obj",)) is not None:
            return None
        antecedent = tokens[clause].head
        for index in range(antecedent + 1, clause):
            token = tokens[index]
            if token.form.lower() in grammar.QUESTION_WORDS or token.form.lower() == "that":
                if token.relation != "mark":
                    return None
                break
        if self.stranded is None and tokens[antecedent].lemma in grammar.ADVERBIAL_ANTECEDENTS:
            self.gapped = True
            return None
        return antecedent

    def _may_have_gap(self) -> bool:
        """Whether an object that seems to be missing may be understood from elsewhere."""
        tree, tokens, verb = self.tree, self.tree.tokens, self.verb
        top = verb
        while tokens[top].relation == "xcomp" and tokens[top].head != ROOT:
            top = tokens[top].head
            if tokens[top].upos != "VERB":  # "hard to read"
                return True
        if tokens[top].relation.startswith("acl") and not tree.is_finite(top):
            return self.tag == "VB"  # "a book to read"
        for index in tree.children[verb]:
            if tokens[index].relation == "conj" and index == verb + 2:  # "buys and sells shares"
                return tree.child(index, ("obj",)) is not None
        if tree.english:
            for token in tokens[tree.left_edge(top) : verb]:
                # "What did you try to buy?", "more than we bought", "as she said"
                if token.form.lower() in grammar.GAP_MARKERS and token.relation != "nsubj":
                    return True
        return fillers.has_quotation(tree) and not self.optional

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
                if passive and preposition == "by" and self._is_agent(referent):
                    self._add("subj", referent, _CORE)
                elif not preposition or _WORD.fullmatch(preposition):
                    slot = f"obl:{preposition}" if preposition else "obl"
                    self._add(slot, referent, self._place(index))
        if self.direct is not None and self.direct > self.verb:
            for index in tree.children[self.direct]:
                if tokens[index].relation == "nmod" and index > self.direct:
                    preposition = tree.preposition(index)
                    if preposition != "of" and tree.english and _WORD.fullmatch(preposition):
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
        if sort is Complement.GERUND and _WORD.fullmatch(preposition):  # "insisted on paying"
            place = self._place(index)
            self.found.append(fillers.complement(tree, f"obl:{preposition}", index, sort, place))

    def _is_agent(self, index: int) -> bool:
        """Older treebanks do not mark the by-phrase; "by Friday" is not one."""
        return not self._has("subj") and self.tree.tokens[index].entity not in ("DATE", "TIME")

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

    def _has(self, slot: str) -> bool:
        return any(found.slot == slot for found in self.found)

    def _add(self, slot: str, index: int, place: Place) -> None:
        if all(found.token != index for found in self.found):
            self.found.append(fillers.phrase(self.tree, slot, index, place))

    def _add_stranded(self, index: int) -> None:
        assert self.stranded is not None
        preposition = self.tree.tokens[self.stranded].form.lower()
        if preposition.isalpha():
            preposition = grammar.PREPOSITION_VARIANTS.get(preposition, preposition)
            self._add(f"obl:{preposition}", index, Place.NEXT)
            self.stranded = None
