"""The second stage: train the network."""

import gc
import pickle
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import torch
from tokenizers import Tokenizer

from lexbuild.tagging.slips import Slip
from lexbuild_neural.proofreader import cut
from scripts.proofreader.network import Network, smaller_tokenizer, spaced
from scripts.proofreader.spoiling import Words
from scripts.reader.targets import batches, learning_rate

STEPS = 9500
_HELD_OUT = 6000
_BATCH_PIECES, _BATCHES_A_STEP = 400, 2
_ENCODER_RATE, _HEAD_RATE = 1.2e-4, 1e-3
_MOST = {
    None: 140_000,
    Slip.OTHER_PREPOSITION: 32_000,
    Slip.OTHER_VERB: 20_000,
    Slip.LOST_PHRASE: 16_000,
    Slip.PLACEHOLDER: 4_000,
}
_MOST_OF_OTHERS = 11_000
_SAVE_EVERY = 100


def _balanced(work: Path) -> list[Words]:
    """The examples, with fewer of the kinds that are easy to make."""
    gc.disable()
    everything: list[Words] = pickle.loads((work / "examples.pickle").read_bytes())
    counts, kept = Counter[Slip | None](), []
    for words in everything:
        slip = next((word.slip for word in words if word.slip), None)
        counts[slip] += 1
        if counts[slip] <= _MOST.get(slip, _MOST_OF_OTHERS):
            kept.append(words)
    return random.Random(0).sample(kept, len(kept))


def held_out(work: Path) -> list[Words]:
    """The examples that were not trained on."""
    found: list[Words] = pickle.loads((work / "held-out.pickle").read_bytes())
    return found


def train(work: Path, seed: int, steps: int = STEPS) -> None:
    """It goes on from its last checkpoint, with the batches that it would have had."""
    torch.manual_seed(seed)
    examples, chance = _balanced(work), random.Random(seed)
    (work / "held-out.pickle").write_bytes(pickle.dumps(examples[:_HELD_OUT]))
    del examples[:_HELD_OUT]
    tokenizer, pieces = smaller_tokenizer(examples)
    tokenizer.save(str(work / "tokenizer.json"), pretty=False)
    network, done = Network(pieces), 0
    optimiser = _optimiser(network)
    if (path := work / "network.pt").exists():
        stored, state, done = torch.load(path, weights_only=False)
        network.load_state_dict(stored.state_dict())
        optimiser.load_state_dict(state)
    lengths = [len(cut(tokenizer, spaced(words))[0]) + chance.random() for words in examples]
    found = [[examples[at] for at in batch] for batch in batches(lengths, _BATCH_PIECES)]
    chance.shuffle(found)
    weights = [weight for weight in network.parameters() if weight.requires_grad]
    # Torch's own threads wait for one another in each of a step's many small operations.
    torch.set_num_threads(1)
    threads, started, losses = ThreadPoolExecutor(_BATCHES_A_STEP), time.time(), []
    for step in range(done + 1, steps + 1):
        own = [found[(step * _BATCHES_A_STEP + n) % len(found)] for n in range(_BATCHES_A_STEP)]
        results = list(threads.map(partial(_gradients, network, weights, tokenizer), own))
        for weight, first, second in zip(weights, *(each for each, _ in results), strict=True):
            weight.grad = first.add_(second)
        torch.nn.utils.clip_grad_norm_(weights, 1.0, foreach=True)
        for group in optimiser.param_groups:
            group["lr"] = group["peak"] * learning_rate(step / (steps + 1), 0.02)
        optimiser.step()
        losses += [loss for _, loss in results]
        if step % _SAVE_EVERY == 0 or step == steps:
            torch.save((network, optimiser.state_dict(), step), path.with_suffix(".partial"))
            path.with_suffix(".partial").replace(path)
            mean = sum(losses) / len(losses)
            print(f"{step}: {time.time() - started:.0f} s, {mean:.3f} a sentence", flush=True)
            losses.clear()


def _gradients(
    network: Network, weights: list[torch.Tensor], tokenizer: Tokenizer, batch: list[Words]
) -> tuple[tuple[torch.Tensor, ...], float]:
    with torch.autocast("cpu", torch.bfloat16):
        slips, prepositions = network.losses(batch, tokenizer)
    mean = (slips + prepositions / 2) / (_BATCH_PIECES * _BATCHES_A_STEP)
    return torch.autograd.grad(mean, weights), slips.item() / len(batch)


def _optimiser(network: Network) -> torch.optim.Optimizer:
    heads = [*network.slips.parameters(), *network.prepositions.parameters()]
    groups = [
        {
            "params": [p for p in network.blocks.parameters() if p.requires_grad],
            "peak": _ENCODER_RATE,
        },
        {"params": heads, "peak": _HEAD_RATE},
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), eps=1e-7, weight_decay=0.01, fused=True)
