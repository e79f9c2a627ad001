"""The part of the model that all verbs share."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from lexbuild.clauses.clause import Place, Word
from lexbuild.model.background import Background, SlotBackground
from lexbuild.model.noise import Noise
from lexbuild.model.types import TypeSystem
from lexbuild.store import provenance
from lexbuild.store.connection import Store


def write(store: Store, background: Background) -> None:
    slots, places = background.slots.items(), background.places.items()
    words = {Word(lemma, "noun"): ((t, 1.0),) for lemma, t in background.system.induced.items()}
    every = sorted({**words, **background.words}.items())
    store.insert("word_types", ((*word, *sense) for word, senses in every for sense in senses))
    store.insert(
        "slot_rates",
        ((name, s.arguments, s.adjuncts, *s.argument_rates, *s.adjunct_rates) for name, s in slots),
    )
    store.insert("slot_background", ((name, *row) for name, s in slots for row in s.types.items()))
    store.insert("cue_odds", ((name, *row) for name, s in slots for row in s.cues.items()))
    store.insert("host_rates", ((name, *row) for name, s in slots for row in s.hosts.items()))
    store.insert("place_odds", ((adverb, at.name.lower(), odds) for (adverb, at), odds in places))
    write_noise(store, background.noise)


def write_noise(store: Store, noise: Mapping[str, Noise]) -> None:
    store.insert("noise", ((trait, n.misparses) for trait, n in noise.items()))
    store.insert("trait_rates", ((trait, *row) for trait, n in noise.items() for row in n.verbs))


def read(store: Store) -> Background:
    def grouped(table: str) -> dict[Any, dict[Any, float]]:
        """By the leading columns, and then by the last but one."""
        found: dict[Any, dict[Any, float]] = defaultdict(dict)
        for *key, name, value in store.stream(f"SELECT {store.columns(table)} FROM {table}"):
            found[key[0] if len(key) == 1 else Word(*key)][name] = value
        return found

    types, cues, rates = grouped("slot_background"), grouped("cue_odds"), grouped("trait_rates")
    hosts = grouped("host_rates")
    slots = {
        name: SlotBackground(
            types[name], (r[0], r[1]), (r[2], r[3]), cues[name], hosts[name], arguments, adjuncts
        )
        for name, arguments, adjuncts, *r in store.rows(
            f"SELECT {store.columns('slot_rates')} FROM slot_rates"
        )
    }
    places = store.rows("SELECT adverb, place, odds FROM place_odds")
    noise = store.rows("SELECT trait, misparses FROM noise")
    words = {word: tuple(senses.items()) for word, senses in grouped("word_types").items()}
    language = provenance.language(store)
    # With no dictionary, only induction stores a word with one certain type.
    induced = {
        word.lemma: type
        for word, ((type, share), *others) in words.items()
        if share == 1 and not others and not language.has_dictionary
    }
    return Background(
        TypeSystem(language, provenance.user_types(store), induced),
        words,
        slots,
        {(bool(adverb), Place[place.upper()]): odds for adverb, place, odds in places},
        {trait: Noise(tuple(rates[trait].items()), misparses) for trait, misparses in noise},
        provenance.build(store).dependents,
        int(provenance.options(store)["max_arguments"][0]),
    )
