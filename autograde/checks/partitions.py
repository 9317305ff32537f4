"""Makes partitions the same on every processor.

NumPy promises only that the kth entry is in its sorted place. Some processors sort a short row
outright, so an answer that reads another entry would pass on one machine and fail on the next.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

import numpy as np


def partition(a: Any, kth: Any, axis: int | None = -1, *_: Any, **__: Any) -> Any:
    return _unsorted(np.sort(a, axis=axis), kth, axis or 0)


def argpartition(a: Any, kth: Any, axis: int | None = -1, *_: Any, **__: Any) -> Any:
    return _unsorted(np.argsort(a, axis=axis, kind="stable"), kth, axis or 0)


def _unsorted(ordered: Any, kth: Any, axis: int) -> Any:
    """Still a valid partition, with the entries on each side of a kth in descending order."""
    places = np.arange(ordered.shape[axis])
    _numpys_partition(places, kth)  # for its errors
    for low, high in pairwise([-1, *sorted(np.ravel(places[np.asarray(kth)])), len(places)]):
        places[low + 1 : high] = np.arange(high - 1, low, -1)
    return ordered.take(places, axis)


_numpys_partition = np.partition
_NUMPY = vars(np)


@contextmanager
def fixed_partitions() -> Iterator[None]:
    originals = {name: _NUMPY[name] for name in ("partition", "argpartition")}
    _NUMPY.update(partition=partition, argpartition=argpartition)
    try:
        yield
    finally:
        _NUMPY.update(originals)
