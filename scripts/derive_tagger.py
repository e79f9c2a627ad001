"""Write the built-in tagger's word list and context rules, from a corpus that spaCy tags.

    pip install lemminflect spacy && python -m spacy download en_core_web_sm
    python -m scripts.derive_tagger WORDNET_FOLDER CORPUS...

The shipped tables come from ten million words of encyclopedia, fiction and magazine text. Only
counts and weights are kept. One chunk in twenty is held out, to report agreement with spaCy.
"""

import gzip
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from lexbuild.corpus.chunks import chunks
from lexbuild.corpus.files import find_sources
from lexbuild.corpus.readers import ReadOptions, read_passages
from lexbuild.corpus.segments import segments
from lexbuild.tagging import codec
from lexbuild.tagging.cache import Cache
from lexbuild_regex import context, words
from lexbuild_regex.tags import TAGS
from lexbuild_spacy import SpacyTagger
from scripts.context_rules import rule_lines
from scripts.dictionaries import lemminflect, wordnet
from scripts.silver import Batch, restate
from scripts.word_costs import dictionary_tags, word_lines

CREDIT = """\
# Made by scripts/derive_tagger.py from the tags that spaCy's en_core_web_sm 3.8 (MIT, Explosion)
# gave to English Wikipedia, LitBank and the Open American National Corpus, and from the word lists
# of LemmInflect 0.2.3 (MIT, Brad Jascob) and WordNet 3.0 (Copyright 2006 by Princeton University).
"""


def tagged(paths: Sequence[str]) -> Iterator[Batch]:
    """spaCy's answers for a corpus, through the cache that `lexbuild induce` fills."""
    tagger, cache = SpacyTagger(None, "en"), Cache.default()
    for source in find_sources(paths).sources:
        for chunk in chunks(read_passages(source, ReadOptions())):
            texts = [segment.text for passage in chunk for segment in segments(passage.text)]
            key = cache.key(f"spacy en {tagger.fingerprint}", texts)
            sentences = codec.decode(cache.get(key) or b"")
            if sentences is None:
                sentences = tagger.tag(texts)
                cache.put(key, codec.encode(sentences))
            yield restate(texts, sentences)


def write(path: Path, lines: Iterable[str]) -> None:
    path.write_bytes(gzip.compress((CREDIT + "\n".join(lines) + "\n").encode(), mtime=0))


def report(held_out: Sequence[Batch]) -> None:
    """Print how far the tables just written agree with spaCy."""
    rules = context.Rules(words.read_table(context.TABLE))
    word_list = words.WordList(words.read_table(words.TABLE), rules.values)
    pairs = [
        (theirs, TAGS[ours])
        for batch in held_out
        for theirs, ours in zip(
            batch.tags, rules.apply(word_list.entries(batch.forms)).tags, strict=True
        )
        if theirs not in ("", "EDGE")
    ]
    verbs = [(theirs.startswith("VB"), ours.startswith("VB")) for theirs, ours in pairs]
    both, extra, missed = map(verbs.count, [(True, True), (False, True), (True, False)])
    print(f"{len(pairs)} tokens, {sum(a == b for a, b in pairs) / len(pairs):.3f} tagged alike")
    print(f"verbs: precision {both / (both + extra):.3f}, recall {both / (both + missed):.3f}")


def main(wordnet_folder: str, *corpus: str) -> None:
    dictionary = dictionary_tags(lemminflect(), wordnet(Path(wordnet_folder)))
    batches = list(tagged(corpus))
    held_out = batches[7::20]
    del batches[7::20]
    # Rules learn from text that their word list has not seen, as users' text will be.
    others = [batch for number, batch in enumerate(batches) if number % 3]
    write(context.TABLE, rule_lines(list(word_lines(others, dictionary)), batches[::3]))
    write(words.TABLE, word_lines(batches, dictionary))
    report(held_out)


if __name__ == "__main__":
    main(*sys.argv[1:])
