"""Test the words in a clause's subject and object."""

from collections.abc import Iterator
from functools import partial
from math import log

from lexbuild.analysis.model import Role
from lexbuild.check.context import Context
from lexbuild.check.observation import Explanation, Observation, times
from lexbuild.check.rates import Rate
from lexbuild.check.report import Code
from lexbuild.check.usage import Usage
from lexbuild.induction.types import THING
from lexbuild.store import evidence
from lexbuild.store.evidence import Selection

_SLOT_NAMES = {"subj": "subject", "obj": "object"}
K = dict(prior=10, word=30, floor=0.15, sense=0.1, own=10)


def observe(usage: Usage, context: Context) -> Iterator[Observation]:
    for role in context.roles:
        if role.dependent.slot in _SLOT_NAMES:
            yield _observe(usage, context, role)


def _observe(usage: Usage, context: Context, role: Role) -> Observation:
    model, verb, found = usage.model, context.verb, role.dependent
    slot = found.slot
    senses = model.word_types(found.lemma, found.kind)
    counts, usual = usage.types(verb, slot), usage.usual_types(slot)
    shares = usage.type_shares(verb, slot)
    if slot == "subj" and (context.frame.transitive or not context.frame.complete):
        shares = usage.subject_shares(verb, context.frame.transitive)
    overall = usage.usual_types(None)
    lift = sum(p * shares.get(t, 1e-6) / overall.get(t, 1e-6) for t, p in senses.items())
    together = usage.together(verb, slot, found.lemma, found.kind)
    total = sum(counts.values())
    if word := model.word(found.lemma, found.kind):
        expected = total * word.count / usage.dependents
        lift *= (together + 1) / (expected * lift + 1)

    likely = [name for name, share in senses.items() if share >= K["sense"]]
    chance = sum(usual.get(name, 0) for name in likely)
    prior = sum(usage.similar_shares(verb, slot).get(name, 0) for name in likely)
    count = sum(counts.get(name, 0) for name in likely)
    rate = Rate(count, total, min(max(prior, 1e-4), 0.99), K["prior"])
    clear = found.kind == "noun" and not together and THING not in likely and word is not None
    if slot == "obj" and not context.frame.passive:
        clear &= context.plain_object(role)
    else:
        clear &= context.tokens[found.token].head == context.at
    explain = partial(_explain, usage, verb, role, likely, rate)
    floor = K["floor"] * chance
    return Observation(Code.WRONG_TYPE, slot, found.token, rate, floor, log(lift), clear, explain)


def _explain(usage: Usage, verb: str, role: Role, senses: list[str], rate: Rate) -> Explanation:
    slot, kinds = role.dependent.slot, " or ".join(senses)
    name = _SLOT_NAMES[slot]
    counts = usage.types(verb, slot)
    usual = sorted(counts.keys() - {THING, *senses}, key=lambda t: (-counts[t], t))[:2]
    entry, store = usage.model.verb(verb), usage.model.store
    assert entry is not None
    shown = Selection(entry.id, slot=slot, type=usual[0] if usual else None)
    return Explanation(
        f"'{role.dependent.lemma}' ({kinds}) is an unlikely {name} of '{verb}'",
        f"{kinds} in {times(rate, f'{name}s')}",
        ", ".join(f"{kind} ({counts[kind]:,})" for kind in usual),
        next(iter(evidence.examples(store, shown, 1)), None),
    )
