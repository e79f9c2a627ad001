"""Find the clauses whose sense is least sure. A person's word on those teaches the most."""

import numpy as np

from lexbuild.lexicon import Entry, Hit, StoredLexicon
from lexbuild.model.sense_choice import Sightings
from lexbuild.model.senses import pin
from lexbuild.store import evidence, labelled
from lexbuild.store.connection import Store
from lexbuild.store.matching import Filter

_CHOICE = 2
"""Of so many times as many close calls, the shortest are offered, since they are quick to read."""


def least_sure(lexicon: StoredLexicon, entry: Entry, sense: int, limit: int) -> list[Hit]:
    """The closest calls between one sense and any other. Pinned sentences are left out."""
    senses = len(entry.sense_model.sizes)
    if senses < 2 or not 1 <= sense <= senses:
        return []
    # A subcorpus lacks some of the clauses, and the vectors are stored for all together.
    with StoredLexicon(lexicon.path) as whole:
        store, own = Store(whole.connection, whole.path), whole[entry.lemma]
        table = labelled.read(store, own.verb, 0).table
        labelled.read_vectors(store, own.verb, table)
        scores = Sightings.of(table, np.arange(len(table.clauses))).under(own.sense_model)
        margins = np.abs(scores[:, sense - 1] - np.delete(scores, sense - 1, 1).max(1))
        pins, found = {rule for rule, _ in own.sense_model.rules}, list[Hit]()
        for clause in table.clauses["id"][margins.argsort(kind="stable")].tolist():
            (hit,) = evidence.hits(store, Filter([own.verb.id], clause), 1)
            if (own_pin := pin(hit.example.text, hit.example.verb.start)) not in pins:
                pins.add(own_pin)  # A short sentence may come twice.
                found.append(hit)
            if len(found) == _CHOICE * limit:
                break
        return sorted(found, key=lambda hit: len(hit.example.text))[:limit]
