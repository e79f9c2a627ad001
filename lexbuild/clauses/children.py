"""Sort a verb's children by their relations, and read its voice and construction."""

from lexbuild.clauses.clause import Construction, Dependent, Place
from lexbuild.clauses.fillers import kind_of
from lexbuild.clauses.languages import Language
from lexbuild.clauses.reading import Reading
from lexbuild.clauses.tree import AUXILIARIES, SUBJECTS, Tree
from lexbuild.tokens import ROOT, feature

_PASSIVE = ("aux:pass", "csubj:pass", "expl:pass", "nsubj:pass")


class Children(Reading):
    """The surface relations of one verb, by UD's guidelines."""

    def __init__(self, tree: Tree, verb: int, language: Language) -> None:
        super().__init__(tree, verb)
        self.language = language
        self.objects: list[int] = []
        """Direct and indirect, of which a clause may have any number."""
        self.agent: int | None = None
        for index in tree.children[verb]:
            self._sort(index)

    def phrase(self, slot: str, index: int, place: Place) -> Dependent:
        token = self.tree.tokens[index]
        word = token.form if token.upos in ("PRON", "DET") else token.lemma
        return Dependent(slot, index, word.lower(), kind_of(self.tree, index), place)

    def _sort(self, index: int) -> None:
        token = self.tree.tokens[index]
        relation = token.relation
        self.marked_passive |= relation in _PASSIVE
        if relation in ("ccomp", "xcomp", "csubj:pass"):  # "foi dito que chove" is "dizer que"
            self.clausal.append(index)
        elif relation in SUBJECTS:
            self.subject = index if self.subject is None else self.subject
        elif relation in ("obj", "iobj", "obl:patient"):  # The last is Chinese "把书卖了".
            self.objects.append(index)
            self.direct = index if relation != "iobj" else self.direct
        elif relation.startswith("obl") or relation in ("advmod", "nmod"):
            self.optional.append(index)
            if self.agent is None and self._may_be_agent(index):
                self.agent = index
        elif relation in AUXILIARIES:
            self.auxiliary = index
        elif relation == "compound:prt":
            self.particle += token.form.lower() * (self.language.prefixes or not self.particle)

    def _may_be_agent(self, index: int) -> bool:
        token, marker = self.tree.tokens[index], self.language.agent
        if token.relation == "obl" and marker and token.upos != "NUM":
            return self.tree.preposition(index) == marker
        return token.relation == "obl:agent"

    def construction(self) -> Construction:
        tree, token = self.tree, self.token
        if token.relation == "amod" and not (self.objects or self.clausal or self.optional):
            return Construction.ATTRIBUTIVE
        if not tree.is_finite(self.verb):
            forms = feature(token.feats, "VerbForm")
            if "Part" in forms and self.subject is not None:  # Hebrew's present tense
                return Construction.FINITE
            participle = not {"Conv", "Ger", "Part"}.isdisjoint(forms)
            return Construction.PARTICIPLE if participle else Construction.INFINITIVE
        feats = tree.tokens[tree.inflected(self.verb)].feats
        if "Imp" in feature(feats, "Mood"):
            return Construction.IMPERATIVE
        if self.subject is not None or self.is_passive():
            return Construction.FINITE
        if tree.child(self.verb, ("expl:subj",)) is not None:
            return Construction.IMPERSONAL
        third = feature(feats, "Person") == ("3",) and "Plur" not in feature(feats, "Number")
        return Construction.SUBJECTLESS if third else Construction.FINITE

    def is_passive(self) -> bool:
        tree, token = self.tree, self.token
        bearers = token, tree.tokens[tree.inflected(self.verb)]
        voices = (voice for bearer in bearers for voice in feature(bearer.feats, "Voice"))
        if self.marked_passive or any(voice.endswith("Pass") for voice in voices):
            return True
        if self.direct is not None or self.auxiliary is not None:
            return False
        if self.agent is not None and tree.tokens[self.agent].relation == "obl:agent":
            return True
        if self.tag != "VBN":
            return False
        # "fu preso e condannato", "un libro scritto da lei"
        shared = token.relation == "conj" and token.head != ROOT
        return self.agent is not None or (
            shared and tree.child(token.head, ("aux:pass",)) is not None
        )
