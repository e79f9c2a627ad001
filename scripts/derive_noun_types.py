"""Derive lexbuild/english/noun_types.tsv from WordNet 3.0.

    python -m scripts.derive_noun_types WORDNET

Each noun gets the types of its senses, weighted by how often SemCor uses each sense.
"""

import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

TARGET = Path(__file__).parent.parent / "lexbuild/english/noun_types.tsv"

# A sense takes the type of the nearest of these WordNet senses above it...
BY_ANCESTOR = {
    "PERSON": "person.1 people.1 spiritual_being.1 imaginary_being.1",
    "ORGANIZATION": "social_group.1",
    "VEHICLE": "vehicle.1 public_transport.1",
    "BUILDING": "building.1 housing.1 establishment.4 room.1",
    "CLOTHING": "clothing.1 footwear.2",
    "LOCATION": "road.1 body_of_water.1 geological_formation.1 land.4 real_property.1",
    "MONEY": "medium_of_exchange.1 monetary_unit.1 outgo.1 income.1 sum.1 liabilities.1 funds.1 "
    "monetary_value.1 fund.1",
    "TIME": "time_period.1 time_unit.1",
    "DISEASE": "ill_health.1 symptom.1 disorder.1",
    "SUBSTANCE": "drug.1",
}
# ...or else that of its lexicographer file.
BY_FILE = {
    4: "EVENT", 5: "ANIMAL", 6: "ARTIFACT", 7: "QUALITY", 8: "BODY_PART", 9: "IDEA", 10: "MESSAGE",
    11: "EVENT", 12: "FEELING", 13: "FOOD", 15: "LOCATION", 16: "IDEA", 18: "PERSON", 19: "NATURE",
    17: "NATURE", 20: "PLANT", 21: "ASSET", 22: "EVENT", 23: "NUMBER", 26: "STATE", 27: "SUBSTANCE",
    28: "TIME",
}  # fmt: skip
# WordNet's top nouns share one file, whatever they mean.
TOP_NOUNS = {
    "act": "EVENT", "animal": "ANIMAL", "artifact": "ARTIFACT", "cognition": "IDEA",
    "communication": "MESSAGE", "event": "EVENT", "feeling": "FEELING", "food": "FOOD",
    "location": "LOCATION", "motivation": "IDEA", "plant": "PLANT", "state": "STATE",
    "substance": "SUBSTANCE", "time": "TIME", "group": "ORGANIZATION", "cell": "BODY_PART",
}  # fmt: skip
LEAST_SHARE = 0.04
# A sense with no type says nothing to a reader, so it gives way to any that has one.
UNTYPED_WEIGHT = 0.3


@dataclass(frozen=True)
class Synset:
    file: int
    words: list[str]
    parents: list[str]


def rows(path: Path) -> list[list[str]]:
    lines = path.read_text(encoding="latin-1").splitlines()
    return [line.partition("|")[0].split() for line in lines if not line.startswith(" ")]


class Nouns:
    """WordNet's nouns, with the type of each sense."""

    def __init__(self, folder: Path) -> None:
        self.synsets = {}
        for row in rows(folder / "data.noun"):
            words = row[4 : 4 + 2 * int(row[3], 16) : 2]
            parents = [row[i + 1] for i, symbol in enumerate(row) if symbol == "@"]
            self.synsets[row[0]] = Synset(int(row[1]), words, parents)
        self.senses = {row[0]: row[-int(row[2]) :] for row in rows(folder / "index.noun")}
        """The offsets of each noun's synsets, the commonest first."""
        self._anchors = {
            self.senses[top[:-2]][int(top[-1]) - 1]: name
            for name, tops in BY_ANCESTOR.items()
            for top in tops.split()
        }

    def type_of(self, offset: str) -> str:
        synset = self.synsets[offset]
        top = TOP_NOUNS.get(synset.words[0], "UNTYPED") if synset.file == 3 else "UNTYPED"
        return self._inherited(offset) or BY_FILE.get(synset.file, top)

    def _inherited(self, offset: str) -> str | None:
        above = map(self._inherited, self.synsets[offset].parents)
        return self._anchors.get(offset) or next(filter(None, above), None)


def main(folder: Path) -> None:
    nouns = Nouns(folder)
    uses = {
        (key.partition("%")[0], int(number)): int(count)
        for key, number, count in rows(folder / "cntlist.rev")
        if "%1" in key
    }
    lines = ["# Derived from WordNet 3.0 by scripts/derive_noun_types.py. See CREDITS.md."]
    for noun, offsets in nouns.senses.items():
        weights: Counter[str] = Counter()
        for number, offset in enumerate(offsets, 1):
            synset = nouns.synsets[offset]
            if noun in synset.words or (noun.capitalize() in synset.words and synset.parents):
                name = nouns.type_of(offset)
                # The root flattens SemCor's counts, which reflect a small and dated corpus.
                weight = (uses.get((noun, number), 0) + 1 / number) ** 0.75
                weights[name] += weight * (UNTYPED_WEIGHT if name == "UNTYPED" else 1)
        if noun.isalpha() and len(noun) > 1 and weights:
            shares = [(name, weight / weights.total()) for name, weight in weights.most_common()]
            kept = [f"{name}:{share:.2f}" for name, share in shares if share >= LEAST_SHARE]
            lines.append(f"{noun}\t{' '.join(kept).removesuffix(':1.00')}")
    TARGET.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
