"""The flat model's parameters."""

from collections import defaultdict

from lexbuild.english.spellings import one_spelling
from lexbuild.model.flat import FlatParameters
from lexbuild.store.connection import Store


def write(store: Store, flat: FlatParameters) -> None:
    """Of the verbs that have entries."""
    ids = {one_spelling(verb): id for verb, id in store.rows("SELECT lemma, id FROM verbs")}
    for verb in sorted(flat.events.keys() & ids.keys()):
        events = flat.events[verb].items()
        store.insert("flat_events", ((ids[verb], "\t".join(fillers), p) for fillers, p in events))
        store.insert("flat_lengths", ((ids[verb], *row) for row in flat.lengths[verb].items()))
    store.insert("flat_words", flat.words.items())


def read(store: Store) -> FlatParameters:
    events: dict[str, dict[tuple[str, ...], float]] = defaultdict(dict)
    lengths: dict[str, dict[int, float]] = defaultdict(dict)
    query = "SELECT lemma, {}, probability FROM {} JOIN verbs ON id = verb_id"
    for verb, text, probability in store.stream(query.format("fillers", "flat_events")):
        events[one_spelling(verb)][tuple(text.split("\t")) if text else ()] = probability
    for verb, extra, probability in store.stream(query.format("extra_words", "flat_lengths")):
        lengths[one_spelling(verb)][extra] = probability
    words = store.stream("SELECT word, probability FROM flat_words")
    return FlatParameters(events, lengths, dict(words))
