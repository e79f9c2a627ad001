"""A verb's page: its word sketch."""

from collections.abc import Callable
from dataclasses import dataclass

from datasette_lexbuild.pages.palette import Palette
from datasette_lexbuild.rendering import Page, Visit
from lexbuild.clauses.clause import slot_order
from lexbuild.store import alternations, classes, evidence, overview, provenance, similar, sketch
from lexbuild.store import verbs as entries
from lexbuild.store.classes import Classification, FeatureValue
from lexbuild.store.connection import Store
from lexbuild.store.evidence import Selection
from lexbuild.store.verbs import Verb

_STRUCTURES = 10
_MOST_STRUCTURES = 200
_PATTERNS = 10
_ARGUMENTS, _ADJUNCTS = 10, 5
_WORDS, _ADJUNCT_WORDS = 10, 6
_FEW_WORDS = 4
_TYPES = 3
_RARER = 12
_FIRST = {"subj": 0, "obj": 1, "iobj": 2}
_MEANS = 7
# A slot or a pattern that is rarer than this, for its verb, is mostly the parser's errors.
_LEAST_SHARE = 0.005
_LEAST_COUNT = 3


@dataclass(frozen=True)
class Column:
    slot: str
    count: int
    types: list[sketch.SlotType]
    words: list[sketch.Collocate]


@dataclass(frozen=True)
class Columns:
    shown: list[Column]
    rarer: list[sketch.Slot]


@dataclass(frozen=True)
class Scale:
    """A feature of the verb, drawn among the class means."""

    feature: FeatureValue
    means: dict[str, float]
    end: float
    is_reason: bool


def verb(visit: Visit) -> Page:
    store = visit.lexicon.store
    entry = visit.lexicon.verb(visit.verb)
    top = min(visit.number("top", _STRUCTURES), _MOST_STRUCTURES)
    found = classes.classification(store, entry)
    scales = _scales(found) if found else []
    alternating = alternations.alternations(store, entry)
    structures = sketch.structures(store, entry, top, int(visit.evidence), top > _STRUCTURES)
    patterns = sketch.patterns(store, entry, None)
    # A slot that only the patterns put down to misparses have gets no column.
    attested = {"subj", *(slot for pattern in patterns for slot in pattern.slots.split())}
    glossed = {a: None for s in structures[:_STRUCTURES] for a in s.arguments if a.words}
    return Page(
        "verb",
        {
            "verb": entry,
            "headword": overview.headword(store, entry),
            "homographs": entries.matches(store, visit.verb)[1:],
            "structures": structures,
            "most_structures": _MOST_STRUCTURES,
            "glosses": sorted(glossed, key=lambda argument: slot_order(argument.slot)),
            "min_support": provenance.options(store).get("min_support", ["3"])[0],
            "patterns": [p for p in patterns[:_PATTERNS] if p.share >= _LEAST_SHARE],
            "arguments": _columns(store, entry, True, lambda slot: slot in attested),
            "adjuncts": _columns(store, entry, False, lambda _: True),
            "class": found,
            "scales": scales,
            "palette": Palette.of(store),
            "alternations": alternating,
            "shapes": {
                v.slots: evidence.count(store, Selection(entry.id, variant=v.slots))
                for alternation in alternating
                for v in alternation.variants
            },
            "similar": similar.similar_verbs(store, entry),
            "phrasal": entries.phrasal(store, entry),
        },
    )


def _columns(store: Store, entry: Verb, argument: bool, wanted: Callable[[str], bool]) -> Columns:
    most, words = (_ARGUMENTS, _WORDS) if argument else (_ADJUNCTS, _ADJUNCT_WORDS)
    every = sketch.slot_counts(store, entry, argument)
    least = max(_LEAST_SHARE * entry.count, min(_LEAST_COUNT, entry.count / 10))
    shown = [slot for slot in every if wanted(slot.slot) and slot.count >= least][:most]
    columns = []
    for slot in sorted(shown, key=lambda s: _FIRST.get(s.slot, len(_FIRST))):
        found = sketch.with_words(store, entry, slot, argument, words).words
        spelt = [word for word in found if any(map(str.isalnum, word.word))]
        # Words that were seen once are mostly chance, and only fill a column that has few others.
        typical = [word for n, word in enumerate(spelt) if word.count > 1 or n < _FEW_WORDS]
        types = (
            sketch.slot_types(store, entry, slot.slot, argument) if slot.slot != "advmod" else []
        )
        columns.append(Column(slot.slot, slot.count, types[:_TYPES], typical))
    return Columns(columns, [slot for slot in every if slot not in shown][:_RARER])


def _scales(found: Classification) -> list[Scale]:
    names = found.classes[:_MEANS]
    scales = []
    for feature in found.explanation:
        means = {name: feature.means[name] for name in names if name in feature.means}
        most = max([feature.value or 0, *means.values()])
        end = next((end for end in (0.02, 0.05, 0.1, 0.25, 0.5, 1) if most <= end), most)
        scales.append(Scale(feature, means, end, feature in found.reasons))
    return scales
