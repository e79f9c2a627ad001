"""Vary an example's tokens and case, so that the reader takes text as any source has it."""

import random
from dataclasses import replace

import numpy as np

from lexbuild.tokens import ROOT
from scripts.reader.examples import ROLES, Example, Floats

_WHOLE = 0.65
"""The share of examples whose hyphenated words are one token, as lexbuild's tokeniser has them."""
_RECASED = ((str.lower, 0.03), (str.upper, 0.015), (str.capitalize, 0.025))
_UNSTOPPED, _SPACED = 0.06, 0.01
_SHORT, _HEADLINES = 12, 0.12
"""This share of the sentences with at most so many tokens become headlines."""
_AFTER_QUOTATION, _AFTER_STOP = 0.2, 0.02
"""How often another sentence is added, to show where one ends."""


def all_varied(examples: list[Example], chance: random.Random) -> list[Example]:
    found, waiting = [], None
    for example in chance.sample(examples, len(examples)):
        example = _varied(example, chance)
        share = _AFTER_QUOTATION if example.forms[-1] == '"' else _AFTER_STOP
        if len(example.forms) > 2 * _SHORT:
            found.append(example)
        elif waiting:
            found.append(_together(waiting, example))
            waiting = None
        elif example.forms[-1] in '.!?"' and chance.random() < share:
            waiting = example
        else:
            found.append(example)
    return found


def _varied(example: Example, chance: random.Random) -> Example:
    if "-" in example.forms and chance.random() < _WHOLE:
        example = _with_whole_words(example)
    if len(example.forms) <= _SHORT and example.roles and chance.random() < _HEADLINES:
        return _as_headline(example)
    forms = example.forms
    for recase, share in _RECASED:
        if chance.random() < share:
            example = replace(example, forms=[_recased(form, recase(form)) for form in forms])
    if len(forms) > 2 and forms[-1] == "." and chance.random() < _UNSTOPPED:
        example = _keeping(example, {at: at for at in range(len(forms) - 1)}, example.forms)
    if chance.random() < _SPACED:
        example = replace(example, starts=[start + at for at, start in enumerate(example.starts)])
    return example


def _as_headline(example: Example) -> Example:
    """With capitals, and with no article or final stop."""
    dropped = ("a", "an", "the", ".")
    kept = {at: at for at, form in enumerate(example.forms) if form.lower() not in dropped}
    forms = [_recased(form, form[0].upper() + form[1:]) for form in example.forms]
    return _keeping(example, kept, forms) if kept else example


def _together(first: Example, second: Example) -> Example:
    words, end = len(first.forms), first.starts[-1] + len(first.forms[-1]) + 1
    size = words + len(second.forms)

    def padded(roles: Floats, start: int) -> Floats:
        whole = np.eye(len(ROLES), dtype=np.float32)[[0] * size]
        whole[start : start + len(roles)] = roles
        return whole

    roles = {verb: padded(own, 0) for verb, own in first.roles.items()}
    return Example(
        first.forms + second.forms,
        first.starts + [end + start for start in second.starts],
        first.tags + second.tags,
        first.heads + [head if head == ROOT else words + head for head in second.heads],
        first.relations + second.relations,
        [*first.opens, words, *(words + at for at in second.opens)],
        first.entities + second.entities,
        roles | {words + verb: padded(own, words) for verb, own in second.roles.items()},
        first.types | {words + at: types for at, types in second.types.items()},
        first.vectors | {words + at: vector for at, vector in second.vectors.items()},
    )


def _recased(form: str, changed: str) -> str:
    return changed if len(changed) == len(form) else form


def _with_whole_words(example: Example) -> Example:
    """Each run such as "well", "-", "known" becomes the one of its words that heads the rest."""
    forms, joined, runs = example.forms.copy(), example.joined, [[0]]
    for at in range(1, len(forms)):
        hyphen = forms[at] == "-" and at + 1 < len(forms) and joined[at + 1]
        before, after = (at - 1, at + 1) if hyphen else (at - 2, at)
        continues = hyphen or (runs[-1][1:] and forms[at - 1] == "-")
        if joined[at] and continues and forms[before][-1].isalnum() and forms[after][0].isalnum():
            runs[-1].append(at)
        else:
            runs.append([at])
    standing: dict[int, int] = {}
    starts, tags = example.starts.copy(), example.tags.copy()
    for run in runs:
        head = next((at for at in reversed(run[::2]) if example.heads[at] not in run), run[-1])
        standing |= dict.fromkeys(run, head)
        if len(run) > 1:
            forms[head], starts[head] = "".join(example.forms[at] for at in run), starts[run[0]]
            modifies = example.relations[head] in ("amod", "compound")
            if modifies and tags[head].startswith("VERB"):
                tags[head] = "ADJ Degree=Pos "
    return _keeping(replace(example, starts=starts, tags=tags), standing, forms)


def _keeping(example: Example, standing: dict[int, int], forms: list[str]) -> Example:
    """`standing` gives the word that stands for each. One that it lacks is dropped."""
    kept = sorted(set(standing.values()))
    place = {at: kept.index(other) for at, other in standing.items()}
    own = {at: place[at] for at in kept}
    return Example(
        [forms[at] for at in kept],
        [example.starts[at] for at in kept],
        [example.tags[at] for at in kept],
        [place.get(example.heads[at], ROOT) for at in kept],
        [example.relations[at] for at in kept],
        [place[at] for at in example.opens if at in place],
        [example.entities[at] for at in kept],
        {own[at]: roles[kept] for at, roles in example.roles.items() if at in own},
        {own[at]: types for at, types in example.types.items() if at in own},
        {own[at]: vector for at, vector in example.vectors.items() if at in own},
    )
