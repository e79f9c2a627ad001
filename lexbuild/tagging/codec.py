"""Tagged texts as compact bytes, for the cache."""

import json
import zlib
from collections import defaultdict
from itertools import count, islice
from operator import attrgetter
from sys import intern

import msgspec
import numpy as np

from lexbuild.tokens import Hints, Sentence, Token

_HINTS = msgspec.msgpack.Decoder(list[Hints | None])


def encode(texts: list[list[Sentence]]) -> bytes:
    """A JSON line of the distinct words and labels, four integers for each token, and the hints."""
    tokens = [token for text in texts for sentence in text for token in sentence]
    words: dict[tuple[str, ...], int] = defaultdict(count().__next__)
    labels: dict[tuple[str, ...], int] = defaultdict(count().__next__)
    columns = np.array(
        [
            np.fromiter(column, "<i4", len(tokens))
            for column in (
                map(words.__getitem__, map(attrgetter("form", "lemma", "upos", "feats"), tokens)),
                map(labels.__getitem__, map(attrgetter("entity", "relation"), tokens)),
                map(attrgetter("start"), tokens),
                map(attrgetter("head"), tokens),
            )
        ]
    )
    columns[2:] = np.diff(columns[2:], prepend=0)
    lengths = [[len(sentence) for sentence in text] for text in texts]
    header = json.dumps([list(words), list(labels), lengths], separators=(",", ":"))
    # Most high bytes are zero, so they compress far better when they stand together.
    planes = columns.reshape(-1, 1).view(np.uint8).T
    hints = msgspec.msgpack.encode([token.hints for token in tokens])
    return zlib.compress(header.encode() + b"\n" + planes.tobytes() + hints, 2)


def decode(data: bytes) -> list[list[Sentence]] | None:
    """What `encode` was given, or None if the bytes fail zlib's checksum."""
    try:
        header, _, body = zlib.decompress(data).partition(b"\n")
    except zlib.error:
        return None
    words, labels, lengths = json.loads(header)
    size = 4 * 4 * sum(map(sum, lengths))
    hints = _HINTS.decode(body[size:])
    columns = (
        np.frombuffer(body[:size], np.uint8).reshape(4, -1).T.copy().view("<i4").reshape(4, -1)
    )
    columns[2:] = np.cumsum(columns[2:], axis=1)
    word_ids, label_ids, starts, heads = columns
    # Interned labels are compared by identity, and every later stage compares them.
    words = [(form, lemma, intern(upos), intern(feats)) for form, lemma, upos, feats in words]
    labels = [(intern(entity), intern(relation)) for entity, relation in labels]
    forms, lemmas, upos, feats = np.array(words, object).reshape(-1, 4)[word_ids].T.tolist()
    entities, relations = np.array(labels, object).reshape(-1, 2)[label_ids].T.tolist()
    tokens = map(
        Token,
        forms,
        starts.tolist(),
        lemmas,
        upos,
        feats,
        entities,
        heads.tolist(),
        relations,
        hints,
    )
    return [[list(islice(tokens, length)) for length in text] for text in lengths]
