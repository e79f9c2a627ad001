"""The last stage: write the files of the model that ships."""

import json
import shutil
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from lexbuild.tagging.slips import Slip
from lexbuild_neural.proofreader import cut
from scripts.proofreader.network import Network, spaced
from scripts.proofreader.spoiling import PREPOSITIONS
from scripts.proofreader.training import held_out
from scripts.reader.quantising import quantised

_SAMPLES = 200


class _Packed(nn.Module):
    """The network as `lexbuild_neural.proofreader` calls it."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, ids: Tensor) -> tuple[Tensor, ...]:
        return tuple(logits.softmax(-1) for logits in self.network(ids))


class _Evened(nn.Module):
    """The same linear layer, with each input divided by the root of its size.

    A few of RoBERTa's channels are 50 times as large as the rest, and would take all of 8 bits.
    """

    def __init__(self, linear: nn.Linear, sizes: Tensor) -> None:
        super().__init__()
        self.linear, self.factors = linear, nn.Buffer(sizes.clamp(min=0.1).rsqrt())
        linear.weight.data /= self.factors

    def forward(self, states: Tensor) -> Tensor:
        found: Tensor = self.linear(states * self.factors)
        return found


def pack(work: Path, folder: Path) -> None:
    network: Network = torch.load(work / "network.pt", weights_only=False)[0]
    tokenizer = Tokenizer.from_file(str(work / "tokenizer.json"))
    cuts = (cut(tokenizer, spaced(words))[0] for words in held_out(work)[:_SAMPLES])
    samples = [{"ids": torch.tensor([ids])} for ids in cuts]
    _even_out(network, samples)
    model = quantised(_Packed(network), samples, ["slips", "prepositions"])
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "proofreader.onnx").write_bytes(model)
    shutil.copy(work / "tokenizer.json", folder)
    labels = {"slips": list(Slip), "prepositions": PREPOSITIONS}
    (folder / "labels.json").write_text(json.dumps(labels) + "\n")


@torch.no_grad()
def _even_out(network: Network, samples: Sequence[Mapping[str, Tensor]]) -> None:
    layers = {name: part for name, part in network.named_modules() if isinstance(part, nn.Linear)}
    sizes = defaultdict(list)

    def note(layer: nn.Module, inputs: tuple[Tensor]) -> None:
        sizes[layer].append(inputs[0].abs().amax((0, 1)))

    hooks = [layer.register_forward_pre_hook(note) for layer in layers.values()]
    for sample in samples:
        network(**sample)
    for hook in hooks:
        hook.remove()
    for name, layer in layers.items():
        network.set_submodule(name, _Evened(layer, torch.stack(sizes[layer]).amax(0)))
