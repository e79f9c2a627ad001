"""What the speakers of a CHAT transcript say, without codes, retracings or other tiers."""

import re
from itertools import count
from typing import TYPE_CHECKING

from lexbuild.corpus.decoding import Text
from lexbuild.corpus.documents import describe
from lexbuild.corpus.left_out import Cause, count_words
from lexbuild.corpus.words import Word, Words

if TYPE_CHECKING:
    from pylangacq import Participant

_TRANSCRIPT = re.compile(r"^(?=@Begin)", re.MULTILINE)
_CODE = re.compile(r"\[[^\[\]]*+\]|\x15[^\x15]*+\x15|\([\d:.]++\)")
# PyLangAcq leaves the marks of prosody and of stuttering in a word: "dr↑op:ped", "↫t-t↫took".
_MARK = re.compile(r"↫[^↫]*+↫|^\+[^.?!]*+|[ʰˈˌ]|[^\w\u0300-\u036f'’+,.?!-]")
_HEADERS = "date location situation transcriber".split()
_DETAILS = "name role age sex group ses education".split()


def chat_words(text: Text) -> Words:
    """A speaker's turn is a document. A position gives the line on which an utterance begins."""
    from pylangacq import CHAT

    source = text.read().replace("\ufeff", "").replace("\xa0", " ")
    lines = (number for number, line in enumerate(source.split("\n"), 1) if line.startswith("*"))
    numbers, line = count(), 1
    for part in _TRANSCRIPT.split(source):
        text.left_out.add(Cause.HEADERS, f"\n{part}".partition("\n*")[0])
        chat = CHAT.from_strs([part], parallel=False, strict=False, mor_tier=None, gra_tier=None)
        (headers,), turn = chat.headers(), None
        speakers = {speaker.code: _details(speaker) for speaker in headers.participants}
        common = {key: getattr(headers, key) for key in _HEADERS}
        common |= {"language": headers.languages, "types": (headers.types or "").split(",")}
        for utterance in chat.utterances():
            if not (speaker := utterance.participant):
                key = type(header := utterance.changeable_header).__name__.lower()
                if key in ("date", "situation", "activities"):
                    common[key], turn = getattr(header, "value", None), None
                continue
            if turn != speaker:
                turn, fields = speaker, common | {"speaker": speaker} | speakers.get(speaker, {})
                yield describe(next(numbers), fields.items())
            words = (_MARK.sub("", token.word) for token in utterance.tokens or ())
            said = " ".join(filter(None, words))
            typed = count_words(_CODE.sub(" ", (utterance.tiers or {})[speaker]))
            text.left_out[Cause.RETRACINGS] += max(typed - count_words(said), 0)
            line = next(lines, line)
            if count_words(said):
                yield from (Word(said.replace("+", "-").replace("_", " "), line, 1), None)


def _details(speaker: "Participant") -> dict[str, object]:
    details: dict[str, object] = {f"speaker_{k}": str(getattr(speaker, k) or "") for k in _DETAILS}
    if speaker.age:  # "2;06.15" is no number.
        details["speaker_months"] = int(speaker.age.in_months())
    return details | {"corpus": speaker.corpus}
