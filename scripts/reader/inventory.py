"""Find the typical vector of each of WordNet's verb senses.

Most senses have a use or two in SemCor and WordNet's examples, or none. So a sense's vector is
what its definition predicts, corrected by the uses of its synonyms, and then by its own.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from sklearn.linear_model import Ridge
from transformers import AutoModel, AutoTokenizer

from lexbuild_neural.network import Network
from lexbuild_neural.senses import Senses
from scripts.reader import wordnet
from scripts.reader.encoder import ENCODER
from scripts.reader.examples import Floats, load
from scripts.reader.teaching import HELD_OUT

_SYNONYM_PRIOR, _OWN_PRIOR = 3.0, 1.0
"""How many uses' worth each correction must outweigh."""
_TEMPERATURES = (4, 6, 8, 12, 16, 24, 32, 48)
"""The numbers of a vector are not independent, so its distances count for less than they seem."""


def fit_senses(work: Path, network: Network) -> Senses:
    lemmas = [lemma for synset in wordnet.load().all_synsets("v") for lemma in synset.lemmas()]
    lemmas = sorted({lemma.key(): lemma for lemma in lemmas}.values(), key=lambda each: each.key())
    keys = [lemma.key() for lemma in lemmas]
    verb = np.unique([key.partition("%")[0] for key in keys], return_inverse=True)[1]
    synsets, synset = np.unique([lemma.synset().name() for lemma in lemmas], return_inverse=True)
    counts = np.array([lemma.count() + 1 / _rank(lemma) for lemma in lemmas])

    shards = [
        shard for shard in sorted((work / "texts").glob("senses-*")) if shard.name != HELD_OUT
    ]
    sense, vectors = _uses(shards, keys, network)
    meanings = _definitions([wordnet.load().synset(name) for name in synsets])[synset]
    # A vector says how a use differs from its verb's others, and so must a definition.
    meanings -= _means(verb, meanings, counts, 0, verb.max() + 1)[verb]
    uses = np.bincount(sense)[sense]
    means = Ridge().fit(meanings[sense], vectors, uses**-0.5).predict(meanings)
    for group, prior in ((synset, _SYNONYM_PRIOR), (np.arange(len(keys)), _OWN_PRIOR)):
        errors = vectors - means[sense]
        means += _means(group[sense], errors, np.ones(len(sense)), prior, len(keys))[group]

    spread = 2 * ((vectors - means[sense]) ** 2).mean()
    held_out = _uses([work / "texts" / HELD_OUT], keys, network)
    tried = {
        t: _accuracy(means, t * spread * np.log(counts), verb, *held_out) for t in _TEMPERATURES
    }
    commonest = _accuracy(means * 0, counts, verb, *held_out)
    print(f"Senses right, by temperature: {tried}. The commonest sense: {commonest}.")
    priors = max(tried, key=tried.__getitem__) * spread * np.log(counts)
    return Senses(keys, means.round().clip(-127, 127).astype(np.int8), priors.astype(np.float32))


def _rank(lemma: Any) -> int:
    """WordNet lists a verb's senses from the commonest."""
    return int(wordnet.load().lemmas(lemma.name(), "v").index(lemma)) + 1


def _uses(shards: list[Path], keys: Sequence[str], network: Network) -> tuple[Any, Floats]:
    """The sense and the vector of each use whose sense is known."""
    number = {key: at for at, key in enumerate(keys) if not key.startswith("be%")}
    examples = [example for shard in shards for example in load(shard)]
    examples = [example for example in examples if number.keys() & example.senses.values()]
    pieces = [network.cutter.cut(example.forms, example.joined) for example in examples]
    senses, vectors = [], []
    for index, scores in network.read(pieces):
        for at, key in examples[index].senses.items():
            if key in number:
                senses.append(number[key])
                vectors.append(scores.vectors[at].copy())
    return np.array(senses), np.array(vectors, np.float32)


@torch.inference_mode()
def _definitions(synsets: Sequence[Any]) -> Floats:
    """The sentence embedding of each one's verbs and definition."""
    tokenizer = AutoTokenizer.from_pretrained(ENCODER)
    model = AutoModel.from_pretrained(ENCODER, dtype=torch.bfloat16)
    texts = [f"{', '.join(s.lemma_names())}: {s.definition()}".replace("_", " ") for s in synsets]
    found = np.zeros((len(texts), model.config.hidden_size), np.float32)
    for batch in np.array_split(np.argsort(list(map(len, texts))), len(texts) // 100):
        pieces = tokenizer([texts[at] for at in batch], padding=True, return_tensors="pt")
        sums = (model(**pieces).last_hidden_state * pieces.attention_mask[..., None]).float().sum(1)
        found[batch] = torch.nn.functional.normalize(sums).numpy()
    return found


def _means(group: Any, rows: Floats, weights: Any, prior: float, size: int) -> Floats:
    """Each group's weighted mean, as if it also had `prior` rows of zeros."""
    sums = np.zeros((size, rows.shape[1]))
    np.add.at(sums, group, rows * weights[:, None])
    return np.asarray(sums / (np.bincount(group, weights, size) + prior)[:, None], np.float32)


def _accuracy(means: Floats, priors: Any, verb: Any, senses: Any, vectors: Floats) -> float:
    right = 0
    for sense, vector in zip(senses, vectors, strict=True):
        rivals = np.flatnonzero(verb == verb[sense])
        right += rivals[(priors[rivals] - ((means[rivals] - vector) ** 2).sum(1)).argmax()] == sense
    return round(float(right / len(senses)), 3)
