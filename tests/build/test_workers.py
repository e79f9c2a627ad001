"""Workers in this process and in others."""

import gc
import itertools
import math
import operator

import pytest

from lexbuild.build.workers import start_workers


@pytest.mark.parametrize("count", [1, 2])
def test_maps_are_ordered_bounded_and_repeatable(count):
    with start_workers(count) as workers:
        assert list(workers.map(math.factorial, [20_000, 3, 4]))[1:] == [6, 24]
        endless = itertools.count()
        assert list(itertools.islice(workers.map(str, endless), 3)) == ["0", "1", "2"]
        assert next(endless) < 10
        with pytest.raises(ValueError, match="seven"):
            list(workers.map(int, ["7", "seven"]))
        assert list(workers.map(operator.call, [gc.isenabled])) == [False]
    assert gc.isenabled()
