"""Find alternations in the counts of an English verb.

Each test asks for both variants at a rate that misparses do not reach, and then that the two
variants be about the same things.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from lexbuild.classes.features import LONE_SUBJECTS, OBJECTS
from lexbuild.classes.profile import Profile, at_least
from lexbuild.model.types import ANIMATE, PERSON

LEAST_CLAUSES = 3
"""Of each variant."""

# Without places and buildings: "arrived at the town" is no conative.
_CONCRETE = frozenset(
    {"ARTIFACT", "BODY_PART", "CLOTHING", "FOOD", "NATURE", "PLANT", "SUBSTANCE", "VEHICLE"}
)
_GOALS = ("obl:on", "obl:onto", "obl:into", "obl:over", "obl:against", "obl:around")


@dataclass(frozen=True)
class Variant:
    slots: str
    count: int
    pivot: str
    """The slot of the participant that moves or is dropped."""
    animate: str = ""
    """A slot whose filler is animate in a true instance."""


@dataclass(frozen=True)
class Alternation:
    name: str
    first: Variant
    second: Variant


_Pair = tuple[Variant, Variant] | None


def _causative(verb: Profile) -> _Pair:
    """As in "the sun melted the ice" and "the ice melted"."""
    plain = verb[OBJECTS] + verb["intransitive"]
    if at_least(verb["TRANS"], plain) < 0.08 or at_least(verb["intransitive"], plain) < 0.13:
        return None
    # Misparses give *rise* objects ("rose 5%"), but only a true object makes a passive.
    if at_least(verb["TRANS"], verb["TRANS"] + verb["passive"] - verb["reduced"]) > 0.94:
        return None
    # "The milk smells sour" has a subject like the object of "smell the milk", and no change.
    if verb.surely("alone") < 0.06 or verb.surely("predicative") > 0.1:
        return None
    # People are both subjects and objects of *visit*, and that proves nothing.
    animate = verb.surely(f"animate {LONE_SUBJECTS}", LONE_SUBJECTS)
    if animate > 0.6 or not verb["like objects"]:
        return None
    themes, objects = verb.nouns("subj", "intransitive"), verb.nouns("obj")
    as_objects, as_agents = themes & objects, themes & verb.nouns("subj", "transitive")
    if not as_objects or as_objects.total() <= 2 * as_agents.total():
        return None
    # Where lone subjects are things, as in "the sugar dissolved", one shared noun will do.
    of_things = animate < 0.2 and verb.surely("alone") > 0.08
    often = len(as_objects) > 1 and at_least(as_objects.total(), verb[LONE_SUBJECTS]) >= 0.03
    if not (of_things or often):
        return None
    return Variant("subj obj", verb["TRANS"], "obj"), Variant("subj", verb["intransitive"], "subj")


def _unspecified_object(verb: Profile) -> _Pair:
    """As in "she ate the soup" and "she ate"."""
    if verb.surely("TRANS") < 0.15 or verb.surely("alone") < 0.06:
        return None
    # "She entered" and "she guessed" leave out a place or a clause that the hearer already knows.
    # What is unspecified is a thing ("she ate"), or part of an activity ("she was reading").
    clausal = sum(verb[sort] for sort in ("clause", "quotation", "to-clause", "gerund"))
    if max(clausal, verb["path"]) > 0.15 * verb["uses"]:
        return None
    if verb.surely("activity") < 0.02 and verb.share(_CONCRETE, OBJECTS) < 0.5:
        return None
    agents = verb.surely(f"animate {LONE_SUBJECTS}", LONE_SUBJECTS)
    if agents < 0.6 or verb.share(ANIMATE, OBJECTS) > 0.3:
        return None
    return Variant("subj obj", verb["TRANS"], "obj", "subj"), Variant(
        "subj", verb["alone"], "", "subj"
    )


def _double_object(verb: Profile, slot: str, least_share: float) -> _Pair:
    if verb.surely("double object", OBJECTS) < least_share:
        return None
    # "Appointed him judge" looks like two objects. "Told him that…" also has people as objects.
    if verb.share({PERSON}, OBJECTS) > 0.5 and verb.surely("clause") < 0.05:
        return None
    # In the passive, "he was made a knight" cannot be told from "he was given a sword".
    bare, marked = verb.count("iobj", "transitive", ANIMATE), _people(verb, slot)
    if at_least(bare, verb[OBJECTS]) < least_share or at_least(marked, verb[OBJECTS]) < 0.005:
        return None
    return (
        Variant(f"subj obj {slot}", marked, "obj", slot),
        Variant("subj iobj obj", bare, "obj", "iobj"),
    )


def _people(verb: Profile, slot: str) -> int:
    """Animate fillers, less those known to stand without an object, as in "wrote to her"."""
    return verb.count(slot, "total", ANIMATE) - verb.count(slot, "intransitive", ANIMATE)


def _dative(verb: Profile) -> _Pair:
    """As in "she gave a key to him" and "she gave him a key"."""
    pair = _double_object(verb, "obl:to", 0.01)
    return pair if pair and _people(verb, "obl:to") > _people(verb, "obl:for") else None


def _benefactive(verb: Profile) -> _Pair:
    """As in "she baked a pie for him" and "she baked him a pie"."""
    pair = _double_object(verb, "obl:for", 0.002)
    # Almost any verb takes "for him", so the double object has to carry the proof.
    if not pair or pair[1].count < 5 or _dative(verb):
        return None
    # *Give* also has "for him", but its bare recipient answers to the far commoner "to him".
    return pair if _people(verb, "obl:for") > _people(verb, "obl:to") else None


def _conative(verb: Profile) -> _Pair:
    """As in "he tugged the rope" and "he tugged at the rope"."""
    if verb.surely("TRANS") < 0.15 or verb.surely("obl:at") < 0.02:
        return None
    targets = verb.count("obl:at", "intransitive", _CONCRETE)
    if at_least(targets, verb["uses"]) < 0.01:
        return None
    return Variant("subj obj", verb["TRANS"], "obj"), Variant("subj obl:at", targets, "obl:at")


def _locative(verb: Profile) -> _Pair:
    """As in "he sprayed paint on the wall" and "he sprayed the wall with paint"."""
    if verb.surely("obl:with", OBJECTS) < 0.04 or verb.share(_CONCRETE, OBJECTS) < 0.25:
        return None
    if not verb.nouns("obl:with") & verb.nouns("obj"):
        return None
    goal = max(_GOALS, key=lambda slot: verb.count(slot, "transitive"))
    placed, covered = (verb.count(slot, "transitive") for slot in (goal, "obl:with"))
    covered -= verb.count("obl:with", "transitive", ANIMATE)  # "carried it with him"
    if at_least(min(placed, covered), verb["TRANS"]) < 0.02:
        return None
    return (
        Variant(f"subj obj {goal}", placed, "obj"),
        Variant("subj obj obl:with", covered, "obl:with"),
    )


TESTS: dict[str, Callable[[Profile], _Pair]] = {
    "causative": _causative,
    "dative": _dative,
    "benefactive": _benefactive,
    "unspecified-object": _unspecified_object,
    "conative": _conative,
    "locative": _locative,
}


def find_alternations(profile: Profile) -> Iterator[Alternation]:
    for name, test in TESTS.items():
        pair = test(profile)
        if pair and all(variant.count >= LEAST_CLAUSES for variant in pair):
            yield Alternation(name, *pair)
