"""What is said in SRT and WebVTT subtitles. A sentence may run over several cues."""

import re
from collections.abc import Iterator
from io import StringIO

from lexbuild.corpus.decoding import Text
from lexbuild.corpus.left_out import Cause
from lexbuild.corpus.passage import ERASED
from lexbuild.corpus.words import Word, Words
from lexbuild.errors import InputError

_TIME = r"(\d{1,9}:)?(\d{1,9}):(\d{1,9})[,.:](\d{1,9})"
_TIMING = rf"[ \t]*+{_TIME}[ \t]*+--?>[ \t]*+{_TIME}"
TIMING = re.compile(f"(?m)^{_TIMING}")

_NOTE = re.compile(r"(?m)(?<=\n\n)(?:NOTE|STYLE|REGION)(?: .*+)?$(?:\n(?!.*->).++)*+")
_NAMED_CUE = re.compile(rf"(?m)(?:(?<=\n\n)(?!.*->).++\n)?^({_TIMING})")
_MARKUP = re.compile(r"<rt>[^<]*+|</?[A-Za-z][^<>]*+>|<\d[\d:.]++>|\{\\[^{}]*+\}")
_SOUND = re.compile(
    rf"(?m)\[[^\[\]]*+\]|\([^a-z()]*[A-Z][^a-z()]*+\)|^[-{ERASED}\s]*+\([^()]*+\)|[♪♫]"
)
_TURN = re.compile(
    rf"[{ERASED}\s]*+(?P<mark>[-–—](?!-)|(?P<arrows>(?:>|&gt;){{2,}}+))?[{ERASED}\s]*+"
    r"(?P<label>[^:?!]{1,40}+:(?!\S))?"
)
_VOICE = re.compile(r"<v[ .][^<>]*+>")
_SAID = re.compile(rf"[^\s{ERASED}](?:.*[^\s{ERASED}])?")
_FRAME = 40
"""Milliseconds. After a shorter gap, a line has not left the screen."""


def subtitle_words(text: Text) -> Words:
    last, speech = None, list(_speech(list(filter(None, _cues(text))), text))
    punctuated = any(re.search(r"[^\W\d][.?!]", word.form) for word, _ in speech)
    for word, new_turn in speech:
        # After "She gave it...", both "...Tom" and "to Tom" finish the sentence.
        rest = word.form.lstrip(".… ")
        goes_on = rest and (rest != word.form or rest[0].islower())
        if last and goes_on and not new_turn and last.form.endswith(("...", "…")):
            last = last._replace(form=last.form.rstrip(".… "))
            word = Word(rest, word.line, word.column + len(word.form) - len(rest))
        if last:
            yield last
            if new_turn or (not punctuated and word.form[0].isupper()):
                yield None
        last = word
    yield last


def _cues(text: Text) -> Iterator[list[Word]]:
    """Rolling captions carry lines over from one cue to the next. Each is given once, as typed."""
    from pysubs2 import SSAFile
    from pysubs2.formats.webvtt import WebVTTFormat

    class Format(WebVTTFormat):
        TIMESTAMP = re.compile(rf"(?:^(?=[\d \t:.,]++--?>)|(?<=->))[ \t]*+{_TIME}")

    source = text.read().replace("\ufeff", "").replace("\\N", f"{ERASED} ")
    source = "\n".join(typed := [line.rstrip() for line in source.split("\n")])
    is_vtt, first = source.lstrip().startswith("WEBVTT"), TIMING.search(source)
    if is_vtt:  # pysubs2 takes notes and names for speech, and a cue's last number for a name.
        text.left_out.add(Cause.NOTES, " ".join(_NOTE.findall(source)))
        source = _NAMED_CUE.sub(r"\n0\n\1", _NOTE.sub("", source))
        header = TIMING.split(source, 1)[0].strip().removeprefix("WEBVTT").removesuffix("0")
        text.left_out.add(Cause.HEADERS, header)
    elif any(map(str.isalpha, source[: first.start() if first else None])):
        raise InputError(
            f"{text.name}: subtitles begin with a time, such as 00:00:01,000 --> 00:00:02,000. "
            "Read other text with --format text."
        )
    Format.from_file(events := SSAFile(), StringIO(f"{source}\n\n0"), "vtt", keep_html_tags=True)
    numbered, until = enumerate(typed, 1), 0
    shown: list[str] = []
    for event in events:
        lines = [line.strip() for line in event.text.split("\\N") if line.strip()]
        cue = [_placed(line, numbered) for line in lines]
        plain = [" ".join(_MARKUP.sub("", line).split()) for line in lines]
        before = shown if abs(event.start - until) < _FRAME else []
        carried = max(n for n in range(len(plain) + 1) if before[len(before) - n :] == plain[:n])
        text.left_out.add(Cause.CAPTIONS, " ".join(plain[:carried]))
        shown, until = plain, event.end
        yield cue[carried:]


def _placed(line: str, numbered: Iterator[tuple[int, str]]) -> Word:
    """pysubs2 gives no positions, so each line is looked for after the one before."""
    found = (Word(typed, number, 1) for number, typed in numbered if typed.strip() == line)
    return next(found, Word(line, 1, 1))


def _speech(cues: list[list[Word]], text: Text) -> Iterator[tuple[Word, bool]]:
    """Each line without names and sounds, and whether it begins a turn.

    What stands before a colon is a name if most cues begin so, as in a meeting's transcript, or if
    it is in capitals and either follows ">>" or stands before small letters.
    """
    openings = [_TURN.match(cue[0].form) for cue in cues]
    named = sum(bool(turn and turn["label"] and not turn["mark"]) for turn in openings)
    is_transcript = 2 * named > len(openings) > 1
    speaker = None
    for cue in cues:
        plain = _MARKUP.sub(_erased, "\n".join(line.form for line in cue))
        text.left_out.add(Cause.DIRECTIONS, " ".join(_SOUND.findall(plain)))
        for at, said in enumerate(_SOUND.sub(_erased, plain).split("\n")):
            turn, last = _TURN.match(said), speaker
            assert turn  # Each part of the pattern is optional.
            label, start = turn["label"] or "", turn.end()
            stands_out = label.isupper() and (turn["arrows"] or not plain.isupper())
            if stands_out or (is_transcript and not at):
                text.left_out.add(Cause.SPEAKERS, label)
                speaker = label or speaker
            else:
                start -= len(label)
            speaker = voice[0] if (voice := _VOICE.search(cue[at].form)) else speaker
            if found := _SAID.search(said, start):
                new_turn = speaker != last or bool(turn["mark"])
                yield Word(found[0], cue[at].line, found.start() + 1), new_turn


def _erased(found: re.Match[str]) -> str:
    return re.sub(".", ERASED, found[0])
