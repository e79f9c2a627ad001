"""Say what each of a verb's senses is like."""

from lexbuild.english import wordnet
from lexbuild.model.senses import SENSE, SenseModel

_SIMILAR = 8


def similar_verbs(verb: str, model: SenseModel) -> list[list[tuple[str, float]]]:
    """For each sense, the verbs that could replace this one, the best first."""
    found = []
    for sense, size in enumerate(model.sizes):
        keys = ((clue.filler, n[sense]) for clue, n in model.counts.items() if clue.slot == SENSE)
        scores = wordnet.substitutes(verb, {key: count / size for key, count in keys if count})
        best = sorted(scores, key=lambda other: (-scores[other], other))[:_SIMILAR]
        found.append([(other, round(scores[other], 3)) for other in best])
    return found
