"""Questions about a UD tree whose answers lie outside a verb's own children."""

from lexbuild.english import grammar
from lexbuild.english.penn import verb_tag
from lexbuild.tokens import ROOT, Sentence

SUBJECTS = ("nsubj", "nsubj:pass", "csubj", "csubj:pass")
# Long lists of coordinated verbs share a subject; nothing else climbs this far.
_FARTHEST = 30


class Tree:
    """A parsed sentence. English word lists apply only if `english` is set."""

    __slots__ = ("children", "english", "relations", "tokens")

    def __init__(self, sentence: Sentence, english: bool) -> None:
        self.tokens = sentence
        self.english = english
        self.relations = {token.relation for token in sentence}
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
        """The words that introduce a phrase, as a slot names them: `out_of`."""
        tokens = self.tokens
        words: list[str] = []
        for child in self.children[index]:
            token = tokens[child]
            if token.relation == relation and token.upos != "PART":
                if words and (
                    tokens[child - 1].relation not in (relation, "fixed")  # "as they do on this"
                    or self.is_stranded(child - 1)
                ):
                    words = []
                word = token.lemma if token.upos == "ADP" and not self.english else token.form
                words.append(word)
                for part in self.children[child]:
                    if tokens[part].relation == "fixed":
                        words.append(tokens[part].form)
        return self.usual_spelling("_".join(words).lower()) if words else ""

    def is_stranded(self, index: int) -> bool:
        """Whether a preposition is a passive's own, though a parser joined it to the next one.

        So it is in "was referred to as a sect" and "was cared for by aunts".
        """
        if not self.english or not 0 < index < len(self.tokens) - 1:
            return False
        verb, first, second = self.tokens[index - 1 : index + 2]
        if verb.upos != "VERB" or verb_tag(verb.feats) != "VBN" or first.relation != "case":
            return False
        joined = second.relation == "case" and second.head == first.head
        return joined and second.form in ("as", "by", "in") and first.form not in ("as", "up")

    def usual_spelling(self, preposition: str) -> str:
        variants = grammar.PREPOSITION_VARIANTS if self.english else {}
        return variants.get(preposition, preposition)

    def is_finite(self, index: int) -> bool:
        tokens = self.tokens
        for child in self.children[index]:
            if tokens[child].relation in ("aux", "aux:pass", "cop"):
                return "Fin" in tokens[child].feats or not tokens[child].feats
        return "Fin" in tokens[index].feats

    def is_relative_pronoun(self, index: int) -> bool:
        token = self.tokens[index]
        if self.english:
            return token.form.lower() in grammar.RELATIVE_PRONOUNS
        return "PronType=Rel" in token.feats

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
            if relation == "xcomp":  # "decided to sell", "asked the driver to stop"
                if self.is_tough(head):
                    return None
                if (controller := self._controlling_object(head)) is not None:
                    return controller
            elif relation == "advcl":  # "left, slamming the door", "kept her from leaving"
                if self.is_finite(verb) or self.tokens[head].upos != "VERB":
                    return None
                if self.english and (
                    self.preposition(verb, "mark") in grammar.OBJECT_CONTROL_PREPOSITIONS
                    and (controller := self._controlling_object(head)) is not None
                ):
                    return controller
                if "Inf" in token.feats and self.child(head, ("aux:pass",)) is not None:
                    return None  # "it was sold to raise money": the seller raises it
            elif relation != "conj":  # "wrote a memo and mailed it"
                return None
            if (subject := self.child(head, SUBJECTS)) is not None:
                if self.tokens[head].upos != "VERB" and self.tokens[subject].lemma == "it":
                    return None  # "it is wiser to wait"
                return self.referent(subject, head)
            verb = head
        return None

    def is_tough(self, index: int) -> bool:
        token = self.tokens[index]
        return self.english and token.upos == "ADJ" and token.lemma in grammar.TOUGH_ADJECTIVES

    def _controlling_object(self, verb: int) -> int | None:
        if self.english and self.tokens[verb].lemma in grammar.SUBJECT_CONTROL:
            return None
        found = self.child(verb, ("obj", "iobj"))
        return None if found is None else self.referent(found, verb)
