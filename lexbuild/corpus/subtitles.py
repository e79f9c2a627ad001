"""What is said in SRT and WebVTT subtitles. A sentence may run over several cues.

pysubs2 and webvtt-py give no line numbers.
"""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from lexbuild.corpus.decoding import Text
from lexbuild.corpus.passage import ERASED, Passage
from lexbuild.corpus.segments import segments
from lexbuild.corpus.words import Word, Words
from lexbuild.errors import InputError

_TIME = r"(?:\d++:)?\d++:\d++(?:[,.:]\d++)?"
TIMING = re.compile(rf"\s*+{_TIME}\s*+--?>\s*+{_TIME}")

_NOT_A_CUE = re.compile(r"(?:NOTE|STYLE|REGION|WEBVTT)(?:\s|$)")
_MARKUP = re.compile(r"<rt>[^<]*+|</?[A-Za-z\d][^<>]*+>|\{\\[^{}]*+\}")
_SOUND = re.compile(rf"\[[^\[\]]*+\]|\([^a-z()]*[A-Z][^a-z()]*+\)|^[-{ERASED}\s]*+\([^()]*+\)|[♪♫]")
_TURN = re.compile(
    rf"[{ERASED}\s]*+(?:(?:[-–—](?!-)|>>++|(?:&gt;){{2,}}+)[{ERASED}\s]*+)?"
    r"(?:[A-Z][A-Z\d .'-]{1,30}+:\s)?"
)
_VOICE = re.compile(r"<v[ .][^<>]*+>")
_SAID = re.compile(rf"[^\s{ERASED}](?:.*[^\s{ERASED}])?")
_DOTS = ("...", "…")


def subtitle_words(text: Text) -> Words:
    punctuated = bool(re.search(r"[^\W\d][.?!]", text.head))
    rolling = bool(re.search(rf"<{_TIME}><c>", text.head))  # Each line is shown twice.
    last, voice = None, None
    for number, line in _cue_lines(text):
        said = _SOUND.sub(_erased, _MARKUP.sub(_erased, line))
        start = turn.end() if (turn := _TURN.match(said)) else 0
        if not (found := _SAID.search(said, start)):
            continue
        word = Word(found[0], number, found.start() + 1)
        if rolling and last and word.form == last.form.replace(ERASED, ""):
            continue
        speaker = named[0] if (named := _VOICE.search(line)) else voice
        new_turn = speaker != voice or said[:start].replace(ERASED, "").strip()
        rest = word.form.lstrip(".… ")
        if last and not new_turn and last.form.endswith(_DOTS) and _goes_on(word.form, rest):
            last = last._replace(form=last.form.rstrip(".… "))
            word = Word(rest, number, word.column + len(word.form) - len(rest))
        if last:
            yield last
            if new_turn or _ends(last.form, word.form, punctuated=punctuated):
                yield None
        last, voice = word, speaker
    yield last


def _cue_lines(text: Text) -> Iterator[tuple[int, str]]:
    is_vtt = text.head.lstrip().startswith("WEBVTT")
    filled = ((number, line) for number, line in enumerate(text.lines(), 1) if line.strip())
    in_cue, previous = False, 0
    for (number, line), (_, following) in pairwise(chain(filled, [(0, "")])):
        opens, previous = is_vtt and number > previous + 1, number
        if TIMING.match(line):
            in_cue = True
        elif opens and _NOT_A_CUE.match(line):
            in_cue = False
        elif TIMING.match(following) and (line.strip("\ufeff \t").isdigit() or opens):
            continue  # The name of the next cue.
        elif in_cue:
            yield number, line
        elif not is_vtt:
            raise InputError(
                f"{text.name}, line {number}: subtitles begin with a time, such as "
                "00:00:01,000 --> 00:00:02,000. Read other text with --format text."
            )


def _erased(found: re.Match[str]) -> str:
    return ERASED * len(found[0])


def _goes_on(line: str, rest: str) -> bool:
    """After "She gave it...", both "...Tom" and "to Tom" finish the sentence."""
    return bool(rest) and (line.startswith(_DOTS) or line[0].islower())


def _ends(line: str, following: str, *, punctuated: bool) -> bool:
    if not punctuated:
        return following[0].isupper()
    join = Passage(f"{line.split()[-1]} {following.split()[0]}")
    return len(list(segments(join.text))) > 1
