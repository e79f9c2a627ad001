"""Rewrite a parse from the TIGER labels of spaCy's German models into UD.

TIGER heads a phrase by its preposition and a clause by its tensed verb, where UD takes the noun
and the main verb.
"""

from lexbuild.tokens import ROOT, Sentence, feature, with_feature
from lexbuild_spacy.parse import Parse

_RENAMED = {
    label: relation
    for relation, labels in {
        "advmod": "ng",
        "appos": "app",
        "case": "ac cm",
        "cc": "cd ju",
        "compound": "nmc",
        "compound:prt": "svp",
        "conj": "cj",
        "discourse": "dm",
        "expl": "ep ph",
        "fixed": "avc",
        "flat": "adc pnc uc",
        "mark": "cp pm",
        "nmod": "ag mnr pg",
        "obj": "oa oa2",
        "obl": "ams op",
        "obl:agent": "sbp",
        "obl:arg": "cvc da og",
        "parataxis": "par rs",
        "acl:relcl": "rc",
        "vocative": "vo",
        "xcomp": "pd",
    }.items()
    for label in labels.split()
}
_CASES = {"oa": "Acc", "oa2": "Acc", "da": "Dat", "og": "Gen"}
_IN_NOUN_PHRASE = {"ADJ": "amod", "ADV": "advmod", "DET": "det", "NUM": "nummod", "PRON": "det"}
_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "X")
_VERBAL = ("VERB", "AUX")
_HELPERS = ("aux", "aux:pass", "cop")


def from_tiger(sentence: Sentence) -> None:
    parse, every = _Parse(sentence), range(len(sentence))
    for token in sentence:
        if token.relation == "cc":  # TIGER's is a comparison: "größer als ein Haus".
            token.relation = "advcl" if token.upos in _VERBAL else "obl"
    steps = parse.verb, parse.conjunct, parse.preposition, parse.auxiliary, parse.placeholder
    for step in (*steps, parse.rivals):
        for index in every:
            step(index)
    for token, relation in zip(sentence, list(map(parse.relation, every)), strict=True):
        if token.relation in _CASES:  # The parser knows an object's case better than the tagger.
            token.feats = with_feature(token.feats, "Case", _CASES[token.relation])
        token.relation = relation


class _Parse(Parse):
    def verb(self, index: int) -> None:
        """The tagger may take a verb for an adjective, though the parser gives it a subject."""
        token = self.tokens[index]
        if token.upos in ("ADJ", "ADV", "X") and self.child(index, "sb", "svp") is not None:
            token.upos, token.feats = "VERB", "VerbForm=Fin"

    def rivals(self, index: int) -> None:
        """The parser may give a verb two subjects, or two objects and no subject."""
        tokens = self.tokens
        subjects, objects = (
            sorted(i for i in self.children[index] if tokens[i].relation == label)
            for label in ("sb", "oa")
        )
        if len(subjects) > 1 and not objects and self.child(index, "aux:pass", "cop") is None:
            accusative = next((i for i in subjects if "Case=Acc" in tokens[i].feats), subjects[-1])
            tokens[accusative].relation = "oa"
        elif len(objects) > 1 and not subjects and self._is_tensed(index):
            nominative = next((i for i in objects if "Case=Nom" in tokens[i].feats), objects[0])
            tokens[nominative].relation = "sb"
        elif len(objects) > 1 and "Case=Dat" in tokens[objects[0]].feats:
            tokens[objects[0]].relation = "da"

    def _is_tensed(self, index: int) -> bool:
        helpers = (i for i in self.children[index] if self.tokens[i].relation in _HELPERS)
        return any("Fin" in self.tokens[i].feats for i in (index, *helpers))

    def conjunct(self, index: int) -> None:
        """In "Brot und Wein", hang "und" under "Wein", and not the reverse."""
        if self.tokens[index].relation == "cd" and (last := self.child(index, "cj")) is not None:
            self.promote(last, "cj", "cd")

    def preposition(self, index: int) -> None:
        """Make the noun the head of "im Haus"."""
        tokens, token = self.tokens, self.tokens[index]
        parts = [i for i in self.children[index] if tokens[i].relation == "nk"]
        if token.upos != "ADP" or token.relation in ("ac", "nk", "case"):
            return
        if not parts:  # "bis zum Abend"
            if token.relation == "mo" and tokens[token.head].upos not in _VERBAL:
                token.relation = "case"
            return
        noun = next((i for i in parts if tokens[i].upos in ("NOUN", "PROPN")), parts[-1])
        for case in feature(token.feats, "Case"):  # "Im" leaves no doubt.
            tokens[noun].feats = with_feature(tokens[noun].feats, "Case", case)
        self.promote(noun, token.relation, "case")

    def auxiliary(self, index: int) -> None:
        """Make the main verb the head of "hat gekauft", and the predicate that of "ist krank"."""
        tokens, token = self.tokens, self.tokens[index]
        if token.upos != "AUX" or token.relation in _HELPERS:
            return
        lemma = token.lemma.lower()
        verb = next((i for i in self.children[index] if self._is_bare_verb(i)), None)
        if verb is not None:
            # "wird gebaut" and "ist gebaut" are passives; "wird bauen" and "ist gekommen" are not.
            participle = "Part" in tokens[verb].feats
            passive = tokens[verb].relation == "pd" or (lemma == "werden" and participle)
            self.promote(verb, token.relation, "aux:pass" if passive else "aux")
        elif self.child(index, "oa") is not None:  # "hat ein Auto"
            token.upos = "VERB"
        elif lemma == "sein" and (predicate := self.child(index, "pd")) is not None:
            self.promote(predicate, token.relation, "cop")
        elif lemma in ("haben", "sein", "werden"):  # "wird Arzt", "ist in Bonn"
            token.upos = "VERB"

    def _is_bare_verb(self, index: int) -> bool:
        token = self.tokens[index]
        if token.relation == "pd":
            return token.upos == "VERB" and "Part" in token.feats
        tensed = "Fin" in token.feats or self.child(index, "sb", "cp") is not None
        return token.relation == "oc" and not tensed and self.child(index, "pm") is None

    def placeholder(self, index: int) -> None:
        """In "es freut mich, dass ..." and "wartet darauf, dass ...", the clause is the verb's."""
        token = self.tokens[index]
        if token.relation != "re" or token.head == ROOT:
            return
        holder = self.tokens[token.head]
        if holder.head != ROOT and holder.relation in ("sb", "oa", "op", "mo"):
            self.attach(index, holder.head, "sb" if holder.relation == "sb" else "oc")
            holder.relation = "ph" if holder.relation in ("sb", "oa") else holder.relation

    def relation(self, index: int) -> str:
        """UD's, where one label stands for several."""
        token = self.tokens[index]
        label, head = token.relation, self.tokens[token.head]
        clausal = token.upos in _VERBAL or self.child(index, "cop") is not None
        if label == "sb":
            passive = self.child(token.head, "aux:pass") is not None
            return ("csubj" if clausal else "nsubj") + ":pass" * passive
        if label in ("oc", "re"):
            if head.upos in _NOMINAL and self.child(token.head, "cop") is None:
                return "acl"
            closed = self._is_tensed(index) or self.child(index, "sb", "ep", "cp") is not None
            return "ccomp" if closed else "xcomp"
        if label == "mo":
            if clausal:
                return "advcl"
            if token.upos in _NOMINAL or self.child(index, "case") is not None:
                return "nmod" if head.upos in _NOMINAL else "obl"
            return "advmod"
        if label == "nk":
            return _IN_NOUN_PHRASE.get(token.upos, "appos")
        return _RENAMED.get(label, label)
