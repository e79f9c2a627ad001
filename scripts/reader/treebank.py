"""Read UD English EWT, with PropBank's roles in its MISC column."""

import lzma
import re
from pathlib import Path

import numpy as np

from scripts.reader.examples import ROLES, Example

_FEATURES = set(
    "Case Definite Degree Gender Mood Number Person Poss PronType Reflex Tense VerbForm".split()
)
_AMBIGUOUS_CLITICS = ("'s", "'d")
_PLAIN = str.maketrans("‘’“”", "''\"\"")
_RENAMED = {"obl:unmarked": "obl:npmod", "nmod:unmarked": "nmod", "nmod:desc": "compound"}


def read(path: Path) -> list[Example]:
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as file:
        return [_sentence(block) for block in file.read().strip().split("\n\n")]


def _sentence(block: str) -> Example:
    example, end, whole_until = Example([], []), 0, 0
    roles: dict[int, dict[int, int]] = {}
    for line in block.split("\n"):
        if whole := re.match(r"\d+-(\d+)\t", line):
            whole_until, whole_misc = int(whole[1]), line
        if not re.match(r"\d+\t", line):
            continue
        number, form, lemma, upos, _, feats, head, relation, _, misc = line.split("\t")[:10]
        at, form = int(number) - 1, form.translate(_PLAIN)
        example.forms.append(form)
        example.starts.append(end)
        spacing = whole_misc if at + 1 == whole_until else misc
        end += len(form) + (at + 1 >= whole_until and "SpaceAfter=No" not in spacing)
        example.tags.append(_tag(form, lemma, upos, feats))
        example.heads.append(int(head) - 1)
        example.relations.append(_RENAMED.get(relation, relation))
        if upos == "VERB" and "Roleset=" in misc:
            roles.setdefault(at, {})
        for verb, role in re.findall(r"(\d+):([\w-]*ARG[\w-]+)", misc):
            roles.setdefault(int(verb) - 1, {})[at] = _role(role)
    for verb, own in roles.items():
        if example.tags[verb].startswith("VERB"):
            numbers = [own.get(at, 0) for at in range(len(example.forms))]
            example.roles[verb] = np.eye(len(ROLES), dtype=np.float32)[numbers]
    return example


def _tag(form: str, lemma: str, upos: str, feats: str) -> str:
    kept = "|".join(pair for pair in feats.split("|") if pair.partition("=")[0] in _FEATURES)
    if upos in ("VERB", "AUX") and not (
        "Person=3" in kept and "Number=Sing" in kept and "Pres" in kept
    ):
        # Only the third person singular of the present shows in a verb's form.
        kept = re.sub(r"(Number|Person)=\w+\|", "", kept)
    has_lemma = form.lower() in _AMBIGUOUS_CLITICS and upos in ("VERB", "AUX")
    return f"{upos} {kept} {lemma if has_lemma else ''}"


def _role(label: str) -> int:
    if "ARGM" in label:
        return ROLES.index("modifier")
    return ROLES.index("agent" if "ARG0" in label else "other argument")
