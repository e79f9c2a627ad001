"""Doubt a clause's frame: its voice, its objects and its complement."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from lexbuild.check import prepositions
from lexbuild.check.context import Context
from lexbuild.check.doubt import Doubt, Edit, Mend, Sign, Way, example
from lexbuild.check.report import Code
from lexbuild.clauses.clause import Complement, marker, slot_order
from lexbuild.lexicon import Entry
from lexbuild.model.frame_model import FrameModel, Shape
from lexbuild.model.frames import Frame
from lexbuild.model.types import PERSON
from lexbuild.tagging.slips import Slip

_USUAL = 0.05
"""The rate of a course before the verb's own uses are seen."""
_SLOT_WORDS = {"obj": "something", "iobj": "someone", "obl": "something", "advmod": "somehow"}
_COMPLEMENT_WORDS = {
    Complement.FINITE: "that ...",
    Complement.INFINITIVE: "to do",
    Complement.BARE: "do",
    Complement.GERUND: "doing",
    Complement.PREDICATIVE: "(to be) so",
}


class Course(NamedTuple):
    """How a verb goes on, whatever obliques it has. A passive's subject counts as an object."""

    passive: bool
    objects: int
    complement: Complement

    @classmethod
    def of(cls, frame: Frame) -> "Course":
        objects = len(frame.slots & {"obj", "iobj"})
        return cls(frame.passive, objects, frame.complement.broad)

    def words(self, verb: str) -> str:
        objects = self.objects - self.passive
        words = [verb, *["someone", "something"][2 - max(objects, 0) :]]
        if self.complement:
            words[1:] = ["someone"] * (objects > 0) + [_COMPLEMENT_WORDS[self.complement]]
        note = " [passive]" if self.passive else " [no object]" * (len(words) == 1)
        return " ".join(words) + note


@lru_cache(maxsize=1 << 10)
def _courses(frames: FrameModel) -> Counter[Course]:
    counts = Counter[Course]()
    for frame, count in frames.counts.items():
        counts[Course.of(frame)] += count
    return counts


def way(context: Context, course: Course) -> Way:
    count = _courses(context.frames)[course]
    return Way(course.words(context.verb), count, context.frames.estimate(count, _USUAL))


def doubts(context: Context) -> Iterator[Doubt]:
    if context.clause.gapped:
        return
    verb, course = context.verb, Course.of(context.frame)
    written, first = way(context, course), context.role("iobj", "obj")
    if course.passive:
        edit = context.in_other_voice() if course.objects < 2 else None
        active = way(context, Course(False, 0, course.complement))
        mends = [Mend(active, Sign(context.at, Slip.OTHER_VOICE), edit)]
        message = f"'{verb}' is not used in the passive" + " like this" * (not active.clauses)
        yield doubt(context, Code.IMPOSSIBLE_PASSIVE, context.at, message, written, mends)
    elif first:
        message = f"'{verb}' does not take {'two objects' if course.objects > 1 else 'an object'}"
        if course.complement:
            message = f"'{verb}' does not go on as '{written.words}'"
        mends = list(_with_fewer_objects(context, course))
        yield doubt(
            context, Code.UNATTESTED_PATTERN, first.dependent.token, message, written, mends
        )
    else:
        if not course.complement and context.ends_at(context.after) and not context.frame.slots:
            counts = context.frames.counts.items()
            count = sum(n for frame, n in counts if not (frame.slots or frame.passive))
            written = Way(f"{verb} [subject only]", count, context.frames.estimate(count, _USUAL))
        mends = list(_with_an_object(context, course))
        message = f"'{verb}' lacks an argument"
        yield doubt(context, Code.MISSING_ARGUMENT, context.at, message, written, mends)


def doubt(
    context: Context, code: Code, token: int, message: str, written: Way, mends: Iterable[Mend]
) -> Doubt:
    """Whatever else was meant, the frame may be another verb's: "informed that" for "said that"."""
    entry, own = context.entry, Course.of(context.frame)
    commonest = next((course for course, _ in _courses(context.frames).most_common(1)), own)
    other_verb = Mend(way(context, commonest), Sign(context.at, Slip.OTHER_VERB))
    slot = next((r.dependent.slot for r in context.roles if r.dependent.token == token), "obj")
    return Doubt(
        code,
        slot if token == context.at or slot != "obj" or context.role("obj") else "xcomp",
        token,
        message,
        written,
        [*mends, other_verb],
        context.frames.total,
        "uses",
        partial(example, entry, lambda frame: not frame.passive and Course.of(frame) != own),
        [each for course, each in _active_frames(entry) if course != own],
    )


def _with_fewer_objects(context: Context, course: Course) -> Iterator[Mend]:
    """As in "listen music", "explain me the rule" and "hilft den Mann"."""
    first = context.role("iobj", "obj")
    if first is None:
        return
    found, sign = first.dependent, Sign(context.after - 1, Slip.LOST_WORD)
    if course.objects == 1 and not course.complement:
        bare = Shape(False)
        if not (slots := context.frames.governed(bare)[: prepositions.RIVALS]):
            yield Mend(way(context, course._replace(objects=0)), sign)
        for slot in slots:
            count, rate = context.frames.count(bare, slot), context.frames.of_oblique(bare, slot)
            meant = Way(f"{context.verb} {marker(slot)} something", count, rate)
            edit = context.reworded(found, slot)
            yield Mend(meant, sign._replace(preposition=marker(slot)), edit)
    else:
        people = context.entry.fillers.types("obl:to").get(PERSON, 0)
        meant = Way(f"{context.verb} to someone", people, people / max(context.entry.count, 1))
        yield Mend(meant, sign._replace(preposition="to"), context.reworded(found, "obl:to"))


def _with_an_object(context: Context, course: Course) -> Iterator[Mend]:
    """As in "The storm destroyed.", "allows to export" and "the city locates in the north"."""
    transitive = course._replace(objects=1)
    yield Mend(way(context, transitive), Sign(context.after - 1, Slip.LOST_PHRASE))
    passive = way(context, transitive._replace(passive=True))
    edit: Edit | None = context.in_other_voice()
    yield Mend(passive, Sign(context.at, Slip.OTHER_VOICE), edit)


@lru_cache(maxsize=1 << 10)
def _active_frames(entry: Entry) -> list[tuple[Course, Way]]:
    """The commonest, as a learner's dictionary writes them: "accuse something of something"."""
    counts = Counter[tuple[Course, str]]()
    for frame, count in entry.frames.counts.items():
        if not frame.passive:
            counts[Course.of(frame), _written(entry.lemma, frame)] += count
    return [(course, Way(words, n, 0)) for (course, words), n in counts.most_common(8)]


def _written(verb: str, frame: Frame) -> str:
    words = [verb]
    for slot in sorted(frame.slots, key=slot_order):
        filler = _SLOT_WORDS.get(slot.partition(":")[0])
        words += [marker(slot), filler or _COMPLEMENT_WORDS.get(frame.complement.broad, "to do")]
    return " ".join(filter(None, words)) if frame.slots else f"{verb} [subject only]"
