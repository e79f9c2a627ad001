"""Findings that a project knows of, and does not want to hear of again."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from lexbuild.atomic import replacing
from lexbuild.check.report import Finding
from lexbuild.corpus.passage import ERASED, clean
from lexbuild.errors import InputError

_KEY = "lexbuild-baseline"
_GAP = rf"[\s{ERASED}]+"


class Allowed:
    """Phrases within which nothing is a fault, in any letter case."""

    def __init__(self, phrases: Iterable[str]) -> None:
        given = [phrases] if isinstance(phrases, str) else phrases
        words = (map(re.escape, _straight(phrase).split()) for phrase in given if phrase.strip())
        self._patterns = [re.compile(rf"(?<!\w){_GAP.join(each)}(?!\w)", re.I) for each in words]

    def __contains__(self, finding: Finding) -> bool:
        at, text = finding.start - finding.sentence_start, _straight(finding.sentence)
        return any(m.start() <= at < m.end() for p in self._patterns for m in p.finditer(text))


def _straight(text: str) -> str:
    return text.replace("’", "'")


class Baseline:
    """Findings by file and sentence, so that they stay known when lines move or are wrapped anew.

    It holds no text of a sentence, only a digest.
    """

    def __init__(self, path: Path) -> None:
        self._path, self._known = path, Counter[str]()

    def read(self) -> "Baseline":
        try:
            self._known = Counter(json.loads(self._path.read_bytes())[_KEY])
        except FileNotFoundError:
            raise InputError(
                f"There is no baseline at {self._path}. Make one with --write-baseline."
            ) from None
        except (ValueError, KeyError, TypeError):
            raise InputError(f"{self._path} is not a lexbuild baseline.") from None
        return self

    def take(self, file: Path | None, finding: Finding) -> bool:
        """Whether it is known. Each entry answers for one finding only."""
        self._known[key := self._key(file, finding)] -= 1
        return self._known[key] >= 0

    def add(self, file: Path | None, finding: Finding) -> bool:
        self._known[self._key(file, finding)] += 1
        return True

    def write(self) -> int:
        """In the place of an earlier baseline, but of nothing else. Returns how many it holds."""
        if self._path.exists():
            Baseline(self._path).read()
        with replacing(self._path) as new:
            new.write_text(json.dumps({_KEY: sorted(self._known.elements())}, indent=1) + "\n")
        return self._known.total()

    def _key(self, file: Path | None, finding: Finding) -> str:
        name = _relative(file, self._path) if file else "-"
        sentence = clean(finding.sentence.replace(ERASED, "")).encode(errors="replace")
        return f"{name} {finding.code} {finding.verb} {sha256(sentence).hexdigest()[:16]}"


def _relative(file: Path, baseline: Path) -> str:
    file, folder = file.resolve(), baseline.resolve().parent
    return (file.relative_to(folder) if file.is_relative_to(folder) else file).as_posix()
