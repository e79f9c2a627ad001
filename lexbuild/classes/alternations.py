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
    """As in "the sun melted the ice" and "the ice melted"."""
    if verb.surely("TRANS") < 0.08 or verb.surely("intransitive") < 0.15:
        return None
    if verb.surely("alone") < 0.06 or verb.surely("like objects", LONE_SUBJECTS) < 0.03:
        return None
    # People are both subjects and objects of *visit*, and that proves nothing.
    if verb.surely(f"animate {LONE_SUBJECTS}", LONE_SUBJECTS) > 0.6:
        return None
    themes, objects = verb.nouns("subj", "intransitive"), verb.nouns("obj")
    as_objects, as_agents = themes & objects, themes & verb.nouns("subj", "transitive")
    if len(as_objects) < 2 or as_objects.total() <= 2 * as_agents.total():
        return None
    return Variant("subj obj", verb["TRANS"], "obj"), Variant("subj", verb["intransitive"], "subj")


def _unspecified_object(verb: Profile) -> _Pair:
    """As in "she ate the soup" and "she ate"."""
    if verb.surely("TRANS") < 0.25 or verb.surely("alone") < 0.08:
        return None
    # What "she guessed" leaves out is a clause, and one that the hearer already knows.
    if (
        verb["clause"] + verb["quotation"] + verb["to-clause"] + verb["gerund"]
        > 0.15 * verb["uses"]
    ):
        return None
    agents = verb.surely(f"animate {LONE_SUBJECTS}", LONE_SUBJECTS)
    if agents < 0.7 or verb.share(ANIMATE, OBJECTS) > 0.25:
        return None
    return (
        Variant("subj obj", verb["TRANS"], "subj", "subj"),
        Variant("subj", verb["alone"], "subj", "subj"),
    )


def _double_object(verb: Profile, slot: str, rival: str, least_share: float) -> _Pair:
    if at_least(verb["double object"], verb["TRANS"]) < least_share:
        return None
    bare, marked, rivals = (verb.count(s, "transitive", ANIMATE) for s in ("iobj", slot, rival))
    # *Give* also has "for him", but its bare recipient answers to the commoner "to him".
    if marked <= rivals or at_least(min(bare, marked), verb["TRANS"]) < least_share:
        return None
    return (
        Variant(f"subj obj {slot}", marked, "obj", slot),
        Variant("subj iobj obj", bare, "obj", "iobj"),
    )


def _dative(verb: Profile) -> _Pair:
    """As in "she gave a key to him" and "she gave him a key"."""
    return _double_object(verb, "obl:to", "obl:for", 0.01)


def _benefactive(verb: Profile) -> _Pair:
    """As in "she baked a pie for him" and "she baked him a pie"."""
    return _double_object(verb, "obl:for", "obl:to", 0.003)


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
