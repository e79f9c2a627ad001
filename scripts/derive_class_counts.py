"""Write lexbuild/classes/counts.tsv.gz: the features of the built-in training verbs.

python -m scripts.derive_class_counts LEXICON

LEXICON is the reference corpus, with the neural tagger. Run this after a change to the features,
the labels or the reading of clauses.
"""

import gzip
import json
import sys
from pathlib import Path

from lexbuild import Lexicon
from lexbuild.classes.labels import built_in_labels
from lexbuild.classes.learners import LEAST_USES

TABLE = Path(__file__).parent.parent / "lexbuild" / "classes" / "counts.tsv.gz"


def main(lexicon: Path) -> None:
    with Lexicon(lexicon) as opened:
        table = opened.catalogue.feature_table()
    table = table.of(sorted(built_in_labels().keys() & table.used(LEAST_USES)))
    lines = ["\t".join(["verb", *table.columns, "kin"])]
    for verb, counts in zip(table.verbs, table.counts.astype(int).tolist(), strict=True):
        kin = {v: round(x, 2) for v, x in table.kin.get(verb, {}).items() if v in table.rows}
        lines.append("\t".join([verb, *map(str, counts), json.dumps(kin)]))
    TABLE.write_bytes(gzip.compress("\n".join([*lines, ""]).encode(), mtime=0))
    print(f"{TABLE.name}: {len(table.verbs):,} verbs")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
