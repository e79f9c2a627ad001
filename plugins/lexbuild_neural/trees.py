"""Find the likeliest tree, given each word's probability of having each head.

Here a root is a word that heads itself.
"""

from collections.abc import Sequence

import numpy as np

from lexbuild.arrays import Floats

_IMPOSSIBLE = -1e9
_FOR_A_ROOT = -1e4
"""No choice of arcs gains this much, so the best tree has only the one root that it must have."""


def is_tree(heads: Sequence[int]) -> bool:
    roots = [word for word, head in enumerate(heads) if head == word]
    return len(roots) == 1 and not _cycle(heads)


def best_tree(arcs: Floats) -> list[int]:
    """`arcs[word, head]` is a probability."""
    size, logs = len(arcs), np.log(arcs.astype(np.float64) + 1e-20)
    # One more node, the last, stands above the root.
    scores = np.full((size + 1, size + 1), _IMPOSSIBLE)
    scores[:size, :size] = logs
    scores[:size, size] = logs.diagonal() + _FOR_A_ROOT
    heads = _spanning_tree(scores)[:size]
    return [word if head == size else head for word, head in enumerate(heads)]


def _spanning_tree(scores: Floats) -> list[int]:
    """By the method of Chu, Liu and Edmonds. The last node is the top, and heads itself."""
    top = len(scores) - 1
    np.fill_diagonal(scores, _IMPOSSIBLE)
    heads: list[int] = [*scores[:top].argmax(1).tolist(), top]
    cycle = _cycle(heads)
    if not cycle:
        return heads
    # The cycle becomes one node, the first. Giving it a head breaks one of its own arcs.
    others = [node for node in range(len(scores)) if node not in cycle]
    held = scores[cycle, [heads[node] for node in cycle]]
    entering = scores[np.ix_(cycle, others)] - held[:, None]
    leaving = scores[np.ix_(others, cycle)]
    smaller = np.empty((len(others) + 1, len(others) + 1))
    smaller[1:, 1:] = scores[np.ix_(others, others)]
    smaller[0, 1:], smaller[1:, 0] = entering.max(0), leaving.max(1)
    of_cycle, *of_others = _spanning_tree(smaller)
    heads[cycle[entering[:, of_cycle - 1].argmax()]] = others[of_cycle - 1]
    for row, (node, head) in enumerate(zip(others, of_others, strict=True)):
        heads[node] = others[head - 1] if head else cycle[leaving[row].argmax()]
    return heads


def _cycle(heads: Sequence[int]) -> list[int]:
    """Two or more nodes that head one another in a ring, if there are any."""
    reached_from = [-1] * len(heads)
    for start in range(len(heads)):
        node = start
        while reached_from[node] < 0:
            reached_from[node] = start
            node = heads[node]
        if reached_from[node] == start and heads[node] != node:
            cycle = [node]
            while heads[cycle[-1]] != node:
                cycle.append(heads[cycle[-1]])
            return cycle
    return []
