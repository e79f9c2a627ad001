"""The tags that the word list and the context rules speak of: Penn's, split where UD splits."""

import numpy as np
from numpy.typing import NDArray

from lexbuild.english import penn

_VERB_FORMS = ["VB", "VBD", "VBG", "VBN", "VBP", "VBZ"]
_PENN = "NN NNS NNP JJ RB IN DT CC CD TO POS MD PRP PRP$ EX UH SYM FW , . :"

UD: dict[str, tuple[str, str]] = {
    "EDGE": ("X", ""),
    **{tag: (penn.UPOS[tag], penn.FEATS.get(tag, "")) for tag in _PENN.split() + _VERB_FORMS},
    **{f"AUX-{tag}": ("AUX", penn.FEATS[tag]) for tag in _VERB_FORMS},
    # These two features let the parser tell "ran up a hill" from "ran up a bill".
    "IN": ("ADP", "AdpType=Prep"),
    "RP": ("ADP", "PartType=Vbp"),
    "SCONJ": ("SCONJ", ""),
    "NOT": ("PART", "Polarity=Neg"),
    "PRON": ("PRON", ""),
    "WP": ("PRON", "PronType=Int,Rel"),
    "WRB": ("ADV", "PronType=Int,Rel"),
    **dict.fromkeys(['"', "(", ")"], ("PUNCT", "")),
}
"""The UPOS and features of each tag. EDGE stands between texts."""

TAGS = list(UD)
INDEX = {tag: index for index, tag in enumerate(TAGS)}

FINITE = "VBD VBP VBZ MD AUX-VBD AUX-VBP AUX-VBZ"
VERBS = f"{FINITE} VB VBG VBN AUX-VB AUX-VBG AUX-VBN"


def among(tags: str) -> NDArray[np.bool_]:
    """A mask that, indexed by tag numbers, says which are of the space-separated `tags`."""
    mask = np.zeros(len(TAGS), bool)
    mask[[INDEX[tag] for tag in tags.split()]] = True
    return mask
