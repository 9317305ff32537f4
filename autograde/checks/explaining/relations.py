"""How a wrong result is related to the right one. A relation must hold for every wrong result."""

from collections.abc import Callable, Iterator, Sequence
from itertools import permutations
from math import log, pi, sqrt
from typing import Any

import numpy as np

from autograde.arrays import Array
from autograde.checks.explaining.comparing import Pair
from autograde.checks.model import Explanation

# Fewer different right values than this could follow a rule by luck.
ENOUGH = 3

# fmt: off
CHANGES: dict[str, tuple[Callable[[Array], Any], str]] = {
    "negated": (np.negative,
        "has the wrong sign throughout. Check the order of each subtraction."),
    "complement": (lambda right: 1 - right,
        "is 1 minus the right value: the opposite of what is asked."),
    "squared": (np.square,
        "is the square of the right value. A square root is missing, or a square is extra."),
    "rooted": (np.sqrt,
        "is the square root of the right value. `np.linalg.norm` and `np.std` each take a root."),
    "logged": (np.log,
        "is the log of the right value. An `np.exp` is missing."),
    "not-logged": (np.exp,
        "is the exponential of the right value. Return the log."),
    "reciprocal": (np.reciprocal,
        "is 1 over the right value. A fraction is upside down."),
    "unsigned": (np.abs,
        "has lost its minus signs. Take no absolute value."),
    "truncated": (np.trunc,
        "has lost its fractions. Look for `//`, `int`, or an array made to hold integers."),
    "transposed": (np.transpose,
        "is transposed. Check what the rows stand for, and what the columns do."),
    "reversed": (lambda right: right[::-1] if right.ndim else None,
        "is right, but in reverse order."),
    "flattened": (np.ravel,
        "has the right numbers in one flat row. Keep the axes that the docstring lists."),
    "total": (np.sum,
        "is the total of the right entries. Return the entries themselves."),
    "mean": (np.mean,
        "is the mean of the right entries. Return the entries themselves."),
    "last-only": (lambda right: right[-1] if right.ndim else None,
        "is only the last of the right entries. Keep every one."),
    "first-only": (lambda right: right[0] if right.ndim else None,
        "is only the first of the right entries. Is the `return` inside a loop?"),
    "lacks-last": (lambda right: right[:-1] if right.ndim else None,
        "lacks its last entry. A loop or a slice stops one short, or stops before it records."),
    "lacks-first": (lambda right: right[1:] if right.ndim else None,
        "lacks its first entry. Counting starts at 0, and the start counts too."),
    "cumulative": (lambda right: np.cumsum(right, axis=0) if right.ndim else None,
        "holds running totals of the right entries. Is a sum not reset, or a `cumsum` extra?"),
    "shares": (lambda right: right / right.sum(),
        "is the right value divided by its own total. Do not normalise it."),
    "distinct": (np.unique,
        "has lost its repeated values. `np.unique` and `set` drop them, where `np.sort` does not."),
}
FACTORS = {
    "2": 2, "4": 4, "100": 100, "√2": sqrt(2), "2π": 2 * pi, "√(2π)": sqrt(2 * pi),
    "ln 2, as between logs to base 2 and natural logs": log(2),
    "ln 10, as between logs to base 10 and natural logs": log(10),
}
# fmt: on


def relation(subject: str, pairs: Sequence[Pair]) -> Explanation | None:
    """`subject` begins the sentence, as in "The result"."""
    # Results of another form than the first have another fault.
    pairs = [pair for pair in pairs if pair.aligned == pairs[0].aligned and pair.got.size]
    if pairs and pairs[0].aligned:
        finite = [pair for pair in pairs if np.isfinite(pair.got).all()]
        pairs = finite if finite and finite[0] is pairs[0] else []
    wrong = [p.right[~p.agrees(p.right)] if p.aligned else p.right.ravel() for p in pairs]
    values = {value for entries in wrong for value in np.abs(entries * 1.0).round(9).tolist()}
    mask = all(pair.right.dtype.kind == "b" for pair in pairs)
    enough = len(values) >= ENOUGH - mask and sum(map(len, wrong)) >= ENOUGH
    for key, text, witness in _relations(pairs) if enough else _told_by_one(pairs):
        return Explanation(key, f"{subject} {text}", witness)
    return None


def _relations(pairs: Sequence[Pair]) -> Iterator[Explanation]:
    blank = all(pair.blank for pair in pairs)  # as small values are, once truncated
    for key, (change, text) in CHANGES.items():
        if not (blank and key == "truncated") and all(
            pair.is_like(change(pair.right * 1.0)) for pair in pairs
        ):
            yield Explanation(key, text)
    for name, value in pairs[0].given.items():
        if isinstance(value, np.ndarray) and all(p.is_like(p.given.get(name)) for p in pairs):
            yield Explanation(
                f"is-{name}",
                f"is just `{name}`, as it came in. Is the new value computed, kept and returned?",
            )
    if not pairs[0].aligned:
        yield from _reshaped(pairs)
        yield from _shape_in_words(pairs)
    elif blank and pairs[0].right.dtype.kind == "f":
        if len(pairs) > 1:
            yield Explanation(
                "zeros",
                "is 0 throughout. Is each value stored and returned? Does a subtraction cancel it, "
                "or a clip, or an array made to hold integers?",
            )
    else:
        if len(pairs) > 1 and all(
            p.got.ndim and len(p.got) > 1 and (p.got == p.got[0]).all() for p in pairs
        ):
            yield Explanation(
                "constant",
                "is the same from its first entry to its last. Look for a norm, sum or mean with "
                "no `axis`, or one value or list that every item shares.",
            )
        yield from _offset(pairs)
        if pairs[0].right.dtype.kind == "f":
            yield from _factor(pairs)
            yield from _imprecise(pairs)
        yield from _reordered(pairs)


def _reshaped(pairs: Sequence[Pair]) -> Iterator[Explanation]:
    if all(np.allclose(p.got.sum(), p.right) and not p.right.ndim for p in pairs):
        yield Explanation("unsummed", "holds terms that add up to the right value. Add them up.")
    if all(np.allclose(p.got.mean(), p.right) and not p.right.ndim for p in pairs):
        yield Explanation("unaveraged", "holds terms whose mean is the right value. Average them.")
    if not all(p.got.ndim and p.got.shape[1:] == p.right.shape[1:] and p.right.ndim for p in pairs):
        return
    if all(len(p.got) == len(p.right) + 1 and np.allclose(p.got[1:], p.right) for p in pairs):
        yield Explanation(
            "extra-first", "has one entry too many, at the start. Leave out any starting value."
        )
    if all(p.is_like(p.right[: len(p.got)]) for p in pairs):
        yield Explanation(
            "stops-early",
            "is right as far as it goes, but ends too soon. Check what ends the loop, and that no "
            "`return` is inside it.",
        )
    if all(
        len(p.got) > len(p.right) and np.allclose(p.got[: len(p.right)], p.right) for p in pairs
    ):
        yield Explanation(
            "runs-on",
            "starts with the right entries, but has more after them. Is a slice missing that "
            "should cut it to length, or does a loop end too late?",
        )


def _shape_in_words(pairs: Sequence[Pair]) -> Iterator[Explanation]:
    sizes = list(_amounts(pairs, {}, lambda sizes: iter(sizes.items())))

    def spelt(shapes: list[tuple[int, ...]]) -> str | None:
        if len(set(map(len, shapes))) > 1:
            return None
        axes = [
            [name for name, n in sizes if (n == lengths).all()] for lengths in np.transpose(shapes)
        ]
        return f"({', '.join(names[0] for names in axes)})" if axes and all(axes) else None

    found, wanted = spelt([p.got.shape for p in pairs]), spelt([p.right.shape for p in pairs])
    if found and wanted:
        text = (
            f"has the shape {found}, where it needs {wanted}. Check which axis each step runs "
            "along or removes, and which array you return."
        )
        yield Explanation("shape", text)


def _factor(pairs: Sequence[Pair]) -> Iterator[Explanation]:
    factors = [float((p.got * p.right).sum() / np.square(p.right).sum()) for p in pairs]
    if not all(f and p.is_like(f * p.right) for p, f in zip(pairs, factors, strict=True)):
        return
    for name, values in _amounts(pairs, FACTORS, _multiples):
        for word, fitted in (("multiplied", values), ("divided", 1 / values)):
            if all(p.is_like(f * p.right) for p, f in zip(pairs, fitted, strict=True)):
                text = f"is the right value {word} by {name}. Look for that factor."
                yield Explanation(f"{word}:{name.partition(',')[0]}", text)
    if _beyond_luck(pairs, factors):
        text = (
            "is right apart from one factor, common to all of it. Check what you multiply or "
            "divide by."
        )
        yield Explanation("factor", text, f"Here it is {factors[0]:.6g} times the right value.")


def _offset(pairs: Sequence[Pair]) -> Iterator[Explanation]:
    offsets = [float((p.got - p.right).mean()) for p in pairs]
    if not all(p.is_like(p.right + by) for p, by in zip(pairs, offsets, strict=True)):
        return
    for name, values in _amounts(pairs, {"1": 1}, _terms):
        for word, fitted in (("high", values), ("low", -values)):
            if all(p.is_like(p.right + by) for p, by in zip(pairs, fitted, strict=True)):
                advice = (
                    "Check where the counting starts." if name == "1" else "Look for that term."
                )
                yield Explanation(f"too-{word}:{name}", f"is too {word} by {name}. {advice}")
    if _beyond_luck(pairs, offsets):
        text = "is right apart from one amount, added to all of it. A term is missing or extra."
        yield Explanation("offset", text, f"Here the amount is {offsets[0]:.6g}.")


def _beyond_luck(pairs: Sequence[Pair], fitted: Sequence[float]) -> bool:
    """One number is always some multiple of another, so the fit must hold for several."""
    constant = len(pairs) >= ENOUGH and np.allclose(fitted, fitted[0], rtol=1e-4, atol=0)
    return constant or any(len(np.unique(np.abs(p.right * 1.0).round(9))) >= ENOUGH for p in pairs)


def _amounts(
    pairs: Sequence[Pair],
    constants: dict[str, float],
    built_from: Callable[[dict[str, Array]], Iterator[tuple[str, Array]]],
) -> Iterator[tuple[str, Array]]:
    """Amounts that a learner would recognise, each with its value in every pair."""
    for name, constant in constants.items():
        yield name, np.full(len(pairs), float(constant))
    each = [_sizes(pair.given) for pair in pairs]
    shared = [name for name in each[0] if all(name in sizes for sizes in each)]
    sizes = {name: np.array([sizes[name] for sizes in each], dtype=float) for name in shared}
    # A size that never changes cannot be told from a constant.
    for name, values in built_from({n: v for n, v in sizes.items() if len(set(v)) > 1}):
        yield f"`{name}`", values


def _sizes(given: dict[str, Any]) -> dict[str, float]:
    sizes: dict[str, float] = {}
    for name, value in given.items():
        if isinstance(value, np.ndarray):
            sizes[f"len({name})"] = len(value)
            if value.ndim > 1:
                sizes[f"{name}.shape[1]"] = value.shape[1]
            if name == "labels":
                sizes["len(set(labels))"] = len(np.unique(value))
        elif type(value) in (int, float):
            sizes[name] = value
    return sizes


def _multiples(sizes: dict[str, Array]) -> Iterator[tuple[str, Array]]:
    for name, n in sizes.items():
        yield from [(name, n), (f"{name} - 1", n - 1), (f"2 * {name}", 2 * n)]
        yield from [(f"{name} ** 2", n**2), (f"sqrt({name})", np.sqrt(n))]
        yield f"{name} / ({name} - 1)", n / (n - 1)
        yield f"sqrt({name} / ({name} - 1))", np.sqrt(n / (n - 1))
    for top, bottom in permutations(sizes, 2):
        yield f"{top} / {bottom}", sizes[top] / sizes[bottom]


def _terms(sizes: dict[str, Array]) -> Iterator[tuple[str, Array]]:
    for name, n in sizes.items():
        yield from [(name, n), (f"log({name})", np.log(n))]
        yield f"{name} * log(2π) / 2", n * log(2 * pi) / 2


def _told_by_one(pairs: Sequence[Pair]) -> Iterator[Explanation]:
    """Relations so close that even one value is unlikely to follow them by luck."""
    are_fractions = all(pair.aligned and pair.right.dtype.kind == "f" for pair in pairs)
    if are_fractions and any(pair.got.any() for pair in pairs):
        yield from _rounded(pairs, fewest_digits=3)
    yield from _nearly(pairs, 1e-4)


def _rounded(pairs: Sequence[Pair], fewest_digits: int = 0) -> Iterator[Explanation]:
    for digits in range(fewest_digits, 7):
        if all(np.allclose(p.got, p.right.round(digits), rtol=1e-12, atol=1e-12) for p in pairs):
            yield Explanation("rounded", "has been rounded. Return every digit.")


def _imprecise(pairs: Sequence[Pair]) -> Iterator[Explanation]:
    yield from _rounded(pairs)
    for key, limit, bound, words in (
        ("floor", np.maximum, np.min, "small entries are raised to a floor"),
        ("cap", np.minimum, np.max, "large entries are held down to a cap"),
    ):
        bounds = [float(bound(p.got)) for p in pairs]
        fits = all(p.is_like(limit(p.right, bounds[0])) for p in pairs)
        kept = {value for p in pairs for value in p.right[p.agrees(p.right)].tolist()}
        if fits and len(kept) >= ENOUGH and len(pairs) > 1:
            text = f"is right except that {words}. Look for a clip, a bound or a starting value."
            yield Explanation(key, text, f"The {key} is {bounds[0]:.6g}.")
    yield from _nearly(pairs, 1e-2)


def _nearly(pairs: Sequence[Pair], most: float) -> Iterator[Explanation]:
    if not pairs or not all(p.aligned and p.right.dtype.kind == "f" for p in pairs):
        return
    sizes = [np.abs(p.right) + np.abs(p.right).max() / 1000 for p in pairs]
    errors = [(np.abs(p.got - p.right) / size).max() for p, size in zip(pairs, sizes, strict=True)]
    # Far from the origin, an error can be gross and yet a tiny part of the value.
    spreads = [np.abs(p.got - p.right).max() / (np.ptp(p.right) or np.inf) for p in pairs]
    close = np.maximum(errors, spreads) < most
    # An extreme case can blow a small error up.
    if close[0] and close.mean() >= 0.7:
        text = (
            "is very close, but further off than rounding explains. Look for a small added "
            "constant (an epsilon), a constant typed to a few digits, single precision, or a "
            "search that stops too soon."
        )
        yield Explanation("nearly", text, f"The error is about {errors[0]:.0e} of the value.")


def _reordered(pairs: Sequence[Pair]) -> Iterator[Explanation]:
    if not all(pair.right.ndim for pair in pairs) or max(len(p.right) for p in pairs) < ENOUGH:
        return
    labels = all(p.right.dtype.kind == "i" and p.right.ndim == 1 for p in pairs)
    grouped = labels and any(len(set(p.right.tolist())) < len(p.right) - 1 for p in pairs)
    if grouped and all(map(_same_groups, pairs)):
        yield Explanation(
            "renumbered",
            "has the right groups under other numbers. The docstring says how they are numbered.",
        )
    if pairs[0].right.dtype.kind == "b":
        return
    if all(np.allclose(_in_order(p.got), _in_order(p.right)) for p in pairs):
        yield Explanation(
            "reordered",
            "has the right entries in the wrong order. The docstring says which comes first. Are "
            "they sorted, or gathered group by group, instead of each being stored at its own "
            "index?",
        )
    tables = all(pair.right.ndim == 2 for pair in pairs)
    if tables and all(np.allclose(_in_order(p.got.T), _in_order(p.right.T)) for p in pairs):
        yield Explanation("columns-reordered", "has the right columns in the wrong order.")
    if tables and all(np.allclose(np.sort(p.got, None), np.sort(p.right, None)) for p in pairs):
        yield Explanation(
            "scrambled",
            "has the right numbers in the wrong places. Check the order of the indices, and "
            "remember that `reshape` does not transpose.",
        )


def _same_groups(pair: Pair) -> bool:
    got, right = pair.got.ravel().tolist(), pair.right.ravel().tolist()
    return len(set(zip(got, right, strict=True))) == len(set(got)) == len(set(right))


def _in_order(array: Array) -> Array:
    rows = array.reshape(len(array), -1)
    return rows[np.lexsort(rows.round(6).T)]
