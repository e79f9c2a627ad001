"""Sort a verb's children by their relations, and read its voice and construction."""

from lexbuild.clauses.clause import Construction
from lexbuild.clauses.tree import AUXILIARIES, SUBJECTS, Tree
from lexbuild.english.penn import verb_tag
from lexbuild.tokens import ROOT, feature

_PASSIVE = frozenset({"aux:pass", "csubj:pass", "expl:pass", "nsubj:pass"})


class Children:
    """The surface relations of one verb, as token indices."""

    def __init__(self, tree: Tree, verb: int) -> None:
        self.tree, self.verb, self.token = tree, verb, tree.tokens[verb]
        self.tag = verb_tag(self.token.feats)
        self.subject: int | None = None
        self.objects: list[int] = []
        """Direct and indirect, of which a clause may have any number."""
        self.direct: int | None = None
        self.clausal: list[int] = []
        self.optional: list[int] = []
        self.stranded: int | None = None
        """A preposition with no noun: "the house he lived in"."""
        self.auxiliary: int | None = None
        self.particle = ""
        self.marked_passive = self.marked_infinitive = False
        for index in tree.children[verb]:
            if tree.tokens[index].upos != "PUNCT":
                self._sort(index)

    def _sort(self, index: int) -> None:
        token = self.tree.tokens[index]
        relation = token.relation
        self.marked_passive |= relation in _PASSIVE
        if relation == "nsubj" and self.subject is not None and index > self.verb:
            relation = "obj"  # "She sighed Jerry" has one subject, whatever a parser expects.
        if relation in ("ccomp", "xcomp", "csubj:pass"):  # "It is said that" is "say that".
            self.clausal.append(index)
        elif relation in SUBJECTS:
            self.subject = index
        elif relation in ("obj", "iobj", "obl:patient"):  # The last is Chinese "把书卖了".
            self.objects.append(index)
            if relation != "iobj" and self.direct is None:
                self.direct = index
        elif relation.startswith("obl") and token.upos == "ADP":
            self.stranded = index
        elif relation.startswith("obl") or relation in ("advcl", "advmod", "nmod"):
            self.optional.append(index)
        elif relation in AUXILIARIES:
            self.auxiliary = index
        elif relation == "mark":
            self.marked_infinitive |= token.upos == "PART"
        elif relation == "compound:prt" and (self.tree.language.prefixes or not self.particle):
            self.particle += token.form.lower()

    def agent(self) -> int | None:
        """The phrase that would be a passive's agent. Not every treebank marks it."""
        for index in self.optional:
            token, marker = self.tree.tokens[index], self.tree.language.agent
            if token.entity in ("DATE", "TIME"):  # "by Friday"
                continue
            unmarked = marker and token.relation == "obl" and token.upos != "NUM"
            if token.relation == "obl:agent" or (
                unmarked and self.tree.preposition(index) == marker
            ):
                return index
        return None

    def construction(self) -> Construction:
        tree, token, language = self.tree, self.token, self.tree.language
        # German "der ihm geschenkte Hut" is a clause, but English has none before a noun.
        is_phrase = self.objects or self.clausal or self.optional
        if token.relation == "amod" and (language.fixed_order or not is_phrase):
            return Construction.ATTRIBUTIVE
        forms = feature(token.feats, "VerbForm")
        if self.marked_infinitive and language.marks_infinitives:
            return Construction.INFINITIVE
        if not tree.is_finite(self.verb):
            participle = not {"Conv", "Ger", "Part"}.isdisjoint(forms)
            # A subject shows a tense that the features miss, as with Hebrew's present.
            if self.subject is not None and ("Part" in forms or language.needs_subjects):
                return Construction.FINITE
            if participle:
                return Construction.PARTICIPLE
            is_order = language.needs_subjects and token.head == ROOT
            return Construction.IMPERATIVE if is_order else Construction.INFINITIVE
        feats = tree.tokens[tree.inflected(self.verb)].feats
        if "Mood=Imp" in feats or "Mood=Imp" in token.feats:
            return Construction.IMPERATIVE
        if self.subject is not None or language.needs_subjects or self.is_passive():
            return Construction.FINITE
        if tree.child(self.verb, ("expl:subj",)) is not None:
            return Construction.IMPERSONAL
        third = feature(feats, "Person") == ("3",) and "Plur" not in feature(feats, "Number")
        return Construction.SUBJECTLESS if third else Construction.FINITE

    def is_passive(self) -> bool:
        tree, token, language = self.tree, self.token, self.tree.language
        if self.tag == "VBG" and language.passive_participles:
            return False
        bearers = token, tree.tokens[tree.inflected(self.verb)]
        voices = (voice for bearer in bearers for voice in feature(bearer.feats, "Voice"))
        if self.marked_passive or any(voice.endswith("Pass") for voice in voices):
            return True
        if self.direct is not None:
            return False
        if self.auxiliary is not None:
            # "She is shocked" and "she was wept" are passive in form, whatever their labels.
            after_be = language.passive_participles and tree.tokens[self.auxiliary].lemma == "be"
            return after_be and self.tag in ("VBN", "VBD")
        if self.tag != "VBN":
            return tree.child(self.verb, ("obl:agent",)) is not None and not language.fixed_order
        if self.agent() is not None:  # "un libro scritto da lei"
            return True
        if token.relation == "conj" and tree.child(token.head, ("aux", "aux:pass")) is not None:
            # "was caught and fined", but "has caught and fined them"
            return tree.child(token.head, ("aux:pass",)) is not None
        # "the barn built in May"; with a subject it is a mistagged past tense.
        return language.passive_participles and self.subject is None
