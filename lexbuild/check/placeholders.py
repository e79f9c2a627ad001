"""Doubt a slot that holds what a template or a program leaves where a value is missing."""

import re
from collections.abc import Iterator

from lexbuild.check.context import Context
from lexbuild.check.doubt import Doubt, Mend, Sign, Way
from lexbuild.check.report import Code
from lexbuild.lexicon import Selection
from lexbuild.tagging.slips import Slip
from lexbuild.tokens import ROOT

_PLACEHOLDER = re.compile(
    r"""(?! (?<![{$]) \{[A-Z]\w*[a-z] )  # Manuals name a class so: "returns a {Promise}".
      \$?\{\{?\ ?[\w.:\[\]]*\ ?\}\}?  # {name}, {{ name }}, ${name}, {0}
    | (?<![\w%]) %(?:\(\w+\))?[sd]\b  # %s, %(name)s
    | \[object\ \w+\]
    | (?<=\ ) (?:None|N/A|NaN|nan|NULL|null|nil|undefined) (?![\w-])""",
    re.VERBOSE | re.ASCII,
)


def doubts(context: Context) -> Iterator[Doubt]:
    tokens, sentence, fillers = context.tokens, context.sentence, context.entry.fillers
    for match in _PLACEHOLDER.finditer(f" {sentence.text}"):
        start, end = (sentence.start + edge - 1 for edge in match.span())
        own = [at for at, token in enumerate(tokens) if start <= token.start < end]
        above = {head for at in own for head in _up_to_verb(context, at)}
        role = next((role for role in context.roles if role.dependent.token in above), None)
        if role is None:
            continue
        slot, total = role.dependent.slot, fillers.count(role.dependent.slot)
        # A manual has "returns None", and its lexicon knows that.
        is_word = match[0].isalpha() and role.dependent.token in own
        seen = fillers.together(slot, role.word) if is_word else 0
        types = [Way(name, count, 1) for name, count in fillers.types(slot).items()]
        yield Doubt(
            Code.LEAKED_PLACEHOLDER,
            slot,
            own[0],
            f"{match[0]!r} stands where a value should",
            Way(match[0], seen, (seen + 0.1) / (total + 10)),
            [Mend(Way("", total, 1), Sign(at, Slip.PLACEHOLDER)) for at in own],
            total,
            f"fillers of {slot}",
            context.entry.concordance(Selection(slot=slot)).best,
            types or [Way("", 0, 1)],
            own[-1],
        )


def _up_to_verb(context: Context, token: int) -> Iterator[int]:
    """A token and its heads, within the smallest clause that holds it."""
    while token != ROOT and context.tokens[token].upos != "VERB":
        yield token
        token = context.tokens[token].head
