"""What English words add to a tree: its prepositions, pronouns and verbs of control."""

from lexbuild.clauses.tree import SUBJECTS, Tree
from lexbuild.english import grammar


class EnglishTree(Tree):
    __slots__ = ()

    def preposition(self, index: int, relation: str = "case") -> str:
        """The words that introduce a phrase, as a slot names them: `out_of`."""
        tokens = self.tokens
        words: list[str] = []
        for child in self.children[index]:
            token = tokens[child]
            if token.relation == relation and token.upos != "PART":
                # In "as they do on this", only the last run of them introduces it.
                if words and tokens[child - 1].relation not in (relation, "fixed"):
                    words = []
                words.append(token.form)
                for part in self.children[child]:
                    if tokens[part].relation == "fixed":
                        words.append(tokens[part].form)
        return self.language.adposition("_".join(words).lower()) if words else ""

    def is_relative_pronoun(self, index: int) -> bool:
        return self.tokens[index].form.lower() in grammar.RELATIVE_PRONOUNS

    def is_question_word(self, index: int) -> bool:
        return self.tokens[index].form.lower() in grammar.QUESTION_WORDS

    def has_complementizer(self, clause: int) -> bool:
        marks = (self.tokens[i] for i in self.children[clause] if self.tokens[i].relation == "mark")
        return any(mark.form.lower() == "that" for mark in marks)

    def marks_gap(self, index: int) -> bool:
        return self.tokens[index].form.lower() in grammar.GAP_MARKERS

    def meant(self, index: int) -> int:
        token = self.tokens[index]
        if token.lemma.lower() in grammar.PARTITIVES or token.upos == "NUM":
            whole = self.child(index, ("nmod",))
            if whole is not None and self.preposition(whole) == "of":
                return whole
        return index

    def _controlling_object(self, verb: int) -> int | None:
        token = self.tokens[verb]
        if token.relation == "xcomp":
            controlled = self.tokens[token.head].lemma not in grammar.SUBJECT_CONTROL
        else:  # "kept her from leaving"
            controlled = self.preposition(verb, "mark") in grammar.OBJECT_CONTROL_PREPOSITIONS
        return self._object(token.head) if controlled else None

    def _shares_subject(self, verb: int) -> bool:
        token = self.tokens[verb]
        head = self.tokens[token.head]
        if head.upos == "VERB":
            return token.relation != "advcl" or super()._shares_subject(verb)
        tough = head.upos == "ADJ" and head.lemma in grammar.TOUGH_ADJECTIVES
        if tough and token.relation == "xcomp":
            return False
        subject = self.child(token.head, SUBJECTS)
        return subject is None or self.tokens[subject].lemma != "it"  # "it is wiser to wait"
