"""A verb's page: its word sketch."""

from dataclasses import dataclass, replace

from datasette_lexbuild.pages.distribution import Panel, panel
from datasette_lexbuild.pages.palette import Palette
from datasette_lexbuild.pages.subcorpus import keys_by_use
from datasette_lexbuild.rendering import Page, Visit
from lexbuild.compare import MOST_PARTS, compare_by
from lexbuild.lexicon import (
    Classification,
    Entry,
    FeatureValue,
    Match,
    Role,
    Selection,
    Slot,
    Structure,
)
from lexbuild.library import Lexicon

_STRUCTURES = 10
_MOST_STRUCTURES = 200
_TYPES = 3
_RARER = 12
_FIRST = {"subj": 0, "obj": 1, "iobj": 2}
_MEANS = 7
_OTHERS = 3


@dataclass(frozen=True)
class Columns:
    shown: list[Slot]
    rarer: list[Slot]


@dataclass(frozen=True)
class Scale:
    """A feature of the verb, drawn among the class means."""

    feature: FeatureValue
    means: dict[str, float]
    end: float
    is_reason: bool


def verb(visit: Visit) -> Page:
    lexicon, typed = visit.lexicon, visit.get("q") or visit.verb
    matches = lexicon.look_up(typed)
    # The path names an entry, however rare; a search may have meant others too.
    entry = lexicon[(lexicon.matches(visit.verb) or [matches[0].verb])[0].lemma]
    focus = next((match for match in matches if match.verb == entry.verb), None)
    keys = keys_by_use(lexicon.documents) if visit.documents else []
    top = min(visit.number("top", _STRUCTURES), _MOST_STRUCTURES)
    tree = entry.tree(top, int(visit.evidence), redundant=top > _STRUCTURES)
    return Page(
        "verb",
        {
            "verb": entry,
            "typed": typed,
            "others": [match for match in matches if match is not focus][:_OTHERS],
            "focus": focus,
            "focused": _focused(entry, focus, int(visit.evidence)),
            "words": lexicon.documents.words or lexicon.build.words,
            "spread": entry.spread(),
            "keys": keys,
            "panel": _panel(lexicon, entry, keys[0]) if keys and entry.count else None,
            "senses": tree.senses,
            "structures": tree.structures,
            "most_structures": _MOST_STRUCTURES,
            "expressions": entry.expressions(None, 1) if visit.editor else tree.expressions,
            "sheet": visit.editor.sheet(lexicon, entry) if visit.editor else None,
            "chosen_for": lambda **part: entry.chosen(Selection(**part)),
            "min_support": lexicon.options.get("min_support", ["3"])[0],
            "patterns": entry.main_patterns,
            "arguments": _columns(entry, entry.arguments, "arguments"),
            "adjuncts": _columns(entry, entry.adjuncts, "adjuncts"),
            "class": entry.classification,
            "scales": _scales(entry.classification) if entry.classification else [],
            "palette": Palette.of(lexicon),
            "alternations": entry.alternations,
            "similar": entry.similar,
            "phrasal": entry.phrasal,
        },
    )


def _focused(entry: Entry, match: Match | None, examples: int) -> list[Structure] | None:
    """The part of the entry that was searched for, as with "depend on"."""
    if match and (match.slot or match.expression):
        return entry.showing(match.slot, match.expression, _STRUCTURES // 2, examples)
    return None


def _panel(lexicon: Lexicon, entry: Entry, key: str) -> Panel | None:
    if not 1 < lexicon.documents.keys[key] <= MOST_PARTS:
        return None
    found = compare_by(lexicon, entry.lemma, key, top=0)
    return panel(found, found.series[0])


def _columns(entry: Entry, main: list[Slot], role: Role) -> Columns:
    shown = [
        replace(slot, types=slot.types[:_TYPES] if slot.slot != "advmod" else ())
        for slot in sorted(main, key=lambda slot: _FIRST.get(slot.slot, len(_FIRST)))
    ]
    names, counts = {slot.slot for slot in main}, entry.fillers.counts(role)
    return Columns(shown, [Slot(n, counts[n], (), ()) for n in counts if n not in names][:_RARER])


def _scales(found: Classification) -> list[Scale]:
    names = found.classes[:_MEANS]
    scales = []
    for feature in found.explanation:
        means = {name: feature.means[name] for name in names if name in feature.means}
        most = max([feature.value or 0, *means.values()])
        end = next((end for end in (0.02, 0.05, 0.1, 0.25, 0.5, 1) if most <= end), most)
        scales.append(Scale(feature, means, end, feature in found.reasons))
    return scales
