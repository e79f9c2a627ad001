"""Find alternations in the counts of an English lexicon.

Each test asks for both variants at a rate that misparses do not reach, and then that the two
variants be about the same things.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from lexbuild.classes.counting import FeatureTable
from lexbuild.classes.features import LONE_SUBJECTS, OBJECTS
from lexbuild.classes.learners import LEAST_USES
from lexbuild.classes.profile import Profile, at_least
from lexbuild.induction.types import ANIMATE
from lexbuild.store import counts
from lexbuild.store.connection import Store

LEAST_CLAUSES = 3
"""Of each variant."""

_CONCRETE = frozenset(
    {"ARTIFACT", "BODY_PART", "CLOTHING", "FOOD", "NATURE", "PLANT", "SUBSTANCE", "VEHICLE"}
)
_GOALS = ("obl:on", "obl:onto", "obl:into", "obl:over", "obl:against", "obl:around")


@dataclass(frozen=True)
class Variant:
    slots: str
    count: int
    pivot: str
    """The slot of the participant that both variants have."""
    animate: str = ""
    """A slot whose filler is animate in a true instance."""


@dataclass(frozen=True)
class Alternation:
    verb_id: int
    name: str
    first: Variant
    second: Variant


_Pair = tuple[Variant, Variant] | None


def _causative(verb: Profile) -> _Pair:
    """ "The sun melted the ice", "the ice melted"."""
    if verb.surely("TRANS") < 0.06 or verb.surely("intransitive") < 0.12:
        return None
    if verb.surely("alone") < 0.05 or not verb["like objects"]:
        return None
    themes, agents = verb.bag("subj", "intransitive"), verb.bag("subj", "transitive")
    objects = verb.bag("obj")
    if themes.shared(objects) < 2 or themes.likeness(objects) <= themes.likeness(agents):
        return None
    return Variant("subj obj", verb["TRANS"], "obj"), Variant("subj", verb["intransitive"], "subj")


def _unspecified_object(verb: Profile) -> _Pair:
    """ "She ate the soup", "she ate"."""
    if verb.surely("TRANS") < 0.12 or verb.surely("alone") < 0.1:
        return None
    eaters = verb.surely(f"animate {LONE_SUBJECTS}", LONE_SUBJECTS)
    if eaters < 0.6 or verb[f"animate {OBJECTS}"] > 0.3 * verb[OBJECTS]:
        return None
    return (
        Variant("subj obj", verb["TRANS"], "subj", "subj"),
        Variant("subj", verb["alone"], "subj", "subj"),
    )


def _double_object(verb: Profile, slot: str, rival: str, least_share: float) -> _Pair:
    if verb["double object"] < LEAST_CLAUSES:
        return None
    bare, marked, rivals = (
        verb.bag(name, "transitive").count(ANIMATE) for name in ("iobj", slot, rival)
    )
    if marked <= rivals or at_least(min(bare, marked), verb["TRANS"]) < least_share:
        return None
    return (
        Variant(f"subj obj {slot}", marked, "obj", slot),
        Variant("subj iobj obj", bare, "obj", "iobj"),
    )


def _dative(verb: Profile) -> _Pair:
    """ "She gave a key to him", "she gave him a key"."""
    return _double_object(verb, "obl:to", "obl:for", 0.01)


def _benefactive(verb: Profile) -> _Pair:
    """ "She baked a pie for him", "she baked him a pie"."""
    return _double_object(verb, "obl:for", "obl:to", 0.003)


def _conative(verb: Profile) -> _Pair:
    """ "He tugged the rope", "he tugged at the rope"."""
    if verb.surely("TRANS") < 0.15 or verb["obl:at"] < LEAST_CLAUSES:
        return None
    targets = verb.bag("obl:at", "intransitive").count(_CONCRETE)
    if at_least(targets, verb["uses"]) < 0.01:
        return None
    return Variant("subj obj", verb["TRANS"], "obj"), Variant("subj obl:at", targets, "obl:at")


def _locative(verb: Profile) -> _Pair:
    """ "He sprayed paint on the wall", "he sprayed the wall with paint"."""
    if verb.surely("obl:with", OBJECTS) < 0.03 or verb.surely("TRANS") < 0.1:
        return None
    objects, stuff = verb.bag("obj"), verb.bag("obl:with")
    if objects.share(_CONCRETE) < 0.25 or not stuff.shared(objects):
        return None
    goal = max(_GOALS, key=lambda slot: verb.bag(slot, "transitive").size)
    placed, covered = (verb.bag(slot, "transitive").size for slot in (goal, "obl:with"))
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


def find_alternations(store: Store, table: FeatureTable) -> Iterator[Alternation]:
    for entry in counts.entries(store):
        if entry.uses >= LEAST_USES and not entry.doubtful:
            profile = Profile(store, entry, table)
            for name, test in TESTS.items():
                pair = test(profile)
                if pair and all(variant.count >= LEAST_CLAUSES for variant in pair):
                    yield Alternation(entry.id, name, *pair)
