"""Judges that compare a value with the solution's."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from autograde.checks.formatting import show, show_number
from autograde.checks.judges.reading import in_member, read_array, read_integers, read_parts
from autograde.checks.model import Judge, Malformed, Wrong

NOT_A_MASK = (
    "not-a-mask",
    "A mask must hold booleans: as an index, 0 and 1 would pick rows 0 and 1. Return the "
    "comparison itself, or pass `dtype=bool`.",
)


@dataclass(frozen=True)
class Close(Judge):
    """Equal up to rounding. Integers and booleans must be of that kind too."""

    expected: Any
    rtol: float = 1e-6
    atol: float = 1e-8

    def examine(self, value: Any) -> None:
        expected = np.asarray(self.expected)
        if expected.dtype.kind in "iu":
            found = read_integers(value, expected.shape)
        else:
            found = read_array(value, expected.shape, finite=bool(np.isfinite(expected).all()))
        if expected.dtype.kind == "b" and found.dtype.kind != "b":
            raise Malformed("It holds numbers, but must hold `True` and `False`.", NOT_A_MASK)
        self.compare(found, expected)

    def compare(self, found: NDArray[Any], expected: NDArray[Any]) -> None:
        if (found == expected).all():
            return
        differs = ~is_close(found, expected, self.rtol, self.atol)
        if not differs.any():
            return
        at = tuple(int(index) for index in np.argwhere(differs)[0])
        contrast = f"is {show_number(found[at])}, but should be {show_number(expected[at])}"
        if not at:
            raise Wrong(f"The value {contrast}.")
        count = f" ({differs.sum()} of {differs.size} entries differ)" if differs.sum() > 1 else ""
        raise Wrong(f"Entry {list(at)} {contrast}{count}.")

    def describe(self) -> str:
        return show(self.expected)

    def nearest(self, value: Any) -> Any:
        return self.expected


def is_close(found: NDArray[Any], expected: NDArray[Any], rtol: float, atol: float) -> Any:
    """As `np.isclose`, whose care for NaN and infinity costs more than the comparison."""
    gaps = np.abs(found - expected * 1.0)
    if np.isfinite(gaps).all():
        return gaps <= atol + rtol * np.abs(expected)
    return np.isclose(found, expected, rtol, atol, equal_nan=True)


@dataclass(frozen=True)
class RowsUpToSign(Close):
    """Each row is a direction, so its negative is just as right."""

    def compare(self, found: NDArray[Any], expected: NDArray[Any]) -> None:
        super().compare(found, self.nearest(found))

    def nearest(self, value: Any) -> Any:
        expected = np.asarray(self.expected)
        if np.shape(value) != expected.shape:
            return expected
        flipped = np.real(value * expected).sum(axis=-1, keepdims=True) < 0
        return np.where(flipped, -expected, expected)

    def describe(self) -> str:
        return f"{show(self.expected)}, or any row negated"


@dataclass(frozen=True)
class CloseOrHuge(Close):
    """Where only a guard keeps a value finite, the size of the guard does not matter."""

    def compare(self, found: NDArray[Any], expected: NDArray[Any]) -> None:
        super().compare(found, self.nearest(found))

    def nearest(self, value: Any) -> Any:
        expected = np.asarray(self.expected)
        if np.shape(value) != expected.shape:
            return expected
        return np.where((expected > 1e8) & (np.real(value) > 1e3), value, expected)


@dataclass(frozen=True)
class SamePartition(Judge):
    """The same groups under any numbering. Noise, -1, is not a number to swap."""

    expected: Any

    def examine(self, value: Any) -> None:
        expected = np.asarray(self.expected)
        found = read_integers(value, expected.shape)
        for point in np.flatnonzero((found < 0) != (expected < 0))[:1]:
            should = "be noise (-1)" if expected[point] < 0 else "be in a cluster, numbered from 0"
            raise Wrong(f"Point {point} has label {found[point]}, but should {should}.")
        if (found < -1).any():
            raise Wrong(f"It uses the label {found.min()}. Noise is -1.")
        first_found, first_expected = _first_of_group(found), _first_of_group(expected)
        for point in np.flatnonzero(first_found != first_expected)[:1]:
            if first_expected[point] < point:
                pair = f"Points {first_expected[point]} and {point}"
                raise Wrong(f"{pair} belong together, but have different labels.")
            raise Wrong(f"Points {first_found[point]} and {point} share a label, but belong apart.")

    def describe(self) -> str:
        return f"{show(self.expected)}, in any numbering"

    def nearest(self, value: Any) -> Any:
        expected = np.asarray(self.expected)
        found = np.asarray(value)
        comparable = found.shape == expected.shape and found.dtype.kind in "iu"
        return numbered_like(expected, found) if comparable else expected


def numbered_like(labels: NDArray[Any], model: NDArray[Any]) -> NDArray[Any]:
    """The groups of `labels`, numbered to agree with `model`, largest overlaps first."""
    names = {-1: -1}
    overlaps = Counter(zip(labels.tolist(), model.tolist(), strict=True))
    for (own, theirs), _ in overlaps.most_common():
        if own not in names and theirs >= 0 and theirs not in names.values():
            names[own] = theirs
    for own in sorted(set(labels.tolist()) - names.keys()):
        names[own] = min(set(range(len(labels) + 1)) - set(names.values()))
    return np.array([names[own] for own in labels.tolist()])


def _first_of_group(labels: NDArray[Any]) -> NDArray[Any]:
    _, first, group = np.unique(labels, return_index=True, return_inverse=True)
    return first[group]


@dataclass(frozen=True)
class Parts(Judge):
    """A tuple, with a named judge for each member."""

    judges: dict[str, Judge]

    def examine(self, value: Any) -> None:
        members = read_parts(value, list(self.judges))
        for (name, judge), member in zip(self.judges.items(), members, strict=True):
            with in_member(name):
                judge.examine(member)

    def members(self) -> dict[str, Judge | None]:
        return dict(self.judges)

    def describe(self) -> str:
        return "\n".join(f"{name}: {judge.describe()}" for name, judge in self.judges.items())


def parts(**makers: Callable[[Any], Judge]) -> Callable[[Any], Judge]:
    """Make a `Parts` from a result, as in `parts(centroids=Close, labels=SamePartition)`."""
    return lambda result: Parts(
        {name: make(member) for (name, make), member in zip(makers.items(), result, strict=True)}
    )


@dataclass(frozen=True)
class Resembles(Judge):
    """Like a value of any structure. It recognises mistakes that return the wrong sort of thing."""

    expected: Any

    def examine(self, value: Any) -> None:
        if not resembles(value, self.expected):
            raise Wrong("It is not the same.")

    def describe(self) -> str:
        return show(self.expected)


def resembles(value: Any, other: Any) -> bool:
    if isinstance(value, dict) and isinstance(other, dict):
        return value.keys() == other.keys() and all(resembles(value[k], other[k]) for k in value)
    if isinstance(value, list) and isinstance(other, list):
        return len(value) == len(other) and all(map(resembles, value, other))
    try:
        return np.shape(value) == np.shape(other) and np.allclose(value, other, equal_nan=True)
    except (TypeError, ValueError):
        return type(value) is type(other) and value == other
