"""Write WordNet's verb senses, with none of its sentences, and its offensive nouns.

python -m scripts.derive_verb_senses

It needs NLTK, with WordNet 3.0 among its data. `lexbuild.english.wordnet` describes the tables.
"""

import gzip
import re
from typing import Any

from lexbuild.english.wordnet import OFFENSIVE, TABLE
from scripts.reader import wordnet


def weight(lemma: Any, senses: list[Any]) -> float:
    """Its count in SemCor. WordNet's order of senses speaks for those that SemCor lacks."""
    return float(lemma.count() + 1 / (senses.index(lemma) + 1))


def offensive(net: Any) -> list[str]:
    """The nouns that are mostly slurs or obscene."""
    domains = set(map(net.synset, ["disparagement.n.01", "ethnic_slur.n.01", "obscenity.n.02"]))

    def is_offensive(synset: Any) -> bool:
        of_words = (other.synset() for lemma in synset.lemmas() for other in lemma.usage_domains())
        is_marked = re.search(r"\([^)]*\b(offensive|derogatory)\b", synset.definition())
        return bool(is_marked) or not domains.isdisjoint([*synset.usage_domains(), *of_words])

    words = {each for s in net.all_synsets("n") if is_offensive(s) for each in s.lemmas()}
    found = set()
    for word in {each.name().lower() for each in words if "_" not in each.name()}:
        senses = net.lemmas(word, "n")
        bad = sum(weight(each, senses) for each in senses if is_offensive(each.synset()))
        if 2 * bad > sum(weight(each, senses) for each in senses):
            found.add(word)
    return sorted(found)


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
    OFFENSIVE.write_text("\n".join([*offensive(net), ""]), encoding="utf-8")
    print(f"{TABLE.name}: {len(lines):,} synsets")


if __name__ == "__main__":
    main()
