"""Give a good sentence one slip, of the kinds that generators and translators make.

A change counts only if the corpus hardly has its result, since many would leave a sound sentence.
"""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from lexbuild.english.tokeniser import tokenise
from lexbuild.tagging.slips import Slip
from lexbuild.tokens import Sentence
from scripts.proofreader.usage import Course, Phrase, Site, Usage, inflection

PREPOSITIONS = (
    *("of", "in", "to", "on", "at", "for", "with", "from", "by", "about", "into", "against"),
    *("as", "over", "upon", "through", "after", "between", "under", "during", "like", "among"),
)
"""Those that may be meant. The first twelve are also written in error, the first ones oftenest."""
_SLIPPED_INTO = (4, 4, 4, 4, 3, 3, 3, 2.5, 2, 1.5, 0.7, 0.5)
_OF_TIME_AND_PLACE = ("in", "on", "at")
_EMPTY_VALUES = "None None None null undefined NaN nan N/A NULL nil %s %d {} {0} [] ''".split()
_TEMPLATES = ("{%s}", "{%s}", "{{%s}}", "{{ %s }}", "${%s}", "<%s>", "[%s]", "%%(%s)s")
_FAR_LESS = 0.04


class Word(NamedTuple):
    form: str
    joined: bool = False
    """Whether it follows the word before with no space."""
    slip: Slip | None = None
    meant: str = ""


Words = list[Word]


def words_of(tokens: Sentence) -> Words:
    ends = [-1, *(token.start + len(token.form) for token in tokens)]
    return [Word(token.form, token.start == end) for token, end in zip(tokens, ends, strict=False)]


class Spoiler:
    """Each way to spoil a clause gives the sentence's new words, or None if it does not apply."""

    def __init__(
        self, site: Site, usage: Usage, kin: Mapping[str, Sequence[str]], chance: random.Random
    ) -> None:
        """`kin` has verbs of like meaning."""
        self._site, self._usage, self._kin, self._chance = site, usage, kin, chance
        self._words, self._course = words_of(site.tokens), site.course
        self._after = site.at + 1 + (site.particle == site.at + 1)

    def ways(self) -> dict[Callable[[], Words | None], float]:
        """With how often to try each. Those that seldom apply are tried oftener."""
        # Synonyms differ most in whether they take a complement or a second object.
        is_marked = self._course.complement or self._course.objects > 1
        return {
            self.other_preposition: 1.0,
            self.needless_preposition: 0.2,
            self.lost_preposition: 3.0,
            self.second_object: 5.0,
            self.lost_object: 3.0 if is_marked else 0.7,
            self.empty_phrase: 0.16,
            self.placeholder: 0.05,
            self.other_verb: 0.6 if is_marked else 0.12,
            self.other_noun: 0.12,
            self.swap: 2.0,
            self.other_form: 1.3,
            self.other_voice: 0.2,
        }

    def other_preposition(self) -> Words | None:
        """As in "depends of it", "left in Monday" and "took care about it"."""
        site = self._site
        if not (phrases := self._phrases()):
            return None
        at, head = self._chance.choice(phrases)
        old, new, noun = site.word(at), self._preposition(), site.noun(head)
        if old in _OF_TIME_AND_PLACE and self._chance.random() < 0.4:
            new = self._chance.choice(_OF_TIME_AND_PLACE)
        fits = [self._usage.fit(site.verb, word, noun) for word in (new, old)]
        is_objects = site.tokens[head].head != site.at
        if old not in PREPOSITIONS or new == old or (fits[0] > _FAR_LESS * fits[1]):
            return None
        if is_objects and new == "of":  # Nearly any noun takes it.
            return None
        return self._with(at, at + 1, [Word(new, False, Slip.OTHER_PREPOSITION, old)])

    def needless_preposition(self) -> Words | None:
        """As in "discussed about it"."""
        site, new = self._site, self._preposition()
        if site.direct is None or site.span(site.direct).start != self._after:
            return None
        if site.is_measure(site.direct) and new in ("about", "by", "to", "for"):
            return None
        if not self._becomes_wrong(objects=0, preposition=new):
            return None
        return self._with(self._after, self._after, [Word(new, False, Slip.NEEDLESS_WORD)])

    def lost_preposition(self) -> Words | None:
        """As in "listen music" and "explain me how"."""
        site = self._site
        if not site.phrases or self._course.objects or site.phrases[0].preposition != self._after:
            return None
        if site.is_measure(site.phrases[0].head) or site.word(self._after) not in PREPOSITIONS:
            return None
        if not self._becomes_wrong(objects=1, preposition=""):
            return None
        words = self._with(self._after, self._after + 1, [])
        return _marked(words, self._after - 1, Slip.LOST_WORD, site.word(self._after))

    def second_object(self) -> Words | None:
        """As in "donated the museum a painting"."""
        site = self._site
        if self._course[1:] != (1, "", "to") or site.direct is None:
            return None
        direct, goal = site.span(site.direct), site.span(site.phrases[0].head)
        head = site.phrases[0].head
        if not (site.is_animate(head) or site.tokens[head].upos == "PRON"):
            return None
        if (direct.start, direct.stop) != (self._after, goal.start) or len(goal) > 5:
            return None
        if not self._becomes_wrong(objects=2, preposition=""):
            return None
        words = self._with(direct.start, goal.stop, [self._words[i] for i in (*goal[1:], *direct)])
        return _marked(words, self._after - 1, Slip.LOST_WORD, "to")

    def lost_object(self) -> Words | None:
        """As in "The board appointed as chair", "told that it was" and "allows to export"."""
        site, phrase = self._site, self._course.preposition
        lost = site.direct if site.indirect is None else site.indirect
        if lost is None or site.subject is None or site.span(lost).start != self._after:
            return None
        if self._course.objects > 1 or not self._becomes_wrong(objects=0, preposition=phrase):
            return None
        # A verb that can do without an object is sound before most phrases.
        if self._share(Course(False, 0, self._course.complement, "")) > 0.12:
            return None
        words = self._with(self._after, site.span(lost).stop, [])
        return _marked(words, self._after - 1, Slip.LOST_PHRASE)

    def empty_phrase(self) -> Words | None:
        """As in "rose by in May"."""
        site = self._site
        if not (phrases := self._phrases()):
            return None
        at, head = self._chance.choice(phrases)
        if (
            site.word(at) not in PREPOSITIONS
            or self._usage.totals[f"{site.verb} {site.word(at)}"]
            > _FAR_LESS * self._usage.after_verb[site.verb, site.word(at)] + 3
        ):
            return None  # It could be a particle.
        words, end = self._with(at + 1, site.span(head).stop, []), at + 1
        if end < len(words) and self._chance.random() < 0.3:
            words[end] = words[end]._replace(joined=False)  # The template's own space is left.
        return _marked(words, at, Slip.LOST_PHRASE)

    def placeholder(self) -> Words | None:
        """As in "expects None" and "will face {opponent}"."""
        site = self._site
        spans = {head: site.span(head)[1:] for _, head in site.phrases}
        spans |= {head: site.span(head) for head in (site.subject, site.direct) if head is not None}
        if not spans:
            return None
        head = self._chance.choice(list(spans))
        span, token = spans[head], site.tokens[head]
        if self._chance.random() < 0.3 and token.upos != "PRON":
            span = range(head, head + 1)
        name = token.entity.lower() or token.lemma.lower()
        value = self._chance.choice([*_EMPTY_VALUES, *(each % name for each in _TEMPLATES * 2)])
        if value == "None" and span.start == 0:
            return None
        stream = tokenise([value])
        own = range(*stream.spans[0])
        starts = [stream.starts[at] - stream.starts[own.start] for at in own]
        new = [
            Word(stream.forms[at], start > 0 and value[start - 1] != " ")
            for at, start in zip(own, starts, strict=True)
        ]
        return _marked(self._with(span.start, span.stop, new), span.start, Slip.PLACEHOLDER)

    def other_verb(self) -> Words | None:
        """As in "informed that it was" and "rose its prices": a synonym with another frame."""
        site, usage, token = self._site, self._usage, self._site.tokens[self._site.at]
        if site.particle is not None or self._share(self._course) < 0.05:
            return None
        if site.direct is not None and site.is_measure(site.direct):
            return None
        core = self._course._replace(preposition="")
        kin = [verb for verb in self._kin.get(site.verb, ()) if usage.is_rare(verb, core)][:5]
        if (rivals := usage.rivals(core)) and self._chance.random() < 0.7:
            kin = self._chance.choices(list(rivals), list(rivals.values()))
        if not kin:
            return None
        verb = self._chance.choice(kin)
        if not (form := usage.spellings.get((verb, inflection(token.feats)))):
            return None
        return self._with(site.at, site.at + 1, [Word(form, False, Slip.OTHER_VERB)])

    def other_noun(self) -> Words | None:
        """As in "ate the idea"."""
        site = self._site
        nouns = [each for each in site.fillers().items() if site.tokens[each[1]].upos == "NOUN"]
        if not nouns:
            return None
        slot, at = self._chance.choice(nouns)
        old = site.tokens[at]
        for form, plural, type in self._chance.sample(self._usage.common_nouns, 20):
            # Neither the verb's agreement nor "a" and "an" must give it away.
            fits = plural == ("Plur" in old.feats) and _has_vowel(form) == _has_vowel(old.form)
            if fits and self._usage.shuns(site.verb, slot, type):
                return self._with(at, at + 1, [Word(form, False, Slip.OTHER_NOUN)])
        return None

    def swap(self) -> Words | None:
        """As in "The plan approved the board"."""
        site, first, second = self._site, self._site.subject, self._site.direct
        if first is None or second is None or not site.is_animate(first) or site.is_animate(second):
            return None
        tokens, animacy = site.tokens, self._usage.animacy
        if tokens[second].upos == "PRON":
            return None
        if animacy[site.verb, False, True] > 3 * _FAR_LESS * animacy[site.verb, True, False]:
            return None
        # A verb that no longer agrees with its subject would give the swap away.
        agrees = ("Plur" in tokens[first].feats) == ("Plur" in tokens[second].feats)
        if not agrees and (
            inflection(tokens[site.at].feats) != "VBD" or site.child(site.at, "aux") is not None
        ):
            return None
        before, after = site.span(first), site.span(second)
        if before.stop > site.at or after.start < site.at or max(len(before), len(after)) > 8:
            return None
        words = _marked(self._words, site.at, Slip.SWAP)
        if before.start == 0 and tokens[0].upos != "PROPN":
            words[0] = words[0]._replace(form=words[0].form.lower())
        order = [*after, *range(before.stop, after.start), *before]
        for at, other in ((before.start, after.start), (after.start, before.start)):
            words[at] = words[at]._replace(joined=self._words[other].joined)
        words[before.start : after.stop] = [words[at] for at in order]
        words[0] = words[0]._replace(form=words[0].form[0].upper() + words[0].form[1:])
        return words

    def other_form(self) -> Words | None:
        """As in "enjoy to read", "made me to cry", "succeeded to open" and "for to choose"."""
        site, old, at = self._site, self._course.complement, self._site.complement
        gerunds = [p for p in site.phrases[:1] if p.head == p.preposition + 1]
        if old not in ("to", "bare", "ing"):
            old, at = "phrase", gerunds[0].head if gerunds else None
        if at is None or site.tokens[at].upos != "VERB":
            return None
        start = at - (old in ("to", "phrase"))
        if old == "to" and site.word(start) != "to":
            return None
        base = site.tokens[at].lemma.lower()
        gerund = self._usage.spellings.get((base, "VBG"))
        spelt = {"to": ["to", base], "bare": [base], "ing": [gerund or ""]}
        new = self._chance.choice([sort for sort in (*spelt, "to") if sort != old])
        if old == "phrase" and new == "bare":
            forms = [site.word(start), *self._chance.choice([[base], ["to", base]])]
            forms = forms[1:] if forms[:2] == ["to", "to"] else forms
        elif gerund and self._becomes_wrong(complement=new, preposition=""):
            forms = spelt[new]
        else:
            return None
        if old == "phrase" and (new == "ing" or site.word(start) not in PREPOSITIONS[:8]):
            return None
        words = self._with(start, at + 1, list(map(Word, forms)))
        return _marked(words, start + len(forms) - 1, Slip.OTHER_FORM)

    def other_voice(self) -> Words | None:
        """As in "was happened" and "locates in the north"."""
        site, token = self._site, self._site.tokens[self._site.at]
        helper = site.child(site.at, "aux:pass")
        if self._course.objects or site.child(site.at, "aux") is not None:
            return None
        if not self._becomes_wrong(passive=not self._course.passive, preposition=""):
            return None
        if helper == site.at - 1:
            start, helpers, how = helper, [], inflection(site.tokens[helper].feats)
        elif site.subject is not None and "VerbForm=Fin" in token.feats:
            plural = "Plur" in site.tokens[site.subject].feats or site.word(site.subject) == "you"
            past = "were" if plural else "was"
            present = "am" if site.word(site.subject) == "i" else "are" if plural else "is"
            start, helpers, how = site.at, [past if "Past" in token.feats else present], "VBN"
            if "Past" not in token.feats and self._chance.random() < 0.2:
                how = "VB"
        else:
            return None
        if not (form := self._usage.spellings.get((token.lemma.lower(), how))):
            return None
        new = [*map(Word, helpers), Word(form, False, Slip.OTHER_VOICE)]
        return self._with(start, site.at + 1, new)

    def _phrases(self) -> list[Phrase]:
        """The verb's, and one that the parser gave to its object but may be the verb's too."""
        site = self._site
        of_object = [] if site.direct is None else site.phrases_of(site.direct)[:1]
        governed = self._usage.after_verb
        return site.phrases + [
            phrase
            for phrase in of_object
            if governed[site.verb, site.word(phrase.preposition)]
            > _FAR_LESS * self._usage.totals[site.verb]
        ]

    def _preposition(self) -> str:
        return self._chance.choices(PREPOSITIONS[: len(_SLIPPED_INTO)], _SLIPPED_INTO)[0]

    def _share(self, course: Course) -> float:
        return self._usage.count(self._site.verb, course) / self._usage.totals[self._site.verb]

    def _becomes_wrong(self, **changes: object) -> bool:
        """Whether the verb has the changed course seldom, and far less than this one."""
        course = self._course._replace(**changes)  # type: ignore[arg-type]
        own = self._course._replace(preposition="") if course.preposition else self._course
        is_far_less = self._share(course) < 0.1 * self._share(own)
        return is_far_less and self._share(course) < (0.01 if course.preposition else _FAR_LESS)

    def _with(self, start: int, end: int, new: Iterable[Word]) -> Words:
        words = [*self._words[:start], *new, *self._words[end:]]
        if start == 0 and self._words[0].form.istitle() and words[0].slip:
            words[0] = words[0]._replace(form=words[0].form.capitalize())
        return words


def _has_vowel(word: str) -> bool:
    return word[0].lower() in "aeiou"


def _marked(words: Words, at: int, slip: Slip, meant: str = "") -> Words:
    return [*words[:at], words[at]._replace(slip=slip, meant=meant), *words[at + 1 :]]
