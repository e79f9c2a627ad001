"""Prepare the benchmarks' input files from any corpus."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from lexbuild.clauses.sentences import ReadSentence, read_tagged, tag
from lexbuild.corpus.files import find_sources
from lexbuild.corpus.readers import ReadOptions, read_passages
from lexbuild.corpus.segments import segments
from lexbuild.tagging.registry import TaggerChoice

STARK_SETTINGS = """
[settings]
query = upos=VERB >nsubj _ >obj _
node_type = lemma
greedy_counter = no
labeled = yes
complete = no
fixed = no
association_measures = no
node_info = no
head_info = no
grew_match = no
depsearch = no
example = no
label_subtypes = no
"""


def paragraphs(corpus: Sequence[Path]) -> Iterator[str]:
    for source in find_sources(corpus).sources:
        yield from (passage.raw.strip() for passage in read_passages(source, ReadOptions()))


def write_sample(corpus: Sequence[Path], target: Path, every: int, offset: int = 0) -> Path:
    """One paragraph in `every`, so that a sample has the whole corpus's mixture of texts."""
    with target.open("w", encoding="utf-8") as file:
        for number, paragraph in enumerate(paragraphs(corpus)):
            if number % every == offset:
                file.write(f"{paragraph}\n\n")
    return target


def write_conllu(texts: Iterable[str], target: Path, words: int) -> Path:
    """Full trees for about so many words, from the built-in tagger and parser."""
    tagger = TaggerChoice("regex", None, "en").load()
    with target.open("w", encoding="utf-8") as file:
        for text in texts:
            parts = list(segments(" ".join(text.split())))
            for part, tagged in zip(parts, tag(tagger, parts, "en"), strict=True):
                for sentence in read_tagged(tagger, part, tagged, "en"):
                    file.write(_block(sentence, words))
                    words -= sentence.text.count(" ") + 1
            if words <= 0:
                break
    return target


def _block(sentence: ReadSentence, number: int) -> str:
    tokens = sentence.tokens
    root = next(index for index, token in enumerate(tokens) if token.head < 0)
    lines = [f"# sent_id = {number}", f"# text = {sentence.text}"]
    for index, t in enumerate(tokens):
        head = t.head + 1 or (0 if index == root else root + 1)
        joined = index + 1 < len(tokens) and tokens[index + 1].start == t.start + len(t.form)
        cells = (
            index + 1,
            t.form,
            t.lemma,
            t.upos,
            "_",
            t.feats or "_",
            head,
            t.relation or "dep",
            "_",
        )
        lines.append("\t".join(map(str, [*cells, "SpaceAfter=No" if joined else "_"])))
    return "\n".join(lines) + "\n\n"
