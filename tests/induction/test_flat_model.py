import math
import random
from collections import Counter, defaultdict
from itertools import pairwise, product

import pytest

from lexbuild.clauses.sentences import read_tagged, tag
from lexbuild.corpus.segments import Segment
from lexbuild.induction.flat import fit_flat
from lexbuild.languages import language_of
from lexbuild.model.flat import FlatClause, Item, flat_clause
from lexbuild.tagging.registry import TaggerChoice


def clause(verb, text):
    """`the!` is closed-class, and `A/b` may be called either."""
    items = [
        Item(at, word.split("/")[0], () if word.endswith("!") else tuple(word.split("/")))
        for at, word in enumerate(text.split())
    ]
    return FlatClause(verb, tuple(items), len(items) + 1)


SMALL = [
    clause("buy", "PERSON a! car"),
    clause("buy", "PERSON/ann the! car today"),
    clause("buy", "PERSON THING/PERSON today cheaply"),
    clause("buy", "firm firm"),
    clause("die", "PERSON today"),
    clause("die", "the! PERSON/bob"),
    clause("die", ""),
]


def brute_force(clauses, iterations):
    """The paper's formulae, one hypothesis at a time."""
    hypotheses = []
    for c in clauses:
        hypotheses.append([])
        for names in product(*[(None, *item.fillers) for item in c.items]):
            arguments = tuple(name for name in names if name)
            extras = [i.symbol for i, name in zip(c.items, names, strict=True) if not name]
            if len(arguments) <= 3:
                hypotheses[-1].append(((c.verb, arguments), (c.verb, len(extras)), extras))
    every = [h for some in hypotheses for h in some]
    counts = [Counter({h[n] for h in every}) for n in (0, 1)]
    counts.append(Counter({item.symbol for c in clauses for item in c.items}))
    trace = []
    for _ in range(iterations + 1):
        event, ew = ({k: n / c.total() for k, n in c.items()} for c in (counts[0], counts[2]))
        by_verb = defaultdict(float)
        for (verb, _), n in counts[1].items():
            by_verb[verb] += n
        phi = {key: n / by_verb[key[0]] for key, n in counts[1].items()}
        counts, likelihood = [Counter(), Counter(), Counter()], 0
        for some in hypotheses:
            weights = [event[a] * phi[n] * math.prod(ew[w] for w in ws) for a, n, ws in some]
            likelihood += math.log(sum(weights))
            for (a, n, ws), weight in zip(some, weights, strict=True):
                for count, key in [(counts[0], a), (counts[1], n), *((counts[2], w) for w in ws)]:
                    count[key] += weight / sum(weights)
        trace.append(likelihood)
    return event, phi, ew, trace


def test_agrees_with_brute_force():
    p, fitted = fit_flat(SMALL, support=1)
    event, phi, ew, trace = brute_force(SMALL, len(fitted.objective) - 1)
    assert fitted.objective == pytest.approx(trace)
    for (verb, fillers), joint in event.items():
        of_verb = sum(share for key, share in event.items() if key[0] == verb)
        assert p.events[verb].get(fillers, 0) == pytest.approx(joint / of_verb, abs=1e-6)
    lengths = {(verb, n): share for verb, own in p.lengths.items() for n, share in own.items()}
    assert lengths == pytest.approx(phi, abs=1e-9)
    assert p.words == pytest.approx(ew, abs=1e-9)


PLANTED = {
    ("buy", ("PERSON", "car")): 0.3,
    ("buy", ("FIRM", "share", "MONEY")): 0.2,
    ("give", ("PERSON", "PERSON", "gift")): 0.3,
    ("die", ("PERSON",)): 0.2,
}


@pytest.fixture(scope="module")
def planted_model():
    rng, clauses = random.Random(0), []
    for verb, arguments in rng.choices(list(PLANTED), list(PLANTED.values()), k=1500):
        words = list(arguments)
        for _ in range(rng.randrange(4)):
            words.insert(rng.randint(0, len(words)), f"extra{rng.randrange(400)}")
        clauses.append(clause(verb, " ".join(words)))
    return fit_flat(clauses)


def test_likelihood_never_falls(planted_model):
    trace = planted_model[1].objective
    assert len(trace) > 3
    assert all(later >= earlier - 1e-9 for earlier, later in pairwise(trace))


def test_recovers_planted_structures(planted_model):
    events = planted_model[0].events
    found = Counter({(verb, key): p for verb in events for key, p in events[verb].items()})
    expected = dict(zip(PLANTED, [0.6, 0.4, 1, 1], strict=True))
    assert dict(found.most_common(4)) == pytest.approx(expected, abs=0.08)


def test_entities_numbers_and_pronouns_are_prepared_as_in_the_paper():
    tagger = TaggerChoice("regex", None, "en").load()
    segment = Segment(0, "Mr. Tom Baker sold them 12 of the chairs she owned.")
    (sentence,) = read_tagged(tagger, segment, tag(tagger, [segment], "en")[0], "en")
    flat = flat_clause(sentence.tokens, sentence.clauses[0], language_of("en"))
    assert [set(item.fillers) for item in flat.items] == [
        *({"PERSON", "baker"}, {"PERSON", "THING"}, {"NUMBER"}, set(), set()),
        *({"chair"}, {"PERSON"}, {"own"}),
    ]
    assert flat.words == 11
