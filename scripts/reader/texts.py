"""Gather the sentences that the teachers will label."""

import lzma
import math
import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lexbuild.corpus.cleaning import clean_prose
from lexbuild.corpus.segments import segments
from lexbuild.english.lemmas import verb_forms
from lexbuild_regex.pipeline import tag
from scripts.reader.examples import Example

_LONGEST = 70
"""In words. Longer sentences cost more than they teach."""
_POOL = 3
"""Sentences are chosen from so many times as much text."""
_RARE = 30
"""A verb with so few uses in the pool is as welcome as any rarer one."""
_CLOSES = re.compile(r"''|[,.;:!?)\]%]|'(s|d|m|ll|re|ve)?$|n't")
_SEMCOR_WORD = re.compile(r"<(?:wf|punc)([^>]*)>([^<]*)</")
_QUOTED = {"``": '"', "''": '"', "`": "'", "&amp;": "&"}


def from_corpus(files: list[Path], words: int, chance: random.Random) -> list[Example]:
    """About so many words of plain text. A sentence is favoured for having less common verbs."""
    paragraphs = [paragraph for file in files for paragraph in _text(file).split("\n\n")]
    chance.shuffle(paragraphs)
    pool: dict[str, int] = {}
    wanted = _POOL * words
    for paragraph in paragraphs:
        for _, text in segments(clean_prose(paragraph)[0]):
            if (length := len(text.split())) <= _LONGEST and text not in pool:
                pool[text] = length
                wanted -= length
        if wanted <= 0:
            break
    verbs = dict(zip(pool, _verbs(list(pool)), strict=True))
    uses = Counter(verb for own in verbs.values() for verb in own)

    def weight(text: str) -> float:
        # A fragment with no verb counts as having one of middling frequency.
        counts = [uses[verb] for verb in verbs[text]] or [10 * _RARE]
        return sum(1 / math.sqrt(max(count, _RARE)) for count in counts) / math.sqrt(pool[text] + 5)

    chosen = []
    for text in sorted(pool, key=lambda text: chance.expovariate(weight(text))):
        chosen.append(Example.of(text))
        words -= pool[text]
        if words <= 0:
            break
    return chosen


def _text(file: Path) -> str:
    with (lzma.open if file.suffix == ".xz" else open)(file, "rt", encoding="utf-8") as opened:
        return str(opened.read())


def _verbs(texts: list[str]) -> Iterator[list[str]]:
    for start in range(0, len(texts), 2000):
        for sentences in tag(texts[start : start + 2000]):
            yield [token.lemma for own in sentences for token in own if token.upos == "VERB"]


def from_semcor(folder: Path) -> Iterator[Example]:
    """SemCor's sentences, with the senses of their nouns and verbs."""
    for file in sorted(folder.glob("brown*/tagfiles/*.xml")):
        for sentence in file.read_text(encoding="utf-8").split("</s>")[:-1]:
            text, senses, opened = "", {}, False
            for attributes, word in _SEMCOR_WORD.findall(sentence):
                if text and not opened and not _CLOSES.match(word):
                    text += " "
                opened = word in ("``", "`", "(", "[", "$")
                word = _QUOTED.get(word, word).replace("_", " ")
                if key := re.search(r'lemma="([^"]+)".* lexsn="([12][^";]+)', attributes):
                    # A phrase is headed by its first word if it is a verb, and otherwise its last.
                    head = 0 if key[2].startswith("2") else word.rfind(" ") + 1
                    senses[len(text) + head] = f"{key[1]}%{key[2]}"
                text += word
            if senses and len(text.split()) <= _LONGEST:
                yield Example.of(text, senses)


def from_wordnet(wordnet: Any) -> Iterator[Example]:
    """The examples of WordNet's verbs, each with its verb's sense."""
    for synset in wordnet.all_synsets("v"):
        for text in synset.examples():
            for lemma in synset.lemmas():
                forms = verb_forms(lemma.name().lower().partition("_")[0])
                used = [word for word in re.finditer(r"\w+", text) if word[0].lower() in forms]
                if used:
                    sentence = text[0].upper() + text[1:] + ("." if text[-1].isalnum() else "")
                    yield Example.of(sentence, {used[0].start(): lemma.key()})
                    break
