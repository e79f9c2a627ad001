"""Find alternations in the clauses of an English verb.

Each test asks that the verb have both variants more often than the parser's errors explain, and
then that the two variants be about the same things.
"""

from collections.abc import Callable, Iterator
from math import log

from lexbuild.classes.profile import Profile
from lexbuild.clauses.clause import Complement
from lexbuild.model import frames as traits
from lexbuild.model.frames import Use
from lexbuild.model.noise import LIKELY
from lexbuild.model.types import ANIMATE, CONCRETE
from lexbuild.summary.listing import Alternation

LEAST_CLAUSES = 3
"""Of each variant."""

_MOST, _NEARLY_ALL = 0.5, 0.75
_SURE_ODDS = log(95 / 5)

_HANDLED = CONCRETE - {"BUILDING", "LOCATION"}
"""Without places, since "arrived at the town" is no conative."""
_GOALS = ("on", "onto", "into", "over", "against", "around")

_Variants = tuple[str, str] | None


def _is_alone(use: Use) -> bool:
    return use.slots == "subj" and use.shows("subj")


def _is_plainly_alone(use: Use) -> bool:
    return use.plain and _is_alone(use)


def _has_object(use: Use) -> bool:
    return use.objects > 0


def _lone_subjects_as_objects(verb: Profile) -> float:
    """The log odds that they are like the verb's objects, and not like its other subjects."""
    if not (verb.surely_has(traits.OBJECT) and verb.surely_has(traits.ALONE)):
        return 0
    agents = verb.fillers("subj", lambda use: _has_object(use) and not use.passive)
    objects = verb.fillers("obj", _has_object)
    return verb.likeness(verb.fillers("subj", _is_plainly_alone), objects, agents)


def _causative(verb: Profile) -> _Variants:
    """As in "the sun melted the ice" and "the ice melted"."""
    return ("subj obj", "subj") if _lone_subjects_as_objects(verb) > _SURE_ODDS else None


def _unspecified_object(verb: Profile) -> _Variants:
    """As in "she ate the soup" and "she ate"."""
    if _lone_subjects_as_objects(verb) > -_SURE_ODDS:
        return None
    # "She guessed" and "she turned" leave out a clause or a path, not an object.
    for sort in (Complement.THAT, Complement.INFINITIVE):
        if verb.frames.evidence(traits.COMPLEMENTS[sort]).lacking < LIKELY:
            return None
    if verb.clauses(_is_alone) <= _MOST * verb.showing("subj"):
        return None
    agents, objects = verb.fillers("subj", _is_plainly_alone), verb.fillers("obj", _has_object)
    if agents.share(ANIMATE) <= _NEARLY_ALL or objects.share(ANIMATE) >= 1 - _NEARLY_ALL:
        return None
    # What is unspecified is a thing ("she ate"), or part of an activity ("she was reading").
    is_activity = verb.clauses(lambda use: _is_alone(use) and use.progressive) >= LEAST_CLAUSES
    return ("subj obj", "subj") if is_activity or objects.share(CONCRETE) > _MOST else None


def _recipients(verb: Profile, slot: str) -> int:
    return verb.fillers(slot, _has_object).count(ANIMATE)


def _bare_recipients(verb: Profile) -> int:
    """In the passive, "he was made a knight" cannot be told from "he was given a sword"."""
    found = verb.fillers("iobj", lambda use: use.plain and not use.passive)
    return found.count(ANIMATE) if found.share(ANIMATE) > _MOST else 0


def _dative(verb: Profile) -> _Variants:
    """As in "she gave a key to him" and "she gave him a key"."""
    if verb.frames.evidence(traits.SECOND_OBJECT).lacking >= LIKELY or not _bare_recipients(verb):
        return None
    is_dative = _recipients(verb, "obl:to") > _recipients(verb, "obl:for")
    return ("subj obj obl:to", "subj iobj obj") if is_dative else None


def _benefactive(verb: Profile) -> _Variants:
    """As in "she baked a pie for him" and "she baked him a pie". It is rare with any verb."""
    if _bare_recipients(verb) < LEAST_CLAUSES:
        return None
    # *Give* also has "for him", but its bare recipient answers to the far commoner "to him".
    if _recipients(verb, "obl:for") <= _recipients(verb, "obl:to"):
        return None
    # "Appointed him judge" looks like two objects.
    is_of_people = verb.fillers("obj", _has_object).share(ANIMATE) > _MOST
    return None if is_of_people else ("subj obj obl:for", "subj iobj obj")


def _acts_on_things(verb: Profile) -> bool:
    return (
        verb.surely_has(traits.OBJECT) and verb.fillers("obj", _has_object).share(CONCRETE) > _MOST
    )


def _conative(verb: Profile) -> _Variants:
    """As in "he tugged the rope" and "he tugged at the rope"."""
    # A rarer phrase may be all that is left of a clause whose object the parser lost.
    errors = verb.frames.background.noise[traits.NO_OBJECT.name].floor * verb.frames.total
    if verb.showing("subj obl:at") <= errors or not _acts_on_things(verb):
        return None
    targets = verb.fillers("obl:at", lambda use: use.shows("subj obl:at"))
    return ("subj obj", "subj obl:at") if targets.share(_HANDLED) > _MOST else None


def _locative(verb: Profile) -> _Variants:
    """As in "he sprayed paint on the wall" and "he sprayed the wall with paint"."""
    if not (verb.showing("subj obj obl:with") and _acts_on_things(verb)):
        return None
    stuff = verb.fillers("obl:with", _has_object)
    if stuff.share(CONCRETE) <= _MOST or not stuff.nouns & verb.fillers("obj", _has_object).nouns:
        return None
    return max((f"subj obj obl:{goal}" for goal in _GOALS), key=verb.showing), "subj obj obl:with"


TESTS: dict[str, Callable[[Profile], _Variants]] = {
    "causative": _causative,
    "dative": _dative,
    "benefactive": _benefactive,
    "unspecified-object": _unspecified_object,
    "conative": _conative,
    "locative": _locative,
}


def find_alternations(profile: Profile) -> Iterator[Alternation]:
    if profile.showing("subj obj") >= LEAST_CLAUSES:
        for name, test in TESTS.items():
            variants = test(profile)
            if variants and all(profile.showing(each) >= LEAST_CLAUSES for each in variants):
                yield Alternation(profile.verb, name, *variants)
