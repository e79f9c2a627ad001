"""The first stage: choose good sentences, and spoil about half of them."""

import gc
import pickle
import random
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from hashlib import blake2b
from pathlib import Path

import numpy as np
from transformers import AutoModel

from lexbuild import BuildOptions
from lexbuild.build import batch
from lexbuild.build.jobs import Planner
from lexbuild.build.models import new_model
from lexbuild.build.recipe import recipe_for
from lexbuild.corpus.files import find_sources
from lexbuild.tagging import codec
from lexbuild.tagging.slips import Slip
from lexbuild.tokens import Sentence
from scripts.proofreader.spoiling import Spoiler, Words, words_of
from scripts.proofreader.usage import Site, Usage, sites
from scripts.reader.encoder import ENCODER, tokenizer

_GENRES = {"fiction": 0.5, "wikipedia": 1.0, "magazine": 1.0, "nonfiction": 1.0, "biomed": 0.5}
"""The share to use of the files whose names begin so. Any other file is a manual."""
_LENGTHS = ((20, 1.0), (28, 0.6), (44, 0.2))
"""The share to use of the sentences of up to so many tokens. Long ones cost more to learn from."""
_KEPT_GOOD = 0.35
"""The share of ordinary sentences that stay as they are. All unusual ones do."""
_SURE = 0.5
_KIN = 25

Chunk = tuple[str, bytes]
"""A file's name, and some of its text as the tagger's cache holds it."""


def gather(work: Path, folders: Sequence[Path], seed: int) -> None:
    gc.disable()  # It would go through millions of words again and again.
    chunks = list(_tagged(work, folders))
    usage = Usage()
    with ProcessPoolExecutor(2, initializer=gc.disable) as workers:
        for own in workers.map(_count, (chunks[start::2] for start in range(2))):
            usage.update(own)
        choose = partial(_examples, usage, _kin(usage), seed)
        examples = [
            each for half in workers.map(choose, (chunks[::2], chunks[1::2])) for each in half
        ]
    random.Random(seed).shuffle(examples)
    (work / "examples.pickle").write_bytes(pickle.dumps(examples))


def _tagged(work: Path, folders: Sequence[Path]) -> Iterator[Chunk]:
    """It shares the cache with `induce`, so text is tagged only once."""
    recipe = recipe_for(work / "none.db", BuildOptions("neural"), print)
    sources = find_sources(folders, recipe.options.read).sources
    planner = Planner(sources, recipe, new_model(recipe.options), print)
    for job in planner.jobs():
        receipt, tagged = planner.receipts.popleft(), job.cached
        if tagged is None and (tagged := batch.run(job).tagged):
            planner.cache.put(receipt.cache_key, tagged)
        if tagged:
            yield Path(sources[receipt.sources[0]].name).name, tagged


def _sentences(tagged: bytes) -> list[Sentence]:
    """An entry opens with a digest of what was asked."""
    return [
        sentence
        for text in codec.decode(tagged[blake2b().digest_size :]) or ()
        for sentence in text
    ]


def _count(chunks: Sequence[Chunk]) -> Usage:
    usage = Usage()
    for _, tagged in chunks:
        usage.add(_sentences(tagged))
    usage.courses = dict(usage.courses)  # Its factory cannot be pickled.
    return usage


def _kin(usage: Usage) -> dict[str, list[str]]:
    """For each common verb, those whose word vectors are nearest."""
    usage.courses, numbers = dict(usage.courses), tokenizer().get_vocab()
    verbs = [verb for verb, count in usage.totals.items() if count >= 100 and verb in numbers]
    table = AutoModel.from_pretrained(ENCODER).embeddings.word_embeddings.weight.detach().numpy()
    vectors = table[[numbers[verb] for verb in verbs]]
    vectors -= vectors.mean(0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    nearest = np.argsort(-vectors @ vectors.T)[:, 1 : _KIN + 1]
    return {verb: [verbs[at] for at in own] for verb, own in zip(verbs, nearest, strict=True)}


def _examples(
    usage: Usage, kin: Mapping[str, Sequence[str]], seed: int, chunks: Sequence[Chunk]
) -> list[Words]:
    found = []
    for name, tagged in chunks:
        chance = random.Random(tagged[-40:] + bytes([seed]))
        genre = name.partition("-")[0]
        wanted = _GENRES.get(genre, 1.0)
        for tokens in _sentences(tagged):
            by_length = next((share for most, share in _LENGTHS if len(tokens) <= most), 0)
            if chance.random() >= wanted * by_length or not (own := list(sites(tokens))):
                continue
            if any(_is_unusual(site, usage) for site in own) or chance.random() < _KEPT_GOOD:
                found.append(_varied(words_of(tokens), chance))
            words = _spoilt(own, usage, kin, chance) or []
            # A manual may well say "returns None" or "defaults to {name}".
            is_sound = genre not in _GENRES and any(w.slip is Slip.PLACEHOLDER for w in words)
            if words and not is_sound:
                found.append(_varied(words, chance))
    return found


def _is_unusual(site: Site, usage: Usage) -> bool:
    """Whether a lexicon would doubt it. These are the good sentences that matter most."""
    course, tokens = site.course, site.tokens
    if usage.is_rare(site.verb, course._replace(preposition="")):
        return True
    if usage.count(site.verb, course) < 0.002 * usage.totals[site.verb]:
        return True
    if any(usage.shuns(site.verb, slot, site.type(at)) for slot, at in site.fillers().items()):
        return True
    if site.subject is not None and site.direct is not None and site.is_animate(site.direct):
        usual, reverse = (usage.animacy[site.verb, each, not each] for each in (True, False))
        if not site.is_animate(site.subject) and reverse < 0.2 * usual:
            return True
    # A preposition with no noun: "the town that he came from".
    return any(
        tokens[at].upos == "ADP" and tokens[at].relation != "compound:prt"
        for at in site.children[site.at]
    )


def _spoilt(
    own: Sequence[Site], usage: Usage, kin: Mapping[str, Sequence[str]], chance: random.Random
) -> Words | None:
    """A common verb's clause is spoilt less often, so that the rarer verbs are learnt too."""
    ways = []
    for site in own:
        hints, uses = site.tokens[site.at].hints, usage.totals[site.verb]
        if hints and hints.confidence >= _SURE and uses >= 40:
            weight = min((3000 / uses) ** 0.35, 1)
            for way, share in Spoiler(site, usage, kin, chance).ways().items():
                if chance.random() < share * weight:
                    ways.append(way)
    spoilt = (way() for way in chance.sample(ways, len(ways)))
    return next(filter(None, spoilt), None)


def _varied(words: Words, chance: random.Random) -> Words:
    """As a list item or a heading, with no stop."""
    return words[:-1] if words[-1].form == "." and chance.random() < 0.06 else words
