"""The fourth stage: train the reader on the treebank and on all that the teachers labelled."""

import random
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial, reduce
from itertools import islice
from pathlib import Path

import torch

from lexbuild_neural.pieces import Cutter
from scripts.reader.encoder import tokenizer
from scripts.reader.examples import Example, load
from scripts.reader.network import Reader
from scripts.reader.targets import LabelSet, batches, learning_rate
from scripts.reader.teaching import HELD_OUT, centre_vectors
from scripts.reader.variation import all_varied

STEPS = 5600
_BATCH_PIECES, _BATCHES_A_STEP = 900, 2
_TREEBANK_REPEATS = 2
"""In each pass over the rest. Its labels are people's, and it is the only web text."""
_ENCODER_RATE, _HEAD_RATE = 4e-4, 1.5e-3
_WEIGHTS = {"vectors": 2.0, "types": 0.7, "entities": 0.5}
_SAVE_EVERY = 100


def train(work: Path, seed: int, steps: int = STEPS) -> None:
    """It goes on from its last checkpoint, with the batches that it would have had."""
    torch.manual_seed(seed)
    shards = [shard for shard in sorted((work / "labelled").iterdir()) if shard.name != HELD_OUT]
    treebank = [e for shard in shards if "ewt" in shard.name for e in load(shard)]
    others = [e for shard in shards if "ewt" not in shard.name for e in load(shard)]
    centre_vectors(treebank + others)
    reader = Reader(
        LabelSet.of([example.tags for example in treebank]),
        LabelSet.of([example.relations for example in treebank]),
        LabelSet.of([example.entities for example in others]),
    )
    optimiser, done = _optimiser(reader), 0
    if (path := work / "reader.pt").exists():
        stored, state, done = torch.load(path, weights_only=False)
        reader.load_state_dict(stored.state_dict())
        optimiser.load_state_dict(state)
    cutter, totals, started = Cutter(tokenizer()), Counter[str](), time.time()
    stream = _batches(treebank * _TREEBANK_REPEATS + others, cutter, random.Random(seed))
    weights = [weight for weight in reader.parameters() if weight.requires_grad]
    # Torch's own threads wait for one another in each of a step's many small operations.
    torch.set_num_threads(1)
    threads = ThreadPoolExecutor(_BATCHES_A_STEP)
    for step in range(1, steps + 1):
        own = list(islice(stream, _BATCHES_A_STEP))
        if step <= done:
            continue
        results = list(threads.map(partial(_gradients, reader, weights, cutter), own))
        for weight, *parts in zip(weights, *(gradients for gradients, _ in results), strict=True):
            weight.grad = reduce(torch.Tensor.add_, parts)
        torch.nn.utils.clip_grad_norm_(weights, 1.0, foreach=True)
        for group in optimiser.param_groups:
            group["lr"] = group["peak"] * learning_rate(step / (steps + 1))
        optimiser.step()
        for _, losses in results:
            totals.update(losses)
        if step % _SAVE_EVERY == 0 or step == steps:
            torch.save((reader, optimiser.state_dict(), step), path.with_suffix(".partial"))
            path.with_suffix(".partial").replace(path)
            words = totals.pop("words")
            means = " ".join(f"{name} {total / words:.3f}" for name, total in totals.items())
            print(f"{step}: {time.time() - started:.0f} s, {words} words, {means}", flush=True)
            totals.clear()


def _gradients(
    reader: Reader, weights: list[torch.Tensor], cutter: Cutter, batch: list[Example]
) -> tuple[tuple[torch.Tensor, ...], dict[str, float]]:
    """Of one batch, with its summed losses and its number of words."""
    with torch.autocast("cpu", torch.bfloat16):
        losses = reader.losses(batch, cutter)
    weighted = torch.stack([_WEIGHTS.get(name, 1) * loss for name, loss in losses.items()])
    mean = weighted.sum() / (_BATCH_PIECES * _BATCHES_A_STEP)
    figures = {name: loss.item() for name, loss in losses.items()}
    figures["words"] = sum(len(example.forms) for example in batch)
    return torch.autograd.grad(mean, weights, materialize_grads=True), figures


def _optimiser(reader: Reader) -> torch.optim.Optimizer:
    pretrained = {*reader.encoder.parameters()} - {reader.encoder.shapes.weight}
    groups = [
        {"params": [p for p in reader.parameters() if p in pretrained], "peak": _ENCODER_RATE},
        {"params": [p for p in reader.parameters() if p not in pretrained], "peak": _HEAD_RATE},
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), eps=1e-6, weight_decay=0.01, fused=True)


def _batches(
    examples: list[Example], cutter: Cutter, chance: random.Random
) -> Iterator[list[Example]]:
    while True:
        epoch = all_varied(examples, chance)
        pieces = (sum(len(cutter.word(form)[0]) for form in e.forms) + 2 for e in epoch)
        found = list(batches([size + chance.random() for size in pieces], _BATCH_PIECES))
        for batch in chance.sample(found, len(found)):
            yield [epoch[at] for at in batch]
