"""Test a clause's frame: its voice, its objects and its complement."""

from collections import Counter
from collections.abc import Iterator
from math import log

from lexbuild.check import traits
from lexbuild.check.context import Context
from lexbuild.check.observation import Explanation, Observation, times
from lexbuild.check.report import Code
from lexbuild.check.traits import Frame, Trait
from lexbuild.check.usage import Usage
from lexbuild.clauses.clause import Complement, Construction, Place, slot_order

_SLOT_WORDS = {"obj": "something", "iobj": "someone", "obl": "something", "advmod": "somehow"}
_COMPLEMENT_WORDS = {
    Complement.THAT: "that ...",
    Complement.FINITE: "(that) ...",
    Complement.QUESTION: "whether ...",
    Complement.QUOTATION: '"..."',
    Complement.INFINITIVE: "to do",
    Complement.GERUND: "doing",
    Complement.PREDICATIVE: "(to be) so",
}


def observe(usage: Usage, context: Context) -> Iterator[Observation]:
    """The first observation is of the frame as a whole."""
    frame, verb, clause = context.frame, context.verb, context.clause

    def seen(trait: Trait, code: Code, slot: str, token: int, clear: bool) -> Observation:
        rate = usage.rate(verb, trait)

        def explain() -> Explanation:
            return _explain(usage, verb, trait, code)

        fit = log(rate.estimate / trait.usual)
        return Observation(code, slot, token, rate, trait.floor, fit, clear, explain)

    direct, indirect = context.role("obj"), context.role("iobj")
    if frame.passive and direct:
        clear = frame.true_passive and usage.rate(verb, traits.OBJECT).estimate < 0.4
        yield seen(traits.PASSIVE, Code.IMPOSSIBLE_PASSIVE, "obj", context.at, clear)
    elif direct:
        clear = context.plain_object(indirect or direct)
        yield seen(traits.OBJECT, Code.UNATTESTED_PATTERN, "obj", direct.dependent.token, clear)
    elif not (frame.complete or frame.passive or clause.gapped):
        clear = (
            clause.construction is Construction.FINITE
            and context.ends_at(context.after)
            and not context.may_have_gap
        )
        trait = traits.NO_OBJECT if frame.slots else traits.BARE
        yield seen(trait, Code.MISSING_ARGUMENT, "obj", context.at, clear)
    if indirect and direct and not frame.passive:
        clear = context.plain_object(indirect) and indirect.dependent.kind == "pronoun"
        token = indirect.dependent.token
        yield seen(traits.SECOND_OBJECT, Code.UNATTESTED_PATTERN, "iobj", token, clear)
    complement = context.role("xcomp", "ccomp")
    if complement and complement.dependent.place is Place.CORE and frame.complement:
        found = complement.dependent
        clear = context.tree.left_edge(found.token) == context.after and not frame.passive
        clear &= frame.complement in (Complement.THAT, Complement.INFINITIVE, Complement.GERUND)
        trait = traits.COMPLEMENTS[frame.complement]
        yield seen(trait, Code.UNATTESTED_PATTERN, found.slot, found.token, clear)


def _explain(usage: Usage, verb: str, trait: Trait, code: Code) -> Explanation:
    messages = {
        Code.IMPOSSIBLE_PASSIVE: f"'{verb}' is not used in the passive",
        Code.MISSING_ARGUMENT: f"'{verb}' lacks an argument",
        Code.UNATTESTED_PATTERN: f"'{verb}' does not take {trait.described}",
    }
    written = Counter[str]()
    for frame, count in usage.frames(verb).items():
        if not frame.passive and not trait.has(frame):
            written[_write(verb, frame)] += count
    usual = written.most_common(2)
    return Explanation(
        messages[code],
        f"{trait.described} in {times(usage.rate(verb, trait), trait.chances)}",
        ", ".join(f"{words} ({count:,})" for words, count in usual),
        usage.example(verb, lambda f: not f.passive and _write(verb, f) in dict(usual[:1])),
    )


def _write(verb: str, frame: Frame) -> str:
    """As a learner's dictionary would: "accuse something of something"."""
    words = [verb]
    for slot in sorted(frame.slots, key=slot_order):
        name, _, preposition = slot.partition(":")
        filler = _SLOT_WORDS.get(name) or _COMPLEMENT_WORDS.get(frame.complement, "to do")
        words += [*preposition.split("_"), filler] if preposition else [filler]
    return " ".join(words) if frame.slots else f"{verb}, with only a subject"
