"""Rewrite a parse from the ClearNLP labels of spaCy's English models into UD."""

from lexbuild.english.lemmas import is_verb, lemma_of
from lexbuild.tokens import ROOT, Sentence
from lexbuild_spacy.parse import Parse

_RENAMED = {
    "ROOT": "root",
    "acomp": "xcomp",
    "attr": "xcomp",
    "auxpass": "aux:pass",
    "csubjpass": "csubj:pass",
    "dative": "iobj",
    "dobj": "obj",
    "intj": "discourse",
    "meta": "dep",
    "neg": "advmod",
    "npadvmod": "obl:npmod",
    "nsubjpass": "nsubj:pass",
    "oprd": "xcomp",
    "pcomp": "dep",
    "pobj": "dep",
    "poss": "nmod:poss",
    "preconj": "cc:preconj",
    "predet": "det:predet",
    "prt": "compound:prt",
    "quantmod": "compound",
    "relcl": "acl:relcl",
}
_NOMINAL = {"NOUN", "PROPN", "PRON", "NUM", "SYM"}
_PREPOSITIONAL = {"prep", "agent", "dative", "conj"}
_REWRITTEN = {*_PREPOSITIONAL, "aux", "auxpass", "dobj"}
_FORMS_OF_HAVE = {"'d", "'s", "'ve", "had", "has", "have"}
_TAKE_BARE_INFINITIVE = {"bid", "feel", "have", "hear", "help", "let", "make", "see", "watch"}


def from_clearnlp(sentence: Sentence) -> None:
    _mend_words(sentence)
    _Parse(sentence).rewrite()
    for token in sentence:
        token.relation = _RENAMED.get(token.relation, token.relation)


def _mend_words(sentence: Sentence) -> None:
    """spaCy's rules make "singing" a form of *singe*, and "taxes" of *taxis*."""
    for token in sentence:
        if token.upos == "VERB":
            if token.relation == "compound" and "Inf" in token.feats:  # "harbour bank"
                token.upos, token.feats = "NOUN", "Number=Sing"
            elif is_verb(lemma := lemma_of(token.form, "VERB", token.feats)):
                token.lemma = lemma
        elif token.upos == "NOUN" and token.form.endswith("s"):
            token.lemma = lemma_of(token.form, "NOUN", token.feats)


class _Parse(Parse):
    def rewrite(self) -> None:
        tokens = self.tokens
        for index, token in enumerate(tokens):
            relation = token.relation
            if relation not in _REWRITTEN:
                continue
            if relation == "aux" and token.upos == "PART":
                token.relation = "mark"
            elif relation == "auxpass" and token.form.lower() == "'s":
                self.perfect(index)
            elif relation in _PREPOSITIONAL:
                self.preposition(index)
            elif relation == "dobj" and tokens[token.head].form.lower() in _FORMS_OF_HAVE:
                # "They've two dogs": with an object, it is no auxiliary.
                tokens[token.head].upos, tokens[token.head].lemma = "VERB", "have"
        for index, token in enumerate(tokens):
            if token.relation == "ccomp" and token.head < index:
                self.small_clause(index)
        for index, token in enumerate(tokens):
            if token.lemma == "be" and not token.relation.startswith("aux"):
                self.copula(index)

    def perfect(self, auxiliary: int) -> None:
        """ "She's broken it" is parsed as a passive that has an object."""
        verb = self.tokens[auxiliary].head
        if self.child(verb, "dobj") is not None:
            self.tokens[auxiliary].relation, self.tokens[auxiliary].lemma = "aux", "have"
            if (subject := self.child(verb, "nsubjpass")) is not None:
                self.tokens[subject].relation = "nsubj"

    def preposition(self, index: int) -> None:
        """Make the noun the head of "on the shelf"."""
        tokens, token = self.tokens, self.tokens[index]
        if token.head == ROOT:
            return
        inner = self.child(index, "pobj")
        if inner is None:
            inner = self.second_preposition(index)
        if inner is None:
            inner = self.child(index, "pcomp", "amod", "acomp")
        if inner is None:
            if token.relation in ("prep", "agent") or token.upos == "ADP":
                token.relation = "obl" if token.upos == "ADP" else "advmod"
            return
        head = tokens[token.head]
        if head.relation in ("advmod", "prt") and head.upos != "VERB" and head.head != ROOT:
            # "went back to the house": the phrase belongs to the verb.
            self.attach(index, head.head, token.relation)
            head = tokens[token.head]
        clausal = tokens[inner].relation == "pcomp" and tokens[inner].upos in ("VERB", "AUX")
        if token.relation == "conj":
            relation = "conj"
        elif head.upos in _NOMINAL:
            relation = "acl" if clausal else "nmod"
        elif clausal:
            relation = "advcl"
        else:
            relation = "obl:agent" if token.relation == "agent" else "obl"
        fixed = [i for i in self.children[index] if tokens[i].relation == "fixed"]
        if tokens[inner].relation == "pobj":
            # "because of rain" hangs both "of" and "rain" under "because".
            fixed += [
                i for i in self.children[index] if tokens[i].relation == "pcomp" and i < inner
            ]
        self.promote(inner, relation, "mark" if clausal else "case")
        for part in fixed:
            self.attach(part, index, "fixed")

    def second_preposition(self, index: int) -> int | None:
        """Join "out" and "of" in "out of the box", and return the noun."""
        if self.child(index, "prep") != index + 1:
            return None
        inner = self.child(index + 1, "pobj", "pcomp")
        if inner is not None:
            self.attach(inner, index, self.tokens[inner].relation)
            self.tokens[index + 1].relation = "fixed"
        return inner

    def small_clause(self, index: int) -> None:
        """ "wants him to leave" and "made him happy" have an object and an open complement."""
        tokens, token = self.tokens, self.tokens[index]
        subject = self.child(index, "nsubj", "nsubjpass")
        if subject is None or token.head == ROOT or not token.head < subject < index:
            return
        marks = {tokens[i].lemma for i in self.children[index] if tokens[i].relation == "mark"}
        if marks:
            is_open = marks == {"to"}
        elif self.child(index, "aux", "auxpass") is not None or "Fin" in token.feats:
            is_open = False
        else:
            is_open = "Inf" not in token.feats or tokens[token.head].lemma in _TAKE_BARE_INFINITIVE
        if is_open and self.child(token.head, "dobj") is None:
            self.attach(subject, token.head, "dobj")
            token.relation = "xcomp"

    def copula(self, index: int) -> None:
        """Make the predicate the head of "is a doctor"; leave *be* the head of "there is"."""
        token = self.tokens[index]
        predicate = self.child(index, "attr", "acomp")
        if self.child(index, "expl") is not None:
            token.upos = "VERB"
            if predicate is not None:
                self.tokens[predicate].relation = "nsubj"
            return
        token.upos = "AUX"
        if predicate is None:
            later = (i for i in self.children[index] if i > index)
            predicate = next((i for i in later if self.tokens[i].relation == "obl"), None)
        if predicate is not None:
            self.promote(predicate, token.relation, "cop")
