"""Count subject-verb-object triples with stock spaCy and textacy: TEXT_FILE PROCESSES."""

import sys
from collections import Counter
from pathlib import Path

import spacy
from textacy.extract import subject_verb_object_triples


def main(path: Path, processes: int) -> None:
    paragraphs = filter(None, path.read_text(encoding="utf-8").split("\n\n"))
    triples = Counter(
        (subject[-1].lemma_, verb[-1].lemma_, object_[-1].lemma_)
        for doc in spacy.load("en_core_web_sm").pipe(paragraphs, n_process=processes)
        for subject, verb, object_ in subject_verb_object_triples(doc)
    )
    print(triples.total())


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
