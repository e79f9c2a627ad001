"""Have a small language model confirm an edit. It proposes nothing itself."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from lexbuild.check.context import Context
from lexbuild.check.doubt import Edit
from lexbuild.check.report import CONFIRM_MODEL
from lexbuild.errors import InputError

_BEFORE, _AFTER, _MOST_TOKENS = 10, 7, 128
# In the model's log probabilities: what any further word costs, and what an edit must gain.
_A_WORD, _MARGIN = 2.0, 2.0
# It prefers a common word to a rare one, right or wrong, so it cannot outvote the other judges.
_MOST_GAIN = 4.0


class Confirmer:
    def __init__(self, model: str) -> None:
        """`model` is a name on the Hugging Face hub, or a folder."""
        try:
            import transformers
        except ImportError:
            raise InputError(
                '--confirm needs the extra "confirm". In a clone, run: pip install ".[confirm]"'
            ) from None
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            # Safetensors hold only numbers, where a pickle could run code.
            self._model = transformers.AutoModelForCausalLM.from_pretrained(
                model, use_safetensors=True, trust_remote_code=False, dtype="float32"
            )
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(
                model, trust_remote_code=False
            )
        except (OSError, ValueError) as error:
            cause = str(error).partition("\n")[0]
            raise InputError(
                f"Cannot load the language model {model}: {cause} It must be a causal model with "
                "safetensors weights and no code of its own, from Hugging Face or a folder."
            ) from None
        if not self._is_causal():
            raise InputError(
                f"{model} is not a causal language model: it does not predict each word from those "
                f"before it. Give --confirm-model one that does, such as {CONFIRM_MODEL}."
            )

    def _is_causal(self) -> bool:
        """Transformers loads BERT as a causal model too, though it sees the words that follow."""
        import torch

        with torch.inference_mode():
            first, second = self._model(torch.tensor([[5, 6, 7], [5, 8, 9]])).logits[:, 0]
        return bool(torch.allclose(first, second, atol=1e-3))

    def log_odds(self, context: Context, edit: Edit) -> float:
        """How far it prefers the words around an edit with the edit made."""
        start, end = max(edit.start - _BEFORE, 0), min(edit.end + _AFTER, len(context.tokens))
        texts = ["".join(context.spelt(start, end, each)) for each in (None, edit)]
        written, edited = self.log_probabilities(texts)
        longer = len(edit.text.split()) - (edit.end - edit.start)
        return min(edited - written + _A_WORD * longer, _MOST_GAIN) - _MARGIN

    def log_probabilities(self, texts: Sequence[str]) -> list[float]:
        """Of each text, but for the beginning that they all share."""
        import torch

        start = self._tokenizer.bos_token_id or self._tokenizer.eos_token_id or 0
        found = self._tokenizer(list(texts), add_special_tokens=False, split_special_tokens=True)
        rows = [torch.tensor([start, *ids[:_MOST_TOKENS]]) for ids in found["input_ids"]]
        # Padding comes last, where it cannot affect what a causal model says of the rest.
        ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True)
        shared = max(int((ids != ids[0]).any(0).int().argmax()), 1)
        with torch.inference_mode():
            keep = ids.shape[1] - shared
            logits = self._model(ids[:, :-1], use_cache=False, logits_to_keep=keep).logits[
                :, -keep:
            ]
            logs = logits.gather(-1, ids[:, shared:, None])[..., 0] - logits.logsumexp(-1)
        return [float(x[: len(row) - shared].sum()) for x, row in zip(logs, rows, strict=True)]


@cache
def load(model: str | Path) -> Confirmer:
    return Confirmer(str(model))
