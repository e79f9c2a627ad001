"""Write lexbuild/classes/labels.tsv, the built-in training table.

python -m scripts.derive_verb_labels VERBNET_FOLDER_OR_TAR
"""

import re
import sys
from collections import defaultdict
from pathlib import Path

from lexbuild.classes.published import VERBS
from lexbuild.evaluation.verbnet import read_verbnet

TABLE = Path(__file__).parent.parent / "lexbuild" / "classes" / "labels.tsv"
BY_NUMBER = {
    "51.3": "manner-of-motion",
    "45": "change-of-state",
    "31.1": "psych-causative",
    "31.2": "psych-state",
}
UNSPECIFIED_OBJECT = """
    bake carve chop clean cook crochet draw drink dust eat embroider fish hum hunt iron knead knit
    mend milk mow nurse pack paint play plow polish read recite sew sculpt sing sketch sow study
    sweep teach type vacuum wash weave whittle write
"""
"""Levin 1993, section 1.2.1."""


def label(class_id: str) -> str:
    number = re.sub(r"^\D+", "", class_id)
    under = (name for start, name in BY_NUMBER.items() if re.match(rf"{start}\b", number))
    return next(under, "other")


def main(verbnet: Path) -> None:
    found: dict[str, set[str]] = defaultdict(set)
    for verb_class in read_verbnet(verbnet):
        for verb in verb_class.members:
            found[verb].add(label(verb_class.id))
    # A verb with senses under two labels would teach neither.
    rows = {
        verb: (labels.pop(), "VerbNet 3.4")
        for verb, labels in found.items()
        if len(labels) == 1 and verb.isalpha() and verb.islower()
    }
    rows |= dict.fromkeys(UNSPECIFIED_OBJECT.split(), ("object-drop", "Levin 1993"))
    rows |= {verb: (name, "Merlo and Stevenson 2001") for verb, name in VERBS.items()}
    lines = ["verb\tclass\tsource", *("\t".join((verb, *rows[verb])) for verb in sorted(rows))]
    TABLE.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
