"""Run a stanza pipeline in bounded memory, and read its answers as tokens."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import stanza

from lexbuild.tokens import Sentence, Token, word_starts
from lexbuild_stanza.models import Package

# The parser scores every pair of words, and 2,500 characters of punctuation can be as many tokens.
MAX_TOKENS = 300
# The character models pad every word of a batch to the longest.
MAX_LETTERS = 100
_PARSER_BATCH_WORDS = 2000


class Pipeline:
    """A package's models, loaded from disk alone, on a CUDA device if torch finds one."""

    def __init__(self, package: Package) -> None:
        self._stanza = stanza.Pipeline(
            package.language,
            dir=str(package.folder),
            processors=list(package.models),
            package=dict(package.models),
            download_method=None,
            verbose=False,
            depparse_batch_size=_PARSER_BATCH_WORDS,
        )
        self._after_tokenizer = [step for step in package.models if step != "tokenize"]

    def tag(self, texts: Sequence[str]) -> list[list[Sentence]]:
        # Asked through the pipeline, the tokenizer would bring the multiword expander with it.
        tokenized = self._stanza.processors["tokenize"].bulk_process(
            [stanza.Document([], text=text) for text in texts]
        )
        documents = [list(_one_sentence_each(document)) for document in tokenized]
        # A batch is padded to its longest sentence: one long among many short would fill memory.
        by_length = defaultdict(list)
        for sentences in documents:
            for sentence in sentences:
                by_length[sentence.num_tokens.bit_length()].append(sentence)
        for batch in by_length.values():
            self._stanza.bulk_process(batch, processors=self._after_tokenizer)
        return [[list(_tokens(sentence)) for sentence in sentences] for sentences in documents]


def _one_sentence_each(document: Any) -> Iterator[Any]:
    """A document for each sentence, cut to `MAX_TOKENS`, with words cut to `MAX_LETTERS`."""
    for sentence in document.sentences:
        for first in range(0, len(sentence.tokens), MAX_TOKENS):
            tokens = [
                {
                    "id": (number,),
                    "text": document.text[token.start_char : token.end_char][:MAX_LETTERS],
                    "misc": None if _overlong(token) else token.misc,  # marks multiword tokens
                    "start_char": token.start_char,
                    "end_char": token.end_char,
                }
                for number, token in enumerate(sentence.tokens[first : first + MAX_TOKENS], 1)
            ]
            yield stanza.Document([tokens], text=document.text)


def _tokens(document: Any) -> Iterator[Token]:
    """One for each of stanza's words. Its "token" is "didn't"; its words are "did" and "n't"."""
    for token in document.sentences[0].tokens:
        whole = document.text[token.start_char : token.end_char] if _overlong(token) else ""
        offsets = word_starts(token.text, [word.text for word in token.words])
        for word, offset in zip(token.words, offsets, strict=True):
            yield Token(
                form=whole or word.text,
                start=token.start_char + offset,
                lemma=whole or word.lemma or "",
                upos=word.upos or "X",
                feats=word.feats or "",
                entity=token.ner or "",
                head=(word.head or 0) - 1,
                relation=word.deprel or "",
            )


def _overlong(token: Any) -> bool:
    return bool(token.end_char - token.start_char > MAX_LETTERS)
