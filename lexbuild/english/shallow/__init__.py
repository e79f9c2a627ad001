"""A shallow parser that gives UD heads to English text from any part-of-speech tagger.

Tokens become letters (`letters`), and patterns group them into phrases (`phrases`). One pass from
left to right then hands each phrase to a rule (`nominals`, `verbs`, `links`), which attaches it
within a stack of open clauses (`state`); `closing` makes one tree of them. It aims to be right
about verbs' dependents. Inside a noun phrase, everything hangs on the last noun.
"""

import re
from collections.abc import Callable

from lexbuild.english.shallow import links, nominals, verbs
from lexbuild.english.shallow.closing import close
from lexbuild.english.shallow.letters import spell
from lexbuild.english.shallow.state import NONE, State
from lexbuild.tokens import ROOT, Sentence

_RULES: dict[str, Callable[[State, int], None]] = {
    **dict.fromkeys("Nno", nominals.noun),
    **dict.fromkeys("PF", nominals.prepositional),
    "J": nominals.adjective,
    "R": nominals.adverb,
    "K": nominals.particle,
    "I": nominals.lone_preposition,
    "X": nominals.expletive,
    "V": verbs.finite,
    "A": verbs.auxiliary,
    **dict.fromkeys("TBGE", verbs.nonfinite),
    "&": links.conjunction,
    ",": links.comma,
    ";": links.semicolon,
    "Q": links.quotation,
    "C": links.subordinator,
    "H": links.wh_adverb,
    **dict.fromkeys("WY", links.relative),
    "?": lambda state, place: None,
}
# Brackets, and quotation marks that end no speech: 'she bought a "new" car (a red one) there'.
_MARK = re.compile(r'[()]|"(?<![,.;]")(?![,.])')
_LONGEST = 600
"""A longer run of tokens is parsed in pieces, since some rules look through the whole of one."""


def parse(sentence: Sentence) -> None:
    """Set the head and relation of every token, so that they form one tree."""
    if not sentence:
        return
    letters = spell(sentence)
    if "-" in letters:
        letters = _join_hyphenated(sentence, letters)
    if len(letters) <= _LONGEST and not _MARK.search(letters):
        _parse_part(sentence, letters, list(range(len(sentence))))
        return
    parts, marks = _set_apart(letters)
    loose = [
        _parse_part([sentence[at] for at in part], "".join([letters[at] for at in part]), part)
        for whole in parts
        for part in (whole[at : at + _LONGEST] for at in range(0, len(whole), _LONGEST))
    ]
    root, *others = loose + marks
    sentence[root].head, sentence[root].relation = ROOT, "root"
    for at in others:
        token = sentence[at]
        token.head, token.relation = root, "punct" if token.upos == "PUNCT" else "parataxis"


def _join_hyphenated(sentence: Sentence, letters: str) -> str:
    """Where a tagger cut "well-known" in three, spell the parts as modifiers of what follows."""
    spelt = list(letters)
    for at in range(1, len(sentence) - 1):
        if letters[at] == "-" and sentence[at].start + 1 == sentence[at + 1].start:
            spelt[at - 1] = spelt[at] = "j"
            if letters[at + 1] not in "np":
                spelt[at + 1] = "j"
    return "".join(spelt)


def _set_apart(letters: str) -> tuple[list[list[int]], list[int]]:
    """The tokens of the sentence proper and of each bracketed aside; and the marks passed over."""
    main: list[int] = []
    parts, marks, part, start = [main], [], main, 0
    for mark in _MARK.finditer(letters):
        part += range(start, mark.start())
        marks.append(mark.start())
        start = mark.end()
        if mark[0] == ")":
            part = main
        elif mark[0] == "(" and part is main:
            parts.append(part := [])
    part += range(start, len(letters))
    return parts, marks


def _parse_part(tokens: Sentence, letters: str, indices: list[int]) -> int:
    """Parse tokens that stand at `indices` in their sentence, and return the index of the root."""
    state = State(tokens, letters)
    for place, kind in enumerate(state.kinds[1:-2].rstrip(";"), 1):
        _RULES[kind](state, place)
    root = close(state)
    if root == NONE:
        root = state.words[1]
    top = indices[root]
    for token, index, head, relation in zip(
        tokens, indices, state.heads, state.relations, strict=True
    ):
        head = indices[head]
        token.head = top if head == index else head
        token.relation = relation
    tokens[root].head, tokens[root].relation = ROOT, "root"
    return top
