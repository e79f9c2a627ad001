"""Questions about a UD tree whose answers lie outside a verb's own children."""

from msgspec.structs import replace

from lexbuild.english.grammar import word_set
from lexbuild.language import Language
from lexbuild.tokens import ROOT, UD_RELATIONS, Sentence, feature

SUBJECTS = ("nsubj", "nsubj:pass", "csubj", "csubj:pass")
AUXILIARIES = ("aux", "aux:pass", "cop")
_KNOWN = UD_RELATIONS | word_set(
    """
    acl:relcl aux:pass cc:preconj compound:lvc compound:preverb compound:prt csubj:outer csubj:pass
    det:numgov det:predet expl:impers expl:pass expl:poss expl:pv expl:subj nmod:poss nsubj:outer
    nsubj:pass nummod:gov obl:agent obl:arg obl:mod obl:npmod obl:patient obl:tmod
    """
)
"""Any other subtype is read as its universal relation: `obj:lvc` is an object."""
# Long lists of coordinated verbs share a subject; nothing else climbs this far.
_FARTHEST = 30


class Tree:
    """A parsed sentence."""

    __slots__ = ("children", "language", "relations", "tokens")

    def __init__(self, sentence: Sentence, language: Language) -> None:
        self.relations = {token.relation for token in sentence}
        if not self.relations <= _KNOWN:
            sentence = [replace(token, relation=_known(token.relation)) for token in sentence]
            self.relations = set(map(_known, self.relations))
        self.tokens = sentence
        self.language = language
        # The extra list, at index ROOT, holds the root.
        children: list[list[int]] = [[] for _ in range(len(sentence) + 1)]
        for index, token in enumerate(sentence):
            children[token.head].append(index)
        self.children = children

    def child(self, head: int, relations: tuple[str, ...]) -> int | None:
        """The first child with one of these relations."""
        tokens = self.tokens
        for index in self.children[head]:
            if tokens[index].relation in relations:
                return index
        return None

    def left_edge(self, index: int) -> int:
        """Where the phrase headed by a token starts."""
        while (children := self.children[index]) and children[0] < index:
            index = children[0]
        return index

    def preposition(self, index: int, relation: str = "case") -> str:
        """The words that mark a phrase, before or after it, as a slot names them: `até_a`."""
        tokens, words = self.tokens, []
        for child in self.children[index]:
            token = tokens[child]
            if token.relation == relation:
                rest = [
                    tokens[i].form for i in self.children[child] if tokens[i].relation == "fixed"
                ]
                # The lemma of Czech "ve" is *v*, but that of Hindi "के लिए" would be "का लिए".
                words += [token.lemma if token.upos == "ADP" and not rest else token.form, *rest]
        own = words or feature(tokens[index].feats, "Adposition")
        return "_".join("_".join(own).lower().replace("+", " ").split())

    def inflected(self, index: int) -> int:
        """The word that bears a clause's tense and agreement, if any does."""
        tokens, first = self.tokens, None
        for child in self.children[index]:
            if tokens[child].relation in AUXILIARIES:
                if "Fin" in tokens[child].feats:
                    return child
                first = child if first is None else first
        return index if first is None or "Fin" in tokens[index].feats else first

    def is_finite(self, index: int) -> bool:
        """An auxiliary with no features is taken to be tensed."""
        tokens = self.tokens
        for child in self.children[index]:
            token = tokens[child]
            if token.relation in AUXILIARIES and ("Fin" in token.feats or not token.feats):
                return True
        return "Fin" in tokens[index].feats

    def is_relative_pronoun(self, index: int) -> bool:
        return "Rel" in feature(self.tokens[index].feats, "PronType")

    def is_question_word(self, index: int) -> bool:
        return feature(self.tokens[index].feats, "PronType") == ("Int",)

    def has_complementizer(self, clause: int) -> bool:
        """Whether a word such as "that" opens a clause."""
        return self.child(clause, ("mark",)) is not None and self.is_finite(clause)

    def marks_gap(self, index: int) -> bool:
        """Whether a word may stand for a later verb's object: "what did you try to buy?"."""
        return self.is_question_word(index) and self.tokens[index].upos == "PRON"

    def meant(self, index: int) -> int:
        """For "some" in "some of the apples", the apples, in a language whose words are known."""
        return index

    def relative_clause(self, verb: int) -> int | None:
        """The head of the relative clause of which a verb is part."""
        for _ in range(_FARTHEST):
            token = self.tokens[verb]
            if token.head == ROOT:
                break
            if token.relation == "acl:relcl":
                return verb
            if token.relation not in ("conj", "xcomp", "ccomp"):
                break
            verb = token.head
        return None

    def referent(self, index: int, verb: int) -> int:
        """For "that" in "the goat that kicked him", the goat; otherwise the token itself."""
        if "acl:relcl" not in self.relations or not self.is_relative_pronoun(index):
            return index
        clause = self.relative_clause(verb)
        return index if clause is None else self.tokens[clause].head

    def understood_subject(self, verb: int) -> int | None:
        """The surface subject of a verb that has none of its own."""
        for _ in range(_FARTHEST):
            token = self.tokens[verb]
            head, relation = token.head, token.relation
            if head == ROOT:
                return None
            if relation == "acl:relcl":  # "the first ship to arrive" is too often "a book to read"
                passive = self.child(verb, ("aux:pass",)) is not None
                return head if passive or self.is_finite(verb) else None
            if relation == "acl":  # "the barn built by monks", but not "a way of building"
                bare = self.child(verb, ("mark",)) is None and "Inf" not in token.feats
                return head if bare else None
            if relation == "advcl":  # "left, slamming the door"
                if self.is_finite(verb) or self.tokens[head].upos != "VERB":
                    return None
            elif relation != "xcomp" and relation != "conj":
                return None
            if relation != "conj" and (controller := self._controlling_object(verb)) is not None:
                return controller
            if not self._shares_subject(verb):
                return None
            # "decided to sell", "wrote a memo and mailed it"
            if (subject := self.child(head, SUBJECTS)) is not None:
                return self.referent(subject, head)
            verb = head
        return None

    def _controlling_object(self, verb: int) -> int | None:
        """The driver, for *stop* in "asked the driver to stop"."""
        token = self.tokens[verb]
        return self._object(token.head) if token.relation == "xcomp" else None

    def _object(self, verb: int) -> int | None:
        found = self.child(verb, ("obj", "iobj"))
        return None if found is None else self.referent(found, verb)

    def _shares_subject(self, verb: int) -> bool:
        token = self.tokens[verb]
        if token.relation == "advcl":  # "it was sold to raise money": the seller raises it
            return "Inf" not in token.feats or self.child(token.head, ("aux:pass",)) is None
        # In "ela chegou e saímos", the second verb has dropped a subject of its own.
        return not self.disagree(self.inflected(verb), self.inflected(token.head))

    def disagree(self, first: int, second: int) -> bool:
        """Whether two words differ in person or number. A word that shows no person cannot."""
        one, other = self.tokens[first].feats, self.tokens[second].feats
        pairs = [(set(feature(one, n)), set(feature(other, n))) for n in ("Person", "Number")]
        return all(pairs[0]) and any(a and b and a.isdisjoint(b) for a, b in pairs)


def _known(relation: str) -> str:
    while relation not in _KNOWN and ":" in relation:
        relation = relation.rpartition(":")[0]
    return relation
