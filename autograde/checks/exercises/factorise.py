from functools import partial
from typing import Any

import numpy as np

from autograde.arrays import Array
from autograde.checks.building.plans import CheckPlan, Example, ExercisePlan, Mistake, TaskPlan
from autograde.checks.judges.values import Close, parts
from autograde.checks.sample_data.common import whole
from autograde.checks.sample_data.factors import (
    PARTS,
    TWO_DINERS,
    non_negative,
    with_clear_rank,
    with_gaps,
)

ANY_EPSILON = partial(Close, rtol=1e-3, atol=1e-4)
PENCIL, HELD_OUT = "the pencil example", "the gaps hold numbers, which must be ignored"
INFINITE = "the gaps hold `np.inf`, and 0 times that is NaN"
SLOW_START = "the error hardly falls at first"


def nmf_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    X, W, H = non_negative(rng, 4, 3, 2)
    diagonal = 20 + np.eye(2) * rng.integers(55, 66) / 10
    return [
        CheckPlan("One iteration", 2, [
            Example(*PARTS, 1, note=PENCIL),
            Example(*non_negative(rng, 3, 4, 2), 1),
            Example(*non_negative(rng, 2, 3, 1), 1, note="one part"),
        ]),
        CheckPlan("Any number of iterations", 2, [
            Example(X, W, H, 2),
            Example(X, W, H, 0),
            Example(*non_negative(rng, 12, 7, 3), 25),
            Example(diagonal, np.ones((2, 2)), [[1, 1], [1, 1 + 1e-6]], 110, note=SLOW_START),
        ]),
        CheckPlan("Zeros and integers", 2, [
            Example(X * [1, 0, 1], W, H, 2, note="a column of zeros"),
            Example(X * [[1], [1], [0], [1]], W, H, 2, note="a row of zeros"),
            Example(X * [0, 1, 1], W, H * [0, 1, 1], 1, note="zeros in `H` too"),
            Example(X, W * [[1], [0], [1], [1]], H * [1, 1, 0], 6, note="zeros that must stay 0"),
            Example(X.astype(int), W.astype(int), H.astype(int), 2, note="integers"),
        ]),
    ]  # fmt: skip


def tf_idf_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    counts = whole(rng, 4, 3, 8) + 2
    counts[1:, 0] = counts[2, 1] = 0
    return [
        CheckPlan("Small examples", 2, [
            Example([[2.0, 1], [1, 0], [3, 0]], note=PENCIL),
            Example(counts * 1.0),
            Example(whole(rng, 5, 9, 3) * 1.0),
        ]),
        CheckPlan("Edge cases", 2, [
            Example(counts * [[1.0], [0], [1], [1]], note="a text with no words"),
            Example(counts * [1.0, 1, 0] + [0, 1, 0], note="a word that never occurs"),
            Example(counts, note="integers"),
        ]),
    ]  # fmt: skip


def gap_checks(rng: np.random.Generator, *iterations: tuple[int, ...]) -> list[CheckPlan]:
    """For `ridge_rows` and `als`, which differ only in a last argument."""
    once, twice, often = iterations or ((), (), ())

    def factor(k: int, d: int) -> Array:
        return (rng.uniform(0.5, 3, (k, d)) * rng.choice([-1, 1], (k, d))).round(1)

    X, observed = with_gaps(rng, 4, 3, gap=7)
    blank = observed & [[True], [True], [True], [False]]
    unrated = observed & [True, False, True]
    infinite = np.where(observed, X, np.inf)
    slow = Example(X, observed, np.full((1, 3), 1e-9), 2.0, 12, note=SLOW_START)
    return [
        CheckPlan("Small examples", 2, [
            Example(*TWO_DINERS, 1.0, *once, note=PENCIL),
            Example(X, X > 0, factor(2, 3), 0.5, *once, note="no gaps"),
            Example(*with_gaps(rng, 3, 4), factor(2, 4), 2.0, *once),
            Example(X, X > 0, abs(factor(1, 3)), 0.001, *once, note="a small penalty"),
        ]),
        CheckPlan("Whatever is in the gaps", 2, [
            Example(X, observed, factor(2, 3), 0.5, *once, note=HELD_OUT),
            Example(X * [1, 0, -1], observed, factor(1, 3), 3.0, *once, note="0 is observed too"),
            Example(X, blank, factor(2, 3), 2.0, *once, note="a row with nothing observed"),
            Example(X, unrated, factor(2, 3), 2.0, *once, note="a column with nothing observed"),
            Example(infinite, observed, factor(2, 3), 0.5, *once, note=INFINITE),
            Example(X.astype(int), observed, whole(rng, 2, 3) + 1, 2, *once, note="integers"),
        ]),
        CheckPlan("Random data", 2, [
            Example(*with_gaps(rng, 4, 4), factor(2, 4), 0.5, *twice),
            Example(*with_gaps(rng, 15, 8), factor(3, 8), 1.5, *often),
            *([slow] if iterations else []),
        ]),
    ]  # fmt: skip


def complete_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    pencil = np.array([[5, 5], [1, np.nan], [np.nan, 1]])
    X, observed, _ = with_clear_rank(rng, 4, 3, 1, gap=7)
    average = np.array([[1, 2, np.nan], [3, np.nan, 4], [5, 6, 9], [np.nan, 1, 2]])
    extremes = np.array([[3, 1], [6, 8], [1, np.nan], [9, np.nan]])
    two_ways = np.array([[1, 2], [9, 8], [4, 9], [8, 3], [2, np.nan], [np.nan, 7]])
    newcomer = np.vstack([X, X[0]]), np.vstack([observed, [False] * 3])
    return [
        CheckPlan("Small examples", 2, [
            Example(pencil, np.isfinite(pencil), 1, 1.0, 1, note=PENCIL),
            Example(*with_clear_rank(rng, 4, 3, 1), 0.5, 1),
            Example(*with_clear_rank(rng, 5, 4, 2), 0.5, 2),
            Example(two_ways, np.isfinite(two_ways), 2, 0.5, 2, note="the rank is min(n, d)"),
            Example(*with_clear_rank(rng, 7, 2, 2), 0.5, 2),
            Example(extremes, np.isfinite(extremes), 1, 0.1, 3,
                    note="one prediction is below 0, and one is above every observed entry"),
        ]),
        CheckPlan("Whatever is in the gaps", 2, [
            Example(X, observed, 1, 0.5, 2, note=HELD_OUT),
            Example(X - X[observed][0], observed, 1, 0.5, 2, note="0 is observed too"),
            Example(average, np.isfinite(average), 1, 0.5, 2,
                    note="an observed entry equals its column's mean"),
            Example(np.where(observed, X, np.inf), observed, 1, 0.5, 2, note=INFINITE),
            Example(*newcomer, 1, 0.5, 2, note="a row with nothing observed"),
            Example((10 * X).round().astype(int), observed, 1, 2, 2, note="integers"),
        ]),
        CheckPlan("Random data", 2, [
            Example(*with_clear_rank(rng, 4, 7, 2), 1.5, 3),
            Example(*with_clear_rank(rng, 15, 6, 3), 2.0, 6),
        ]),
    ]  # fmt: skip


# fmt: off
NMF_MISTAKES = [
    Mistake("h-first", "This updates H first. Update W, and then H.", body="""
        for _ in range(n_iter):
            H = H * (W.T @ X) / (W.T @ W @ H + 1e-100)
            W = W * (X @ H.T) / (W @ H @ H.T + 1e-100)
        return W, H"""),
    Mistake("old-w", "H is updated with the old W. Use the W that you have just found.", body="""
        for _ in range(n_iter):
            W, H = W * (X @ H.T) / (W @ H @ H.T + 1e-100), H * (W.T @ X) / (W.T @ W @ H + 1e-100)
        return W, H"""),
    Mistake("old-product", "The denominator of H uses W H from before W was updated. Work it out "
            "again with the new W.",
            swap={"        W = W *": "        old = W @ H\n        W = W *",
                  "(W.T @ W) @ H": "W.T @ old"}),
    Mistake("ratio-alone", "W is replaced by the fraction. It should be multiplied by it.",
            swap={"W * (X @ H.T)": "(X @ H.T)"}),
    Mistake("unguarded", "A row or column of zeros leads to 0 / 0. Add a tiny number to both "
            "denominators.", swap={"H.T) + 1e-100": "H.T)", "H + 1e-100": "H"}),
    Mistake("h-unguarded", "A column of zeros leads to 0 / 0 in the update of H. Add a tiny number "
            "to its denominator, inside the brackets.", swap={"H + 1e-100": "H"}),
]
TF_IDF_MISTAKES = [
    Mistake("occurrences", "This counts every occurrence of a word. Count the texts that have it.",
            swap={"(counts > 0)": "counts"}),
    Mistake("unsmoothed", "The fraction lacks its two ones. Add 1 to both n and n_f.",
            swap={"(1 + len(counts)) / (1 + texts_with_word)": "len(counts) / texts_with_word"}),
    Mistake("bare-log", "The weight lacks the 1 that is added to the log.",
            swap={"1 + np.log": "np.log"}),
    Mistake("scaled-first", "The rows are scaled by the length of the counts. Weight them first.",
            swap={"norm(weighted": "norm(counts"}),
    Mistake("empty-uncounted", "Texts with no words are left out of n. It counts every row.",
            swap={"len(counts)": "counts.any(axis=1).sum()"}),
    Mistake("empty-text", "A text with no words has length 0, and 0 / 0 is NaN. Divide it by 1.",
            swap={"np.where(lengths > 0, lengths, 1)": "lengths"}),
]
RIDGE_MISTAKES = [
    Mistake("gaps-as-zeros", "The matrix on the left adds up over every column, which treats a gap "
            "as an observed 0. Use only the row's observed columns of `H`.",
            swap={"observed[:, None, :]": "np.ones_like(observed)[:, None, :]"}),
    Mistake("times-mask", "0 times NaN is NaN, so multiplying by the mask does not hide a gap. "
            "Index with it, or use `np.where`.",
            swap={"np.where(observed, X, 0)": "(observed * X)"}),
    Mistake("ignores-mask", "Numbers in the gaps reach the right-hand side. Go by `observed`, and "
            "not by what is NaN.", swap={"np.where(observed, X, 0)": "np.nan_to_num(X)"}),
    Mistake("everywhere", "The penalty is added to every entry of the matrix. It belongs on the "
            "diagonal alone.", swap={" * np.eye(len(H))": ""}),
    Mistake("squared-penalty", "This is the answer for the square of the penalty. Add `penalty` "
            "itself to the diagonal. Extra rows for `lstsq` get squared, so they need its root.",
            swap={"penalty": "penalty**2"}),
    Mistake("drops-rows", "A row with nothing observed is left out. Keep it: the penalty alone "
            "makes its weights 0.", swap={"[:, :, 0]": "[observed.any(axis=1), :, 0]"}),
]
ALS_MISTAKES = [
    Mistake("h-fixed", "H comes back as it went in. After each W, solve for a new H.",
            body="return ridge_rows(X, observed, H, penalty), H"),
    Mistake("one-iteration", "This runs one iteration, whatever `n_iter` is. Each must start from "
            "the H that the last one found.", swap={"range(n_iter)": "range(1)"}),
    Mistake("extra-w", "W is fitted once more, to the final H. Return the W that H was fitted to.",
            swap={"return W": "return ridge_rows(X, observed, H, penalty)"}),
]
COMPLETE_MISTAKES = [
    Mistake("overwrites", "The observed entries are replaced by predictions too. Keep them.",
            swap={"np.where(observed, X, W @ H + means)": "W @ H + means"}),
    Mistake("no-means", "The predictions are still centred. Add the means back.",
            swap={"H + means": "H"}),
    Mistake("uncentred", "`als` is given `X` itself. Give it the centred table.",
            swap={"als(centred": "als(X"}),
    Mistake("columns-of-vt", "H starts from the columns of Vt. The singular vectors are its rows.",
            swap={", full_matrices=False": "", "Vt[:rank]": "Vt.T[:rank]"}),
    Mistake("means-over-n", "The means count each gap as a 0. Divide each column's total by its "
            "number of observed entries.",
            swap={"X, axis=0, where=observed": "np.where(observed, X, 0), axis=0"}),
    Mistake("gaps-not-zero", "The table that the SVD is given has minus the means in its gaps. "
            "Subtract the means first, and then put 0 in the gaps.",
            swap={"np.where(observed, X - means, 0)": "np.where(observed, X, 0) - means"}),
    Mistake("leak", "The means include the numbers in the gaps. Go by `observed`, and not by what "
            "is NaN.", swap={"np.mean(X, axis=0, where=observed)": "np.nanmean(X, axis=0)"}),
]

ALS = "Alternating least squares"
PLAN = ExercisePlan(
    title="Matrix factorisation",
    level="further",
    minutes=60,
    chapter=14,
    step=1,
    tasks=[
        TaskPlan("nmf", "Multiplicative updates", nmf_checks, NMF_MISTAKES,
                 parts(W=ANY_EPSILON, H=ANY_EPSILON)),
        TaskPlan("tf_idf", "Weighting words with TF-IDF", tf_idf_checks, TF_IDF_MISTAKES),
        TaskPlan("ridge_rows", ALS, lambda rng, _: gap_checks(rng), RIDGE_MISTAKES),
        TaskPlan("als", ALS, lambda rng, _: gap_checks(rng, (1,), (2,), (5,)), ALS_MISTAKES,
                 parts(W=Close, H=Close), uses=("ridge_rows",)),
        TaskPlan("complete", "Means first, then factors", complete_checks, COMPLETE_MISTAKES,
                 uses=("als",)),
    ],
)
# fmt: on
