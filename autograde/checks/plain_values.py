"""Reduces what a learner's function returned to data, so that none of their code judges it."""

from typing import Any

import numpy as np

MOST_NUMBERS = 500_000
DEEPEST = 8
AS_THEY_ARE = frozenset(map(np.dtype, (float, np.int64, bool)))


class Unusable(ValueError):
    """The value is not made of numbers, text and arrays. The message says what it is."""


def plain(value: Any) -> Any:
    """Return `value` as None, bool, int, float, str, numeric arrays, and lists or dicts of them."""
    room = MOST_NUMBERS

    def reduce(item: Any, depth: int) -> Any:
        nonlocal room
        room -= max(1, item.size if isinstance(item, np.ndarray) else 1)
        if room < 0 or depth > DEEPEST:
            raise Unusable("something far larger than the answer can be")
        if item is None or type(item) in (float, int):
            return item
        if type(item) is np.ndarray and item.ndim and item.dtype in AS_THEY_ARE:
            return item.copy()
        for kind in (bool, int, float, str):
            if isinstance(item, kind):
                return kind(item)
        if isinstance(item, list | tuple | range):
            return [reduce(part, depth + 1) for part in item]
        if isinstance(item, dict):
            return {str(key): reduce(part, depth + 1) for key, part in item.items()}
        if not hasattr(item, "__array__") or isinstance(item, type):
            raise Unusable(f"an object of type `{type(item).__name__}`")
        array = np.array(item)
        if array.dtype.kind in "OU":
            return reduce(array.tolist(), depth + 1)
        if array.dtype.kind not in "biufc":
            raise Unusable(f"an array of `{array.dtype}`")
        if array.dtype.kind in "fc":
            array = array.astype(float if array.dtype.kind == "f" else complex, copy=False)
        return array.item() if array.ndim == 0 and array.dtype.kind != "c" else array

    return reduce(value, 0)
