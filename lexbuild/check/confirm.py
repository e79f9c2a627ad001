"""Have a small language model confirm the lexicon's doubts. It proposes nothing itself."""

from collections.abc import Sequence
from functools import cache
from math import exp
from pathlib import Path

from lexbuild.check.context import Context
from lexbuild.check.edits import Proposal
from lexbuild.check.observation import Edit
from lexbuild.errors import InputError

# The odds from which an edit is put to the model, and how many edits of a clause are.
_WORTH_ASKING, _MOST_EDITS = 0.5, 2
_BEFORE, _AFTER, _MOST_TOKENS = 10, 7, 128
# In the model's log probabilities: what any further word costs, what an edit must gain at even
# odds, and how much more in a clause that is not plain.
_A_WORD, _MARGIN, _NOT_PLAIN = 2.0, 3.5, 3.0
# It prefers a common word to a rare one, right or wrong, so it cannot outvote the lexicon.
_MOST_GAIN = 6.0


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

    def weigh(
        self, context: Context, proposals: Sequence[Proposal]
    ) -> list[tuple[float, Proposal]]:
        """New odds for the likeliest proposals."""
        asked = [(p, p.edit) for p in proposals if p.edit and p.odds >= _WORTH_ASKING][:_MOST_EDITS]
        if not asked:
            return []
        start = max(min(edit.start for _, edit in asked) - _BEFORE, 0)
        end = min(max(edit.end for _, edit in asked) + _AFTER, len(context.tokens))
        texts = [_spelt(context, start, end, edit) for edit in (None, *(e for _, e in asked))]
        written, *edited = self.log_probabilities(texts)
        weighed = []
        for (proposal, edit), value in zip(asked, edited, strict=True):
            longer = len(edit.text.split()) - (edit.end - edit.start)
            plain = proposal.clear and context.surely_a_verb
            gain = min(value - written + _A_WORD * longer, _MOST_GAIN)
            weighed.append(
                (proposal.odds * exp(gain - _MARGIN - _NOT_PLAIN * (not plain)), proposal)
            )
        return weighed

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


def _spelt(context: Context, start: int, end: int, edit: Edit | None) -> str:
    """Some tokens as text, perhaps edited."""
    tokens, words = context.tokens, []
    for index in range(start, end):
        if edit and index == edit.start and edit.text:
            words.append(f" {edit.text}")
        if not (edit and edit.start <= index < edit.end):
            before = tokens[index - 1]
            joined = index > 0 and before.start + len(before.form) == tokens[index].start
            words.append(" " * (not joined) + tokens[index].form)
    return "".join(words).lstrip()
