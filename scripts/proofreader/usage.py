"""Count how verbs go on in good text, to tell which changes would make a sentence wrong."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import NamedTuple

from lexbuild.tokens import ROOT, Sentence

_NOUNS = ("NOUN", "PROPN", "PRON", "NUM", "SYM")
_RARE = 0.015
_SHUNNED = 0.004
_LEAST_USES = 40
_COMMON_NOUNS = 3000


class Course(NamedTuple):
    """How a verb goes on."""

    passive: bool
    objects: int
    complement: str
    """`clause`, `to`, `bare`, `ing`, `predicate` or nothing."""
    preposition: str
    """That of the first phrase after the verb."""


class Phrase(NamedTuple):
    preposition: int
    head: int


class Site:
    """A verb in its sentence."""

    def __init__(self, tokens: Sentence, children: list[list[int]], at: int) -> None:
        self.tokens, self.children, self.at = tokens, children, at
        self.particle = self.child(at, "compound:prt")
        self.verb = tokens[at].lemma.lower()
        if self.particle is not None:
            self.verb += f" {self.word(self.particle)}"
        self.subject = self.child(at, "nsubj")
        self.direct, self.indirect = self.child(at, "obj"), self.child(at, "iobj")
        self.complement = self.child(at, "xcomp", "ccomp")
        self.phrases = [each for each in self.phrases_of(at) if each.preposition > at]

    def word(self, at: int) -> str:
        return self.tokens[at].form.lower()

    def child(self, head: int, *relations: str) -> int | None:
        return next((i for i in self.children[head] if self.tokens[i].relation in relations), None)

    def span(self, head: int) -> range:
        """A word with all that depends on it."""
        edges = [head, *(edge for i in self.children[head] for edge in self.span(i))]
        return range(min(edges), max(edges) + 1)

    def phrases_of(self, head: int) -> list[Phrase]:
        """Those that open with a single preposition: "on it", "in reading"."""
        found = []
        for at in self.children[head]:
            token = self.tokens[at]
            if token.relation.startswith(("obl", "nmod")) and token.upos in _NOUNS:
                marks = [i for i in self.children[at] if self.tokens[i].relation == "case"]
            elif token.relation == "advcl" and token.form.endswith("ing"):
                marks = [i for i in self.children[at] if self.tokens[i].relation == "mark"]
            else:
                continue
            if len(marks) == 1 and marks[0] == self.span(at).start and not self.children[marks[0]]:
                found.append(Phrase(marks[0], at))
        return found

    def noun(self, at: int) -> str:
        """A head as it is counted. Figures are alike, and so are names but for those of dates."""
        token = self.tokens[at]
        if token.upos == "NUM":
            return f"{token.entity} {len(token.form)}"
        if token.upos == "PROPN" and token.entity != "DATE":
            return token.entity
        return token.lemma.lower()

    def type(self, at: int) -> str:
        hints = self.tokens[at].hints
        return hints.type if hints else ""

    def fillers(self) -> dict[str, int]:
        """An active verb's subject and object, if they have a type."""
        heads = {"subj": self.subject, "obj": self.direct}
        return {slot: at for slot, at in heads.items() if at is not None and self.type(at)}

    def is_animate(self, at: int) -> bool:
        return self.type(at) in ("PERSON", "ORGANIZATION")

    def is_measure(self, at: int) -> bool:
        """As in "rose 120 points" and "left last week", which need no preposition."""
        token = self.tokens[at]
        counted = token.upos in ("NUM", "SYM") or self.child(at, "nummod") is not None
        return self.type(at) == "TIME" or counted or token.entity in ("DATE", "TIME")

    @cached_property
    def course(self) -> Course:
        objects = (self.direct is not None) + (self.indirect is not None)
        preposition = self.word(self.phrases[0].preposition) if self.phrases else ""
        return Course(self._is_passive(), objects, self._complement(), preposition)

    def _is_passive(self) -> bool:
        """As in "was built" and "the barn built by monks". No feature says so."""
        if self.child(self.at, "aux:pass") is not None:
            return True
        is_participle = inflection(self.tokens[self.at].feats) == "VBN"
        return is_participle and self.child(self.at, "aux", "obj") is None

    def _complement(self) -> str:
        if self.complement is None:
            return ""
        token = self.tokens[self.complement]
        if token.relation == "ccomp":
            return "clause"
        if self.child(self.complement, "mark") is not None:
            return "to"
        if token.upos != "VERB" or "Tense=Past" in token.feats:
            return "predicate"
        return "ing" if token.form.endswith("ing") else "bare"


def sites(tokens: Sentence) -> Iterator[Site]:
    """Each verb that heads a clause."""
    children: list[list[int]] = [[] for _ in tokens]
    for at, token in enumerate(tokens):
        if token.head != ROOT:
            children[token.head].append(at)
    for at, token in enumerate(tokens):
        if token.upos == "VERB" and token.relation not in ("amod", "case", "compound"):
            yield Site(tokens, children, at)


@dataclass
class Usage:
    courses: dict[str, Counter[Course]] = field(default_factory=lambda: defaultdict(Counter))
    after_verb: Counter[tuple[str, str]] = field(default_factory=Counter)
    before_noun: Counter[tuple[str, str]] = field(default_factory=Counter)
    """These two count a verb or a noun with a preposition."""
    prepositions: Counter[str] = field(default_factory=Counter)
    forms: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    """By lemma, inflection and spelling."""
    animacy: Counter[tuple[str, bool, bool]] = field(default_factory=Counter)
    """By verb, and whether its subject and its object are animate."""
    types: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    """By verb, slot and the filler's type. No type stands for all."""
    nouns: Counter[tuple[str, bool, str]] = field(default_factory=Counter)
    """Common nouns by spelling, whether they are plural, and type."""

    def add(self, sentences: Iterable[Sentence]) -> None:
        for site in (site for tokens in sentences for site in sites(tokens)):
            self.courses[site.verb][site.course] += 1
            token = site.tokens[site.at]
            self.forms[token.lemma.lower(), inflection(token.feats), token.form.lower()] += 1
            for phrase in site.phrases:
                preposition = site.word(phrase.preposition)
                self.prepositions[preposition] += 1
                self.after_verb[site.verb, preposition] += 1
                self.before_noun[site.noun(phrase.head), preposition] += 1
            for slot, at in site.fillers().items():
                self.types.update([(site.verb, slot, site.type(at)), (site.verb, slot, "")])
                if (noun := site.tokens[at]).upos == "NOUN" and noun.form.islower():
                    self.nouns[noun.form, "Plur" in noun.feats, site.type(at)] += 1
            if site.subject is not None and site.direct is not None:
                animate = site.is_animate(site.subject), site.is_animate(site.direct)
                self.animacy[site.verb, *animate] += 1

    def update(self, other: "Usage") -> None:
        for verb, counts in other.courses.items():
            self.courses[verb].update(counts)
        for counter in fields(self)[1:]:
            getattr(self, counter.name).update(getattr(other, counter.name))

    @cached_property
    def totals(self) -> Counter[str]:
        return Counter({verb: counts.total() for verb, counts in self.courses.items()})

    @cached_property
    def spellings(self) -> dict[tuple[str, str], str]:
        """The commonest, by lemma and inflection."""
        return {(lemma, how): form for (lemma, how, form), _ in self.forms.most_common()[::-1]}

    @cached_property
    def _without_prepositions(self) -> Counter[tuple[str, Course]]:
        found = Counter[tuple[str, Course]]()
        for verb, counts in self.courses.items():
            for course, count in counts.items():
                found[verb, course._replace(preposition="")] += count
        return found

    def count(self, verb: str, course: Course) -> int:
        """A course with no preposition stands for those with any, which may be adjuncts."""
        if course.preposition:
            return self.courses[verb][course] if verb in self.courses else 0
        return self._without_prepositions[verb, course]

    def is_rare(self, verb: str, course: Course) -> bool:
        total = self.totals[verb]
        return total >= _LEAST_USES and self.count(verb, course) < _RARE * total

    def rivals(self, course: Course) -> dict[str, float]:
        """The verbs that lack a course but often have one much like it, each with a weight.

        "Inform" is a rival for "said that", and "donate" for "gave them a book".
        """
        if course not in self._rivals:
            found = self._rivals[course] = {}
            for verb, total in self.totals.items():
                alike = sum(self.count(verb, other) for other in _alike(course))
                least = max(0.08 * total, 8 * self.count(verb, course), _LEAST_USES / 2)
                if alike > least and " " not in verb:
                    found[verb] = alike**0.5
        return self._rivals[course]

    @cached_property
    def _rivals(self) -> dict[Course, dict[str, float]]:
        return {}

    @cached_property
    def common_nouns(self) -> list[tuple[str, bool, str]]:
        return [noun for noun, _ in self.nouns.most_common(_COMMON_NOUNS)]

    def shuns(self, verb: str, slot: str, type: str) -> bool:
        total = self.types[verb, slot, ""]
        return total >= _LEAST_USES and self.types[verb, slot, type] < _SHUNNED * total

    def fit(self, verb: str, preposition: str, noun: str) -> float:
        """In proportion to P(preposition | verb, noun)."""
        both = (self.after_verb[verb, preposition] + 0.5) * (
            self.before_noun[noun, preposition] + 0.5
        )
        return both / (self.prepositions[preposition] + 1)


def _alike(course: Course) -> list[Course]:
    """With an object more or less before its complement, or a phrase for its second object."""
    if course.passive:
        return []
    if course.objects > 1:
        return [Course(False, 1, "", "to")]
    return [course._replace(objects=1 - course.objects)] if course.complement else []


def inflection(feats: str) -> str:
    """As the Penn Treebank names it."""
    if "VerbForm=Fin" in feats and "Tense=Past" in feats:
        return "VBD"
    if "Tense=Past" in feats:
        return "VBN"
    if "VerbForm=Ger" in feats or "VerbForm=Part" in feats:
        return "VBG"
    return "VBZ" if "Number=Sing|Person=3" in feats else "VB"
