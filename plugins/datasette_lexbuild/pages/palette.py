"""Give each class the same colour on every page."""

from collections.abc import Iterable
from dataclasses import dataclass

from lexbuild.lexicon import OTHER, UNCERTAIN
from lexbuild.library import Lexicon

_COLOURS = 8
NO_CLASS = (OTHER, UNCERTAIN)


@dataclass(frozen=True)
class Palette:
    names: tuple[str, ...]
    """The classes that the classifier was trained on."""

    @classmethod
    def of(cls, lexicon: Lexicon) -> "Palette":
        return cls(tuple(name for name in lexicon.catalogue.class_names() if name not in NO_CLASS))

    def css(self, label: str | None) -> str:
        if label in self.names:
            return f"class-{self.names.index(label) % _COLOURS}"
        return "class-other" if label == OTHER else "class-none"

    @staticmethod
    def in_order(labels: Iterable[str]) -> list[str]:
        """True classes first, and otherwise as given."""
        return sorted(labels, key=lambda label: [label == name for name in NO_CLASS[::-1]])
