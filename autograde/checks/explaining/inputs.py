"""Finds the kind of input that a function fails on, when it is right on the others."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from autograde.checks.faults import Trial, find_fault
from autograde.checks.model import Call, Case, Explanation, Task
from autograde.checks.results import Outcome

FAR = 1e5
TINY = 1e-3


class Kind(NamedTuple):
    key: str
    text: str
    # Whether cases are built to test it. Other kinds come about by accident, so they must fail
    # every time before they are blamed.
    deliberate: bool = True


TIES = Kind(
    "ties",
    "It fails only where there is an exact tie. Check `<` against `<=`, and the docstring's rule "
    "for ties.",
)
EIGENVALUES = Kind("eigenvalues", "It fails only where an eigenvalue repeats.")
UNDERFLOW = Kind(
    "underflow",
    "It fails only where an exponential or a product is too small or too large for a float. Stay "
    "in logs, and neither clip nor add a tiny constant: it would swamp the true value.",
)
FAR_AWAY = Kind(
    "far",
    "It is right near the origin, and wrong far from it. Rounding swamps the small differences "
    "there if you expand a square, as in the mean square minus the squared mean, or use single "
    "precision or a relative tolerance. Subtract first, in every column, and then square.",
)
TINY_SCALE = Kind(
    "tiny",
    "It is right at ordinary scales, and wrong at tiny ones. An added constant, a fixed threshold "
    "or a rounding is swamping the data.",
)
DUPLICATES = Kind(
    "duplicates",
    "It fails only when two points coincide. A distance of 0 need not be from a point to itself.",
)
ODD_LABELS = Kind(
    "labels",
    "It fails only when the labels do not use each of 0 to k - 1. A cluster may be empty or have "
    "any number. Does the code take every label to be a valid index, or every index to have "
    "points?",
)
LONE_POINT = Kind("lone-point", "It fails only when a cluster has a single point.", False)
ONE_ROW = Kind("one-row", "It fails only when an array has a single row.", False)
ONE_FEATURE = Kind("one-feature", "It fails only when there is a single feature.", False)
MANY_FEATURES = Kind(
    "many-features",
    "It fails only with more than two features. Use every column, however many there are.",
    False,
)
NOT_TWO_FEATURES = Kind(
    "not-two-features",
    "It is right only with exactly two features. Use every column, however many there are.",
    False,
)
NOT_ONE_FEATURE = Kind(
    "several-features",
    "It is right with one column, and wrong with more. Check that all are used, and how they are "
    "combined.",
    False,
)
NOT_SQUARE = Kind(
    "not-square",
    "It is right only when there are as many rows as columns. One is being taken for the other.",
    False,
)
CONSTANT_COLUMN = Kind("constant-column", "It fails only when a column is constant.", False)
ZERO_ROW = Kind(
    "zero-row",
    "It fails only when a point is at the origin. Is a row of zeros taken for something else?",
    False,
)
LARGE = Kind(
    "large",
    "It fails only on the largest inputs. Look for a factorial or product that overflows, or a "
    "fixed limit.",
    False,
)
HUGE_SCALE = Kind(
    "huge",
    "It fails only when the values are huge. Look for a fixed bound, or a large number in place of "
    "`np.inf`.",
    False,
)
MANY_CLUSTERS = Kind(
    "many-clusters",
    "It is right with two clusters, and wrong with more. Check how the clusters' values are "
    "combined.",
    False,
)
UNEQUAL_SIZES = Kind(
    "unequal-sizes",
    "It is right when the clusters are all of one size, and wrong otherwise. Check where a cluster "
    "should count once, and where once for each of its points.",
    False,
)
DECLARED = {kind.key: kind for kind in (TIES, EIGENVALUES, UNDERFLOW)}

ACCIDENTAL = {
    f"only:{kind.key}"
    for kind in (ONE_ROW, ONE_FEATURE, MANY_FEATURES, NOT_ONE_FEATURE, LARGE, ZERO_ROW)
}

INTEGERS = Explanation(
    "only:integers",
    "It is right on floats, and wrong on the same numbers as integers. An array made from an "
    "integer array cannot hold fractions or infinity, so convert with `.astype(float)`.",
)
SPECIAL = "It is right on ordinary inputs, and fails only in a special case."


def kind_that_fails(trials: Sequence[Trial]) -> Explanation | None:
    """A kind that every failing call has, and that tells them best from the passing ones."""
    failed = [_kinds(trial.case) for trial in trials if trial.fault]
    passed = [_kinds(trial.case) for trial in trials if not trial.fault]
    shares = {}
    for kind in failed[0]:
        exceptions = sum(kind in kinds for kinds in passed)
        share = len(failed) / (len(failed) + exceptions)
        if (
            all(kind in kinds for kinds in failed)
            and len(passed) - exceptions >= 2
            and share >= (1 / 3 if kind.deliberate else 1)
        ):
            shares[kind] = share
    deliberate = [kind for kind in shares if kind.deliberate]
    if not deliberate and len(shares) != 1:
        return None
    best = max(deliberate or shares, key=lambda kind: shares[kind])
    # Either of two kinds that fit equally well may be to blame, unless the case declares one.
    if best not in DECLARED.values() and sum(shares[k] == shares[best] for k in deliberate) > 1:
        return None
    return Explanation(f"only:{best.key}", best.text)


def fails_on_integers(
    task: Task, shown: Trial, invoke: Callable[[Call], Outcome]
) -> Explanation | None:
    """Settled by experiment: the same call passes once its integer data is made of floats."""
    calls = [case.call for check in task.checks for case in check.cases]
    data = {name for call in calls for name, a in _arrays(call).items() if a.dtype.kind == "f"}
    call = shown.case.call
    floats = {n: a * 1.0 for n, a in _arrays(call).items() if n in data and a.dtype.kind == "i"}
    if not floats:
        return None
    outcome = invoke(changed(call, floats))
    return None if find_fault(shown.case, outcome) else INTEGERS


def special_case(shown: Trial, trials: Sequence[Trial]) -> Explanation | None:
    """The case's own note, when only cases with notes fail, few of them, and none of the first."""
    failed = [trial for trial in trials if trial.fault]
    few = len(failed) <= len(trials) / 3 and not any(trial.fault for trial in trials[:3])
    if few and all(trial.case.note and trial.case.exact for trial in failed):
        return Explanation("only:special", SPECIAL, f"The case here: {shown.case.note}.")
    return None


def changed(call: Call, values: dict[str, Any]) -> Call:
    return replace(
        call,
        arguments={name: values.get(name, old) for name, old in call.arguments.items()},
        keywords={name: values.get(name, old) for name, old in call.keywords.items()},
    )


def _arrays(call: Call) -> dict[str, NDArray[Any]]:
    given = call.given
    return {name: value for name, value in given.items() if isinstance(value, np.ndarray)}


def _kinds(case: Case) -> list[Kind]:
    arrays = _arrays(case.call)
    kinds = list(_kinds_of_data(next(iter(arrays.values())))) if arrays else []
    # The scale of a declared kind, and the form of data built for a tally, are means to other ends.
    if case.kind:
        kinds = [DECLARED[case.kind], *(k for k in kinds if k not in (TINY_SCALE, HUGE_SCALE))]
    if not case.exact:
        kinds = [kind for kind in kinds if kind is FAR_AWAY]
    if case.exact and any(len(array) == 1 for array in arrays.values()):
        kinds.append(ONE_ROW)
    for labels in (arrays[name] for name in ("labels", "a", "b") if name in arrays):
        names, sizes = np.unique(labels, return_counts=True)
        k = len(arrays.get("centroids", names))
        kinds += [ODD_LABELS] * (names.tolist() != list(range(k))) + [LONE_POINT] * (1 in sizes)
        kinds += [MANY_CLUSTERS] * (k > 2) + [UNEQUAL_SIZES] * (len(set(sizes.tolist())) > 1)
    return kinds + list(_settings(case.call))


def _kinds_of_data(data: NDArray[Any]) -> Iterator[Kind]:
    """`data` is the first array among the arguments, which holds the points if any does."""
    # NaN marks a gap and infinity a missing edge, so neither says anything of the scale.
    known = np.where(np.isfinite(data), data, np.nan).reshape(len(data), -1)
    lengths = np.fmax.reduce(np.abs(known), axis=1)
    if (lengths > FAR).any():
        spreads = np.fmax.reduce(known) - np.fmin.reduce(known)
        yield HUGE_SCALE if (spreads >= FAR).any() else FAR_AWAY
    if ((lengths > 0) & (lengths < TINY)).any():
        yield TINY_SCALE
    if len(data) >= 150:
        yield LARGE
    if data.ndim != 2:
        return
    n, d = data.shape
    whole = [tuple(row) for row in data[~np.isnan(data).any(axis=1)].tolist()]
    if len(set(whole)) < len(whole):
        yield DUPLICATES
    if n != d:
        yield NOT_SQUARE
    if not data.any(axis=1).all():
        yield ZERO_ROW
    if n > 1 and (data == data[0]).all(axis=0).any():
        yield CONSTANT_COLUMN
    yield from [ONE_FEATURE] if d == 1 else [NOT_ONE_FEATURE]
    yield from [MANY_FEATURES] * (d > 2) + [NOT_TWO_FEATURES] * (d != 2)


def _settings(call: Call) -> Iterator[Kind]:
    for name, value in call.given.items():
        if isinstance(value, str | bool):
            text = f"It fails only when `{name}` is `{value!r}`. Look at the code for that case."
            yield Kind(f"{name}={value}", text, False)
        elif name in call.keywords:
            text = (
                f"It is right with the default `{name}`, and wrong with another. Check how "
                f"`{name}` is used."
            )
            yield Kind(name, text, False)
