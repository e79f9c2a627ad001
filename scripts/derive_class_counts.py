"""Write lexbuild/classes/counts-*.tsv.gz: the features of the built-in training verbs.

python -m scripts.derive_class_counts SPACY_LEXICON REGEX_LEXICON

Run it after a change to the features, the labels or the reading of clauses. Each lexicon should be
of the reference corpus, and writes the table for its own tagger.
"""

import gzip
import sys
from contextlib import closing
from pathlib import Path

from lexbuild.classes.counting import count_features
from lexbuild.classes.labels import built_in_labels, reference_name
from lexbuild.classes.learners import LEAST_USES
from lexbuild.store import provenance
from lexbuild.store.connection import Store

FOLDER = Path(__file__).parent.parent / "lexbuild" / "classes"


def derive(lexicon: Path) -> None:
    with closing(Store.open(lexicon)) as store:
        table, tagger = count_features(store), provenance.build(store).tagger
    table = table.of(sorted(built_in_labels().keys() & table.used(LEAST_USES)))
    lines = ["\t".join(["verb", *table.columns])]
    for verb, counts in zip(table.verbs, table.counts.astype(int).tolist(), strict=True):
        lines.append("\t".join([verb, *map(str, counts)]))
    path = FOLDER / reference_name(tagger)
    path.write_bytes(gzip.compress("\n".join([*lines, ""]).encode(), mtime=0))
    print(f"{path.name}: {len(table.verbs):,} verbs")


if __name__ == "__main__":
    for name in sys.argv[1:]:
        derive(Path(name))
