"""Keeps edited code from touching what the learner's own code shares with it."""

import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from traceback import walk_stack
from typing import Any

import numpy as np
from numpy.linalg import _umath_linalg

from autograde.checks.captured_output import captured
from autograde.checks.partitions import fixed_partitions

DEEPEST = 150  # calls within calls; a browser's stack gives way before Python's usual limit
INDEX_TRICKS: list[Any] = [type(each) for each in (np.r_, np.c_, np.s_, np.mgrid, np.ogrid)]


@contextmanager
def _finite_only() -> Iterator[None]:
    """LAPACK's SVD may never return from an infinity, and no meter sees into it."""

    def guarded(routine: Any, matrix: Any, *rest: Any, **options: Any) -> Any:
        return routine(np.asarray_chkfinite(matrix), *rest, **options)

    routines = vars(_umath_linalg)
    originals = {name: routines[name] for name in routines if name.startswith(("svd", "lstsq"))}
    routines.update({name: partial(guarded, routine) for name, routine in originals.items()})
    try:
        yield
    finally:
        routines.update(originals)


@contextmanager
def _no_endless_sequences() -> Iterator[None]:
    """`np.r_` and its like take any index, so without their brackets they would never run out."""
    for kind in INDEX_TRICKS:
        kind.__iter__ = None
    try:
        yield
    finally:
        for kind in INDEX_TRICKS:
            del kind.__iter__


@contextmanager
def shielded() -> Iterator[None]:
    """Nothing is printed, and the global generators give the same numbers afterwards."""
    states = np.random.get_state(), random.getstate()  # noqa: NPY002
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(len(list(walk_stack(sys._getframe()))) + DEEPEST)
    try:
        with (
            captured(),
            fixed_partitions(),
            _finite_only(),
            _no_endless_sequences(),
            np.errstate(all="ignore"),
        ):
            yield
    finally:
        sys.setrecursionlimit(limit)
        np.random.set_state(states[0])  # noqa: NPY002
        random.setstate(states[1])
