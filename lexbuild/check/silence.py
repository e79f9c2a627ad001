"""Findings that a project knows of, and does not want to hear of again."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from lexbuild.atomic import replacing
from lexbuild.check.report import Code, Finding
from lexbuild.corpus.passage import ERASED, clean
from lexbuild.errors import InputError

if TYPE_CHECKING:
    from lexbuild.check.drift import Difference

_KEY, _DRIFT = "lexbuild-baseline", "lexbuild-drift"
_FILE = re.compile(rf"(.*) (?:{'|'.join(Code)}) .*", re.DOTALL)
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
    """The findings of `check` and the differences of `drift` that someone has reviewed.

    A finding is known by its file and sentence, so that it stays known when lines move or are
    wrapped anew. The file holds no text of a sentence, only a digest.
    """

    def __init__(self, path: Path, may_be_new: bool = False) -> None:
        self._path, self._known = path, Counter[str]()
        self._drift: dict[str, float] = {}
        try:
            stored = json.loads(path.read_bytes())
            self._known.update(map(str, stored[_KEY]))
            self._drift = {key: float(ratio) for key, ratio in stored.get(_DRIFT, {}).items()}
        except FileNotFoundError:
            if not may_be_new:
                raise InputError(
                    f"There is no baseline at {path}. Make one with --write-baseline."
                ) from None
        except (ValueError, KeyError, TypeError, AttributeError):
            raise InputError(f"{path} is not a lexbuild baseline.") from None

    @property
    def findings(self) -> int:
        return self._known.total()

    @property
    def differences(self) -> int:
        return len(self._drift)

    def take(self, file: Path | None, finding: Finding) -> bool:
        """Whether it is known. Each entry answers for one finding only."""
        self._known[key := self._key(file, finding)] -= 1
        return self._known[key] >= 0

    def add(self, file: Path | None, finding: Finding) -> bool:
        self._known[self._key(file, finding)] += 1
        return True

    def forget(self, files: Iterable[Path | None], folders: Iterable[Path]) -> None:
        """The findings of files that are checked anew, and of those gone from these folders."""
        names, within = set(map(self._name, files)), [folder.resolve() for folder in folders]
        for key in list(self._known):
            name = match[1] if (match := _FILE.fullmatch(key)) else ""
            path = self._path.resolve().parent / name
            if name in names or (any(map(path.is_relative_to, within)) and not path.exists()):
                del self._known[key]

    def has_accepted(self, difference: "Difference") -> bool:
        """It comes back if it has surely grown beyond what was accepted."""
        return difference.strength <= self._drift.get(_habit(difference), 0)

    def accept(self, difference: "Difference") -> bool:
        if not self.has_accepted(difference):
            self._drift[_habit(difference)] = difference.ratio
        return True

    def write(self) -> None:
        stored: dict[str, object] = {_KEY: sorted(self._known.elements())}
        if self._drift:
            stored[_DRIFT] = dict(sorted(self._drift.items()))
        with replacing(self._path) as new:
            new.write_text(json.dumps(stored, indent=1) + "\n")

    def _name(self, file: Path | None) -> str:
        return _relative(file, self._path) if file else "-"

    def _key(self, file: Path | None, finding: Finding) -> str:
        name = self._name(file)
        sentence = clean(finding.sentence.replace(ERASED, "")).encode(errors="replace")
        return f"{name} {finding.code} {finding.verb} {sha256(sentence).hexdigest()[:16]}"


def _habit(difference: "Difference") -> str:
    way = "more" if difference.is_overused else "less"
    return " ".join(filter(None, [f"{difference.verb}:", way, difference.kind, difference.use]))


def _relative(file: Path, baseline: Path) -> str:
    file, folder = file.resolve(), baseline.resolve().parent
    return (file.relative_to(folder) if file.is_relative_to(folder) else file).as_posix()
