"""A shallow parser that gives UD heads to English text from any part-of-speech tagger.

Tokens become letters (`letters`), and patterns group them into phrases (`phrases`). One pass from
left to right then hands each phrase to a rule (`nominals`, `verbs`, `links`), which attaches it
within a stack of open clauses (`state`); `closing` makes one tree of them. It aims to be right
about verbs' dependents. Inside a noun phrase, everything hangs on the last noun.
"""

import re
from collections.abc import Callable

from lexbuild.tokens import ROOT, Sentence
from lexbuild_regex.shallow import links, nominals, verbs
from lexbuild_regex.shallow.closing import close
from lexbuild_regex.shallow.letters import spell
from lexbuild_regex.shallow.state import NONE, State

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


def parse(*sentences: Sentence) -> None:
    """Set the head and relation of every token, so that each sentence forms one tree.

    Many sentences at once are parsed faster, since each step runs for them all before the next.
    """
    spelt = [(s, _join_hyphenated(s, spell(s))) for s in sentences if s]
    divided = [(sentence, *_divide(sentence, letters)) for sentence, letters in spelt]
    for _, parts, _ in divided:
        for state, _ in parts:
            for place, kind in enumerate(state.kinds[1:-2].rstrip(";"), 1):
                _RULES[kind](state, place)
    for sentence, parts, marks in divided:
        root, *others = [_finish(state, indices) for state, indices in parts] + marks
        sentence[root].head, sentence[root].relation = ROOT, "root"
        for at in others:
            token = sentence[at]
            token.head, token.relation = root, "punct" if token.upos == "PUNCT" else "parataxis"


def _divide(sentence: Sentence, letters: str) -> tuple[list[tuple[State, list[int]]], list[int]]:
    """Parts to parse by themselves, each with its tokens' indices; and the marks passed over."""
    if len(letters) <= _LONGEST and not _MARK.search(letters):
        return [(State(sentence, letters), list(range(len(sentence))))], []
    wholes, marks = _set_apart(letters)
    parts = [whole[at : at + _LONGEST] for whole in wholes for at in range(0, len(whole), _LONGEST)]
    return [
        (State([sentence[at] for at in part], "".join([letters[at] for at in part])), part)
        for part in parts
    ], marks


def _join_hyphenated(sentence: Sentence, letters: str) -> str:
    """Where a tagger cut "well-known" in three, spell the parts as modifiers of what follows."""
    if "-" not in letters:
        return letters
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


def _finish(state: State, indices: list[int]) -> int:
    """Write a part's tree to its tokens, and return the index of its root in the sentence."""
    root = close(state)
    if root == NONE:
        root = state.words[1]
    top = indices[root]
    for token, index, head, relation in zip(
        state.tokens, indices, state.heads, state.relations, strict=True
    ):
        head = indices[head]
        token.head = top if head == index else head
        token.relation = relation
    return top
