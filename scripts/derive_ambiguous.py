"""Write the odds by which the regex tagger reads "the log lists failed attempts".

    python -m scripts.derive_ambiguous TEXT_FILE...

It counts the regex tagger's tags in prose whose paragraphs are parted by blank lines.

- `verb`: a lemma's form in -s as a verb before an object, against the same form as a noun.
- `modifier`: a form such as "failed" before a bare noun, after a determiner or a preposition
  ("of failed banks"), against after a subject ("she failed exams").
"""

import sys
from collections import Counter
from collections.abc import Iterator
from math import log
from pathlib import Path

from lexbuild.corpus.passage import clean
from lexbuild.corpus.segments import segments
from lexbuild.english.lemmas import is_verb, lemma_of
from lexbuild.english.penn import FEATS
from lexbuild.tokens import Sentence
from lexbuild_regex import pipeline, sentence_repairs

CREDIT = "# Counted in the reference corpus by scripts/derive_ambiguous.py. See CREDITS.md.\n"
LOWEST = -4.0
"""Lower odds than these hardly ever decide a reading."""
BATCH = 2000


def sentences(path: Path) -> Iterator[Sentence]:
    paragraphs = path.read_text(encoding="utf-8").split("\n\n")
    texts = [segment.text for paragraph in paragraphs for segment in segments(clean(paragraph))]
    for first in range(0, len(texts), BATCH):
        for tagged in pipeline.tag(texts[first : first + BATCH]):
            yield from tagged


def uses(sentence: Sentence) -> Iterator[tuple[str, str]]:
    """Each use that tells for or against a reading, with its word."""
    for before, word, after, beyond in zip(*(sentence[at:] for at in range(4)), strict=False):
        if not word.form.islower():
            continue
        if word.upos == "NOUN" and "Plur" in word.feats:
            yield "noun", word.lemma
        elif word.upos == "VERB" and word.feats == FEATS["VBZ"]:
            if after.upos in ("DET", "ADJ", "NOUN", "NUM") or "Poss" in after.feats:
                yield "verb", word.lemma
        elif after.upos == "NOUN" or (after.upos, beyond.upos) == ("ADJ", "NOUN"):
            if word.upos != "ADJ" and "Past" not in word.feats:
                continue
            if before.upos in ("ADP", "DET") or "Poss" in before.feats:
                yield "modifier", word.form
            elif before.upos in ("NOUN", "PROPN", "PRON") and "Fin" in word.feats:
                yield "past", word.form


def rows(counts: Counter[tuple[str, str]]) -> Iterator[tuple[str, str, float]]:
    for (use, word), count in sorted(counts.items()):
        lemma = lemma_of(word, "VERB")
        is_participle = lemma != word and is_verb(lemma) and not word.endswith("ing")
        if use == "verb" and count > 1 and is_verb(word):
            yield use, word, log(count / (counts["noun", word] + 1))
        elif use == "modifier" and count > 1 and is_participle:
            yield use, word, log((count + 0.5) / (counts["past", word] + 0.5))


def main(*paths: str) -> None:
    counts = Counter(
        use for p in paths for sentence in sentences(Path(p)) for use in uses(sentence)
    )
    lines = [f"{use}\t{word}\t{odds:.1f}\n" for use, word, odds in rows(counts) if odds > LOWEST]
    sentence_repairs.TABLE.write_text(CREDIT + "".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
