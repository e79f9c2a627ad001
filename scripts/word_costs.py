"""Estimate the built-in tagger's word list from tag counts and dictionaries."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import log

from lexbuild.english.lemmas import lemma_of, verb_forms
from lexbuild_regex.words import shape, shapes
from scripts.dictionaries import Paradigm
from scripts.silver import Batch

UNITS = 4
"""Costs and votes are whole numbers of quarter nats."""

_RARE = 3
_LEAST_SHARE = 0.002
_NAMES = ("PERSON", "ORGANIZATION", "LOCATION")
_OPEN_CLASS = frozenset("NN NNS NNP JJ RB VB VBD VBG VBN VBP VBZ CD UH FW SYM :".split())
_MARKS = frozenset(', . : " ( ) SYM POS CC NN'.split())
# A form seen under one of these tags can take the other, however few times the corpus shows it.
_TWINS = {"VB": "VBP", "VBP": "VB", "VBD": "VBN", "VBN": "VBD"}


def dictionary_tags(inflected: Iterable[Paradigm], bare: Iterable[Paradigm]) -> dict[str, set[str]]:
    """The tags that each form can have, from full paradigms and from bare lemmas."""
    tags: dict[str, set[str]] = defaultdict(set)
    base = {"NOUN": ["NN"], "VERB": ["VB", "VBP"], "ADJ": ["JJ"], "ADV": ["RB"]}
    inflections = {"NOUN": ["NNS"], "VERB": ["VBD", "VBN", "VBG", "VBZ"]}
    known = set()
    for word in inflected:
        known.add((word.upos, word.lemma))
        tags[word.lemma].update(base[word.upos])
        for tag, forms in zip(inflections.get(word.upos, base[word.upos] * 2), word.columns):  # noqa: B905
            for form in forms or (word.columns[0] if tag == "VBN" else ()):
                if (tag, form) != ("NNS", word.lemma):
                    tags[form].add(tag)
    for word in bare:
        if (word.upos, word.lemma) not in known:
            tags[word.lemma].update(base[word.upos])
            if word.upos == "VERB":
                _add_regular_forms(word.lemma, tags)
            if word.upos == "NOUN" and word.lemma + "s" in tags:
                tags[word.lemma + "s"].add("NNS")
    return tags


def _add_regular_forms(verb: str, tags: dict[str, set[str]]) -> None:
    stem = verb.removesuffix("e")
    spellings = {verb + "s": ["VBZ", "NNS"], stem + "ed": ["VBD", "VBN"], stem + "ing": ["VBG"]}
    for form, found in spellings.items():
        if form in verb_forms(verb) and lemma_of(form, "VERB") == verb:
            tags[form].update(found)


def word_lines(batches: Sequence[Batch], dictionary: Mapping[str, set[str]]) -> Iterator[str]:
    """The lines of the word list."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    names: dict[str, Counter[str]] = defaultdict(Counter)
    seen = Counter(row for b in batches for row in zip(b.forms, b.tags, b.entities, strict=True))
    for (form, tag, entity), count in seen.items():
        if tag and tag != "EDGE" and (shape(form) != "*" or tag in _MARKS):
            counts[form][tag] += count
        if tag == "NNP":
            names[form][entity] += count
    guesses = _guesses(counts) | {"<*>": {"SYM": 1.0}, "<@>": {"NNP": 1.0}}
    yield "\\n\tEDGE 0"
    yield from (f"{key}\t{_costs(shares)}" for key, shares in sorted(guesses.items()))
    listed = {form for form, tags in counts.items() if tags.total() >= _RARE}
    for form in sorted(listed | set(dictionary)):
        if form[0].isdigit() or len(form) > 30:
            continue
        guess = next((guesses[key] for key in shapes(form) if key in guesses), {"NN": 1.0})
        lower = form.lower()
        shares = _shares(counts.get(lower, Counter()), dictionary.get(lower, set()), guess)
        if form != lower:
            # A capital may only open the sentence, so the lower-case word's tags stay possible.
            is_word = lower in dictionary or lower in listed
            weight = 3 + 0.02 * counts.get(lower, Counter()).total()
            shares = _mix(counts[form], {**shares, "NNP": 0.3} if is_word else guess, weight)
        yield f"{form}\t{_costs(shares)}\t{_named(names.get(form, Counter()))}".rstrip()


def _guesses(counts: Mapping[str, Counter[str]]) -> dict[str, dict[str, float]]:
    """The tags of rare words, by shape and ending: the best guide to words never seen."""
    endings: dict[str, Counter[str]] = defaultdict(Counter)
    for form, tags in counts.items():
        if tags.total() <= 10 and shape(form) not in ("*", "@"):
            for key in shapes(form):
                endings[key].update(tag for tag in tags if tag in _OPEN_CLASS)
    return {
        key: {tag: n / tags.total() for tag, n in tags.items() if n > 0.01 * tags.total()}
        for key, tags in endings.items()
        if tags.total() >= (40 if " " in key else 1)
    }


def _shares(seen: Counter[str], allowed: set[str], guess: Mapping[str, float]) -> dict[str, float]:
    if not allowed:
        return _mix(seen, guess, 1 if seen.total() < 30 else 0)
    # spaCy's slips should not make verbs of words that no dictionary lists as verbs.
    kept = Counter({t: n for t, n in seen.items() if t in allowed or n > 0.1 * seen.total() + 1})
    kept.update({t: n for t, n in seen.items() if t not in kept and t not in _OPEN_CLASS and n > 2})
    shares = _mix(kept, {tag: guess.get(tag, 0) + 0.1 for tag in allowed}, 2)
    for tag in allowed:
        twin = shares.get(_TWINS.get(tag, ""), 0)
        shares[tag] = max(shares[tag], 0.03 * twin, 2 * _LEAST_SHARE * (seen.total() < 3000))
    return shares


def _mix(seen: Counter[str], prior: Mapping[str, float], weight: float) -> dict[str, float]:
    """P(tag) = (count + weight * prior) / (total + weight)."""
    scale = weight / sum(prior.values())
    total = seen.total() + weight
    return {tag: (seen[tag] + scale * prior.get(tag, 0)) / total for tag in {*seen, *prior}}


def _costs(shares: Mapping[str, float]) -> str:
    ranked = sorted(shares.items(), key=lambda pair: (-pair[1], pair[0]))
    best = ranked[0][1]
    return " ".join(f"{t} {round(UNITS * log(best / p))}" for t, p in ranked if p >= _LEAST_SHARE)


def _named(entities: Counter[str]) -> str:
    """The kind of thing that a word names, if spaCy mostly agrees with itself."""
    kind = max(_NAMES, key=entities.__getitem__)
    labelled = entities.total() - entities[""]
    return kind if entities[kind] >= max(2, 0.6 * labelled, 0.3 * entities.total()) else ""
