"""Learn the built-in tagger's context rules, a round at a time, by sparse logistic regression."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.special import softmax

from lexbuild_regex.context import Indices, Rules, Scene, Scores, split_question
from lexbuild_regex.tags import INDEX, TAGS
from lexbuild_regex.words import TRAITS, WordList
from scripts.silver import Batch
from scripts.word_costs import UNITS

NEIGHBOURS = """
    word+0, word-1, word+1, word-2, word+2, kind+0, kind-1, kind+1, look+0 look-1, look+0 look+1,
    kind+0 tag-1, kind+0 tag+1, word+0 tag-1, word+0 tag+1, tag-2 tag-1, tag+1 tag+2, tag-1 tag+1,
    word<word, tag<phrase tag-1, tag<verb tag-1, word-1 word+0
"""
CLAUSE = """
    tag+0 tag-1 tag+1, tag+0 tag-2 tag-1, tag+0 tag+1 tag+2, tag+0 word<word, tag+0 word+1,
    word<phrase tag-1, word<verb tag+0, tag+0 tag<verb tag-1, tag+0 tag<finite tag>finite,
    tag+0 tag<phrase tag<verb, tag+0 tag>phrase tag+1, tag+0 tag>verb tag+1, word+0 tag>phrase,
    word+0 tag>verb, word+0 tag-1, word+0 tag+1, word+0 word+1, tag-1 tag<finite tag>finite,
    kind+0 tag<finite tag>finite, kind+0 tag<phrase tag-1, kind+0 tag-1 tag+1, kind+0 word<finite
"""
ROUNDS = (NEIGHBOURS, CLAUSE)
_VALUES = {"word": 1200, "kind": 200, "look": 60}
_LEAST_CASES = 15
_EPOCHS, _BATCH, _RATE, _SPARSITY = 3, 8192, 0.25, 0.75


def rule_lines(word_list: Sequence[str], batches: Sequence[Batch]) -> list[str]:
    """The lines of the rule table. `batches` must be other text than made `word_list`."""
    forms = [form for batch in batches for form in batch.forms]
    wanted = np.array([INDEX.get(tag, -1) for batch in batches for tag in batch.tags])
    lines = list(_value_lines(word_list, forms))
    entries = WordList(word_list, Rules(lines).values).entries(forms)
    for number, templates in enumerate(ROUNDS, 1):
        rules = Rules(lines)
        questions = [template.strip() for template in templates.split(",")]
        learnt = _round(rules.apply(entries), wanted, questions, rules)
        lines += (f"{number}\t{line}" for line in learnt)
    return lines


def _value_lines(word_list: Sequence[str], forms: Sequence[str]) -> Iterator[str]:
    """For each trait, the tags and then its commonest values."""
    words = WordList(word_list, dict.fromkeys(TRAITS, TAGS))
    counts: list[Counter[str]] = [Counter() for _ in TRAITS]
    for form, count in Counter(forms).items():
        values = words.traits(form, words.line(form).tags)
        for counter, value in zip(counts, values, strict=True):
            if value not in INDEX and not value.isspace():
                counter[value] += count
    for trait, counter in zip(TRAITS, counts, strict=True):
        yield "\t".join([trait, *TAGS, *(v for v, _ in counter.most_common(_VALUES[trait]))])


def _round(scene: Scene, wanted: Indices, templates: list[str], rules: Rules) -> Iterator[str]:
    answers = wanted[scene.doubtful]
    usable = (answers >= 0) & (scene.scores[np.arange(len(answers)), answers] > -500)
    names, columns = [""], []
    for template in templates:
        contexts = scene.contexts(template, rules.sizes)[usable]
        found, which, counts = np.unique(contexts, return_inverse=True, return_counts=True)
        common = counts >= _LEAST_CASES
        columns.append(np.where(common, len(names) + common.cumsum() - 1, 0)[which])
        traits = [split_question(question)[0] for question in template.split()]
        parts = np.unravel_index(found[common], [rules.sizes[trait] for trait in traits])
        for numbers in zip(*parts, strict=True):
            values = (rules.values[t][n] for t, n in zip(traits, numbers, strict=True))
            names.append(f"{template}\t{' '.join(values)}")
    weights = _fit(np.stack(columns, axis=1), scene.scores[usable], answers[usable], len(names))
    for name, votes in zip(names, np.rint(weights * UNITS).astype(int), strict=True):
        if np.abs(votes).max() > 1:
            yield name + "\t" + " ".join(f"{TAGS[t]} {votes[t]}" for t in np.flatnonzero(votes))


def _fit(fired: Indices, scores: Scores, answers: Indices, size: int) -> NDArray[np.float32]:
    """AdaGrad with dual averaging and an L1 penalty (Duchi, Hazan and Singer 2011)."""
    weights, total = np.zeros((2, size, len(TAGS)), np.float32)
    squares = np.ones_like(weights)
    shuffler = np.random.default_rng(0)
    for epoch in range(1, _EPOCHS + 1):
        for cases in np.array_split(shuffler.permutation(len(fired)), len(fired) // _BATCH + 1):
            used, local = np.unique(fired[cases].ravel(), return_inverse=True)
            starts = np.arange(len(cases) + 1) * fired.shape[1]
            design = csr_matrix((np.ones(len(local), np.float32), local, starts))
            error = softmax(design @ weights[used] + scores[cases] / np.float32(UNITS), axis=1)
            error[np.arange(len(cases)), answers[cases]] -= 1
            gradient = design.T @ error
            total[used] = summed = total[used] + gradient
            squares[used] = spread = squares[used] + gradient**2
            excess = summed - summed.clip(-_SPARSITY * epoch, _SPARSITY * epoch)
            weights[used] = -_RATE * excess / np.sqrt(spread)
            weights[0] = 0
    return weights
