"""Write lexbuild/english/verb_senses.tsv.gz: WordNet's verb senses, with none of its sentences.

python -m scripts.derive_verb_senses

It needs NLTK, with WordNet 3.0 among its data. `lexbuild.english.wordnet` describes the table.
"""

import gzip
from typing import Any

from lexbuild.english.wordnet import TABLE
from scripts.reader import wordnet


def weight(lemma: Any, senses: list[Any]) -> float:
    """Its count in SemCor. WordNet's order of senses speaks for those that SemCor lacks."""
    return float(lemma.count() + 1 / (senses.index(lemma) + 1))


def main() -> None:
    net = wordnet.load()
    synsets = list(net.all_synsets("v"))
    line = {synset: str(number) for number, synset in enumerate(synsets)}
    lines = []
    for synset in synsets:
        members = []
        for lemma in synset.lemmas():
            senses = net.lemmas(lemma.name(), "v")
            share = weight(lemma, senses) / sum(weight(each, senses) for each in senses)
            members.append(f"{lemma.key()},{lemma.count()},{share:.2g}")
        broader, related = sorted(synset.hypernyms())[:1], sorted(synset.verb_groups())
        cells = members, [line[each] for each in broader], [line[each] for each in related]
        lines.append("\t".join(map(" ".join, cells)))
    TABLE.write_bytes(gzip.compress("\n".join([*lines, ""]).encode(), mtime=0))
    print(f"{TABLE.name}: {len(lines):,} synsets")


if __name__ == "__main__":
    main()
