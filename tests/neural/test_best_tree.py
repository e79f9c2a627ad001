from itertools import product

import numpy as np
import pytest

from lexbuild_neural.trees import best_tree, is_tree


@pytest.mark.parametrize(
    ("heads", "wanted"),
    [([0], True), ([1, 1, 1], True), ([0, 1], False), ([1, 0], False), ([0, 2, 3, 1], False)],
)
def test_a_tree_has_one_root_and_no_cycle(heads, wanted):
    assert is_tree(heads) == wanted


@pytest.mark.parametrize("size", [1, 2, 3, 4, 5])
def test_no_tree_is_likelier(size):
    trees = np.array([heads for heads in product(range(size), repeat=size) if is_tree(heads)])
    draw, words = np.random.default_rng(size), np.arange(size)
    for _ in range(50):
        arcs = draw.dirichlet([0.3] * size, size)
        assert best_tree(arcs) == trees[arcs[words, trees].prod(1).argmax()].tolist()
