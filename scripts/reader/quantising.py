"""Turn a torch module into an ONNX model that multiplies in 8 bits.

ONNX Runtime's dynamic quantiser takes its scales from each batch, which would make a sentence's
reading depend on its neighbours. So every scale is fixed here, from a sample of sentences.
"""

import io
import warnings
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import torch
from torch import Tensor, nn

_WEIGHT_LIMIT = 63
"""With all 8 bits in the weights, processors that lack VNNI would overflow."""


class _IntegerProduct(torch.autograd.Function):
    @staticmethod
    def forward(_: Any, states: Tensor, weights: Tensor, *__: Tensor) -> Tensor:
        """The exporter needs only its shape."""
        return states @ weights.float()

    @staticmethod
    def symbolic(graph: Any, states: Any, weights: Any, *numbers: Any) -> Any:
        scale, zero, weight_scales, weight_zero, bias = numbers
        small = graph.op("QuantizeLinear", states, scale, zero)
        inputs = small, weights, scale, weight_scales, zero, weight_zero, bias
        product = graph.op("com.microsoft::MatMulIntegerToFloat", *inputs)
        return product.setType(states.type().with_sizes([None, None, weights.type().sizes()[1]]))


class _IntegerLinear(nn.Module):
    def __init__(self, linear: nn.Linear, low: float, high: float) -> None:
        """`low` and `high` bound its inputs."""
        super().__init__()
        scale = (high - low) / 255
        weight_scales = linear.weight.data.abs().amax(1) / _WEIGHT_LIMIT
        buffers = {
            "weights": (linear.weight.data.T / weight_scales).round().to(torch.int8).contiguous(),
            "scale": torch.tensor(scale),
            "zero": torch.tensor(round(-low / scale), dtype=torch.uint8),
            "weight_scales": weight_scales,
            "weight_zero": torch.tensor(0, dtype=torch.int8),
            "bias": linear.bias.data,
        }
        for name, buffer in buffers.items():
            self.register_buffer(name, buffer)

    def forward(self, states: Tensor) -> Tensor:
        return _IntegerProduct.apply(states, *self.buffers())


class _IntegerEmbedding(nn.Module):
    def __init__(self, table: nn.Embedding) -> None:
        super().__init__()
        scales = table.weight.data.abs().amax(1, keepdim=True) / 127
        self.register_buffer("scales", scales)
        self.register_buffer("rows", (table.weight.data / scales).round().to(torch.int8))

    def forward(self, ids: Tensor) -> Tensor:
        look_up = nn.functional.embedding
        return look_up(ids, self.rows).float() * look_up(ids, self.scales)


@torch.no_grad()
def quantised(
    module: nn.Module, samples: Sequence[Mapping[str, Tensor]], outputs: Sequence[str]
) -> bytes:
    """Each sample has the module's inputs, which have two axes. The module is spoilt."""
    bounds = _bounds(module.eval(), samples)
    for name, part in list(module.named_modules()):
        if isinstance(part, nn.Linear):
            module.set_submodule(name, _IntegerLinear(part, *bounds[part]))
        elif isinstance(part, nn.Embedding):
            module.set_submodule(name, _IntegerEmbedding(part))
    with io.BytesIO() as file, warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            module,
            tuple(samples[0].values()),
            file,
            input_names=list(samples[0]),
            output_names=list(outputs),
            dynamic_axes={name: {0: "sentences", 1: "pieces"} for name in (*samples[0], *outputs)},
            opset_version=17,
            custom_opsets={"com.microsoft": 1},
            dynamo=False,
        )
        return file.getvalue()


def _bounds(
    module: nn.Module, samples: Sequence[Mapping[str, Tensor]]
) -> dict[nn.Module, tuple[float, float]]:
    """For each linear layer, the range within which nine samples in ten keep all its inputs."""
    seen = defaultdict(list)

    def note(layer: nn.Module, inputs: tuple[Tensor]) -> None:
        seen[layer].append([-float(inputs[0].min()), float(inputs[0].max())])

    for layer in module.modules():
        if isinstance(layer, nn.Linear):
            layer.register_forward_pre_hook(note)
    for sample in samples:
        module(**sample)
    sizes = {layer: torch.tensor(own).quantile(0.9, 0).tolist() for layer, own in seen.items()}
    return {layer: (-max(below, 0), above) for layer, (below, above) in sizes.items()}
