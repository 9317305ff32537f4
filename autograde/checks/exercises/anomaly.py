from functools import partial
from typing import Any

import numpy as np

from autograde.checks.building.plans import (
    CheckPlan,
    Example,
    ExercisePlan,
    Mistake,
    TaskPlan,
    generators,
)
from autograde.checks.judges.isolation import IsolationTree
from autograde.checks.judges.kmeans import EverySeed
from autograde.checks.judges.randomness import FollowsRng
from autograde.checks.judges.values import Close, CloseOrHuge
from autograde.checks.sample_data import isolation as cases
from autograde.checks.sample_data.common import cloud, on_line, whole

Rng = np.random.Generator

PENCIL = on_line(0, 1, 3, 10)
PENCIL_TREE = (0, 6.0, (0, 2.0, 2, 1), 1)
RULER = np.array([[0], [1], [4], [10], [12], [17]])  # no two pairs are equally far apart
# Forgives a guard of 1e-8 beside the tiny variance, and squares expanded about a distant mean.
ROUGHLY = partial(Close, atol=0.05)
TINY = "a tiny scale"


def kde_checks(rng: Rng, solution: Any) -> list[CheckPlan]:
    X = cloud(rng, 5, 2).round(1)
    return [
        CheckPlan("Small examples", 2, [
            Example([[2.0]], PENCIL, 1.0, note="the pencil example"),
            Example(on_line(2, 5), PENCIL, 3.0),
            Example(whole(rng, 2, 1), whole(rng, 1, 1), 4, note="one kernel, and integers"),
            Example([[5e-4]], PENCIL / 2000, 5e-4, note=TINY, judge=ROUGHLY),
        ]),
        CheckPlan("Several features", 2, [
            Example(X[:2], X[1:], 3.0, note="a new point may equal an old one"),
            Example(cloud(rng, 4, 4), cloud(rng, 4, 4), 2.5),
            Example(cloud(rng, 12, 3), cloud(rng, 30, 3), 1.7),
        ]),
        CheckPlan("Far from every kernel", 1, [
            Example(on_line(2, round(rng.uniform(40, 90), 1)), PENCIL, 0.5, kind="underflow"),
        ]),
    ]  # fmt: skip


def leave_one_out_checks(rng: Rng, solution: Any) -> list[CheckPlan]:
    X = cloud(rng, 4, 2).round(1)
    return [
        CheckPlan("Small examples", 2, [
            Example(PENCIL, 1.0, note="the pencil example"),
            Example(rng.permutation(RULER)[:2], 4, note="two points, and integers"),
            Example(X, 3.0),
            Example(PENCIL[:3] / 4000, 5e-4, note=TINY, judge=ROUGHLY),
            Example(cloud(rng, 25, 4), 1.7),
        ]),
        CheckPlan("Copies and lonely points", 2, [
            Example(np.vstack([X, X[:1]]), 3.0, note="the last row is a copy of the first"),
            Example(on_line(0, 1, round(rng.uniform(40, 90), 1)), 0.5, kind="underflow"),
            Example(on_line(0, 1, 1e6), 0.5, kind="underflow", judge=ROUGHLY,
                    note="the last point is so far that a large number will not do for infinity"),
        ]),
    ]  # fmt: skip


def lof_checks(rng: Rng, solution: Any) -> list[CheckPlan]:
    X, ruler = cloud(rng, 7, 2), rng.permutation(RULER) * rng.integers(1, 5)
    return [
        CheckPlan("Small examples", 3, [
            Example(PENCIL, 2, note="the pencil example"),
            Example(PENCIL, 1, note="one neighbour"),
            Example(ruler, 3, note="integers"),
            Example(ruler, 5, note="every other point is a neighbour"),
        ]),
        CheckPlan("Random data", 2, [Example(X, 3), Example(cloud(rng, 30, 4), 6)]),
        # Only copies tie here, so it makes no difference which of them is taken.
        CheckPlan("Copies", 2, [
            Example(RULER[[0, 1, 1, 2, 3, 3]], 2, note="two copies tie for a last place"),
            Example(RULER[[0, 1, 2, 2, 3]], 2, note="two copies tie, after a nearer neighbour"),
            Example(np.vstack([ruler, ruler[:3]]), 4, note="three points are there twice"),
            Example(RULER[[0, 0, 0, 2, 3]], 2, note="the first point has k copies"),
        ]),
    ]  # fmt: skip


def tree_checks(rng: Rng, solution: Any) -> list[CheckPlan]:
    X = cloud(rng, 6, 2)
    flat = np.column_stack([np.full((6, 7), 2), rng.permutation(RULER)])
    # Rounding spoils the means of their squares and roots too, so no such edit passes for a repair.
    tenths = np.array([[2.7, 6.6, 11.3, x] for x in (0, 1, 3)])
    skewed = np.column_stack([rng.permutation(3.0 ** np.arange(4)) * size for size in (1, 20, 5)])
    return [
        CheckPlan("A valid tree", 3, [
            cases.any_tree(rng, PENCIL, 2, "the pencil example"),
            cases.any_tree(rng, X[:3].round(1), 1),
            cases.any_tree(rng, X, 0, "no cut is allowed"),
            cases.any_tree(rng, X[:1], 3, "one point"),
            cases.any_tree(rng, RULER, 6, "integers"),
            cases.any_tree(rng, X, 6),
        ]),
        CheckPlan("Constant features and copies", 2, [
            cases.any_tree(rng, np.tile(X[0].round(), (3, 1)), 2, "the rows are all equal"),
            cases.any_tree(rng, flat, 5, "only the last feature varies"),
            cases.any_tree(rng, on_line(0.1, 0.1, 0.1), 1, "equal rows, whose mean is rounded"),
            Example(tenths, 1, generators(rng, 10), judge=EverySeed(IsolationTree(tenths, 1)),
                    note="constant features, whose means are rounded"),
            cases.any_tree(rng, np.eye(3)[[0, 1, 2, 2]], 4, "features turn constant lower down"),
            cases.any_tree(rng, PENCIL * 2e-10, 2, "the rows are very close, but not equal"),
        ]),
        CheckPlan("Follows the generator", 1, [
            Example(X, 5, generators(rng, 3, repeat_first=True),
                    judge=FollowsRng(IsolationTree(X, 5))),
        ]),
        CheckPlan("Uniform cuts", 2, [cases.many_trees(rng, skewed, 200)]),
    ]  # fmt: skip


def average_checks(rng: Rng, solution: Any) -> list[CheckPlan]:
    # Small enough for a recursive answer to stay within Python's limit.
    sizes = [4, 1, 2, 3, rng.integers(5, 250), 256, rng.integers(300, 400)]
    return [CheckPlan("Small and large sizes", 2, [Example(size) for size in sizes])]


def path_checks(rng: Rng, solution: Any) -> list[CheckPlan]:
    X, new = cloud(rng, 30, 3), round(rng.uniform(-9, 0), 2)
    return [
        CheckPlan("Small examples", 2, [
            Example(PENCIL, PENCIL_TREE, note="the pencil example"),
            Example(on_line(new, 2.5), PENCIL_TREE, note="new points"),
            Example(whole(rng, 3, 2), (1, 4.5, 3, 5), note="integers"),
            Example(PENCIL, 3, note="the tree is a single leaf"),
        ]),
        CheckPlan("On a threshold", 1, [
            Example(on_line(2, 6, new), PENCIL_TREE, kind="ties"),
            Example(on_line(5.99999, 6.00001), PENCIL_TREE, note="near a threshold, but not on it"),
        ]),
        CheckPlan("Random trees", 2, [
            Example(X[:n], cases.written_out(solution.grow_tree(X[5:], depth, rng)))
            for n, depth in ((5, 2), (30, 4))
        ]),
    ]  # fmt: skip


def forest_checks(rng: Rng, solution: Any) -> list[CheckPlan]:
    piles = on_line(0, 0, 0, 0, int(rng.integers(1, 9)))
    return [
        CheckPlan("Small examples", 3, [
            cases.on_a_line(rng, PENCIL, 150, "the pencil example"),
            Example(piles, generators(rng), 3, note="any cut isolates the last point"),
            Example(piles[2:].astype(int), generators(rng), 1, note="integers, and one tree"),
            Example(RULER, generators(rng), 4, 2, note="one cut separates a sample of two"),
        ]),
        CheckPlan("Depth, sample and number of trees", 3, [
            cases.one_hot(rng, *sizes)
            for sizes in ((3, 9, 7), (8, 8, 4), (10, 16, 3), (9, 6, 5), (8, 256, 2), (257, 300, 1))
        ]),
        CheckPlan("Every tree is drawn afresh", 2, [
            cases.in_threes(rng, on_line(0, 1, 4), [1 / 4, 0, 3 / 4], 100),
            cases.in_threes(rng, np.eye(5), [1 / 5] * 5, 120),
            cases.two_piles(rng, 30, 40),
        ]),
        CheckPlan("Follows the generator", 1, [cases.repeatable(rng, cloud(rng, 24, 2))]),
    ]  # fmt: skip


VARIANCE = "`bandwidth` is used as the kernel's variance. It is the standard deviation: square it."
AS_VARIANCE = {"(2 * bandwidth**2)": "(2 * bandwidth)", "np.pi * bandwidth**2": "np.pi * bandwidth"}

KDE_MISTAKES = [
    Mistake("variance", VARIANCE, swap=AS_VARIANCE),
    Mistake(
        "one-feature",
        "The divisor is that of one feature. With d of them, 2πh² is raised to the power d/2.",
        swap={"d / 2": "1 / 2"},
    ),
    Mistake("sum", "The kernels are added, but not divided by n.", swap={" - np.log(n)": ""}),
    Mistake(
        "bare-exponentials",
        "The exponentials are averaged, but not divided by (2πh²) to the power d/2.",
        swap={" - log_volume": ""},
    ),
    Mistake(
        "mean-of-logs",
        "This is the mean of the kernels' logarithms. Take the logarithm of their mean, with "
        "`logsumexp`.",
        swap={"logsumexp(exponents, axis=1) - np.log(n)": "exponents.mean(axis=1)"},
    ),
]

LEAVE_ONE_OUT_MISTAKES = [
    Mistake("variance", VARIANCE, swap=AS_VARIANCE),
    Mistake(
        "nothing-left-out",
        "This is the estimate from all n rows. Leave each row's own kernel out of its sum.",
        body="return kde_log_density(X, X, bandwidth)",
    ),
    Mistake("over-n", "This divides by n, but only n - 1 kernels are left.", swap={"n - 1": "n"}),
    Mistake(
        "own-kernel",
        "Each point's own kernel still counts. An exponent of 0 is the top of a kernel: to remove "
        "one, make its exponent `-np.inf`.",
        swap={"-np.inf": "0"},
    ),
    Mistake(
        "copies-left-out",
        "A row's copies are left out with it. Leave out by position, not by a distance of 0.",
        swap={"np.fill_diagonal(exponents, -np.inf)": "exponents[exponents == 0] = -np.inf"},
    ),
]

LOF_MISTAKES = [
    Mistake(
        "own-k-distance",
        "The reachability distances use the point's own k-distance. Use each neighbour's.",
        swap={"k_distance[neighbours]": "k_distance[:, None]"},
    ),
    Mistake(
        "plain-distances",
        "The densities come out as from plain distances. Raise each to the neighbour's k-distance "
        "first. That is the largest of its k distances, which `argpartition` need not put last.",
        swap={"np.maximum(gaps, k_distance[neighbours])": "gaps"},
    ),
    Mistake(
        "own-neighbour",
        "Each point counts as one of its own k neighbours. Take the k nearest of the others.",
        swap={"np.inf": "0"},
    ),
    Mistake(
        "squared",
        "These come from squared distances. Take the square root of `squared_distances`.",
        swap={"np.sqrt(squared_distances(X, X))": "squared_distances(X, X)"},
    ),
    Mistake(
        "mean-of-reaches",
        "The neighbours' mean reachability distances are averaged, and then inverted. Invert each "
        "first, and average the densities.",
        swap={"density[neighbours].mean(axis=1)": "1 / (1 / density)[neighbours].mean(axis=1)"},
    ),
    Mistake(
        "copies-left-out",
        "A row's copies are not among its neighbours. Leave out the row itself by position, not by "
        "a distance of 0.",
        swap={"np.fill_diagonal(D, np.inf)": "D[D == 0] = np.inf"},
    ),
    Mistake(
        "every-tie",
        "Every point that ties for the last place is taken as a neighbour. Take exactly k.",
        body="""
        D = np.sqrt(squared_distances(X, X))
        np.fill_diagonal(D, np.inf)
        k_distance = np.sort(D)[:, n_neighbors - 1]
        near = D <= k_distance[:, None]
        density = 1 / (np.maximum(D, k_distance).mean(axis=1, where=near) + 1e-10)
        return near @ density / near.sum(axis=1) / density
        """,
    ),
]

TREE_MISTAKES = [
    Mistake(
        "never-low",
        "The first threshold never falls low in the range, as if the range were halved. Draw it "
        "uniformly from the whole of it.",
        swap={"rng.uniform(low[feature], high[feature])": "(low + high)[feature] / 2 + 1e-3"},
    ),
    Mistake(
        "feature-left-out",
        "Some feature is never drawn for the first cut. All that vary need the same chance, "
        "however narrow, and `rng.integers(n)` already stops short of n.",
        swap={"varying[rng.integers(len(varying))]": "np.argmax(high - low)"},
    ),
    Mistake(
        "constant-drawn",
        "A feature that does not vary is drawn, so one side of the cut has no rows. Draw a place "
        "in the list of those that vary, and take the column's index from that list.",
        swap={"varying[rng.integers(len(varying))]": "rng.integers(len(varying))"},
    ),
    Mistake(
        "rounded-spread",
        "A constant feature is taken to vary. Do you test its standard deviation? Rounding can "
        "leave that just above 0, so compare its least and greatest values.",
        swap={"low < high": "X.std(axis=0) > 0"},
    ),
    Mistake(
        "one-level-more",
        "The tree has a level too many. With `max_depth` 0 it is a single leaf.",
        swap={"max_depth == 0": "max_depth < 0"},
    ),
]

AVERAGE_MISTAKES = [
    Mistake("from-one", "This sum starts at 1/1. Start it at 1/2.", swap={"(2,": "(1,"}),
    Mistake("one-short", "The last term, 1/`size`, is missing.", swap={"size + 1": "size"}),
    Mistake(
        "whole-terms",
        "The sum is always 0. Are its terms rounded down? `1 // i` does that, and so does "
        "`np.reciprocal` of integers. Divide with `/`.",
        swap={"1 / denominators": "1 // denominators"},
    ),
    Mistake(
        "approximation",
        "This is the approximation with a logarithm, which is poor for small sizes. Add the terms.",
        body="""
        if size <= 2:
            return size - 1.0
        return 2 * (np.log(size - 1) + np.euler_gamma) - 2 * (size - 1) / size
        """,
    ),
]

PATH_MISTAKES = [
    Mistake(
        "cuts-only",
        "These count the cuts alone. Add `average_path_length` of the size of the leaf.",
        swap={"average_path_length(tree)": "0.0"},
    ),
    Mistake(
        "arrivals",
        "This takes c of the number of rows of `X` that reach a leaf. Use the size that the leaf "
        "records, which counts the rows that the tree was grown from.",
        swap={"average_path_length(tree)": "average_path_length(len(X))"},
    ),
    Mistake(
        "size-itself",
        "The size of the leaf is added as it is. Add `average_path_length` of it.",
        swap={"average_path_length(tree)": "float(tree)"},
    ),
    Mistake(
        "one-for-a-leaf",
        "A tree that is a single leaf gives one number here. Return it once for each row.",
        swap={"np.full(len(X), average_path_length(tree))": "average_path_length(tree)"},
    ),
    Mistake("no-cuts", "The cuts are not counted. Each adds 1.", swap={"1 + lengths": "lengths"}),
]

SCORE = "2 ** (-total / n_trees / average_path_length(m))"
FOREST_MISTAKES = [
    Mistake(
        "all-rows",
        "The mean path length is divided by c(n). The trees hold only m rows, so use c(m).",
        swap={"average_path_length(m)": "average_path_length(len(X))"},
    ),
    Mistake(
        "uncapped",
        "This divides by c(`sample_size`) even when `X` has fewer rows. Use c of the smaller.",
        swap={"average_path_length(m)": "average_path_length(sample_size)"},
    ),
    Mistake(
        "reversed",
        "This is 1 minus the score. A short path marks an odd row, and must score near 1.",
        swap={SCORE: f"1 - {SCORE}"},
    ),
    Mistake(
        "no-normaliser",
        "The mean path length is not divided by c(m), which is `average_path_length(m)`.",
        swap={" / average_path_length(m)": ""},
    ),
    Mistake("base-e", "The score is a power of 2, not of e.", swap={"2 ** (": "np.exp("}),
]

FOREST = "The isolation forest"

PLAN = ExercisePlan(
    title="Density and anomalies",
    level="further",
    minutes=80,
    chapter=16,
    step=1,
    tasks=[
        TaskPlan("kde_log_density", "Kernel density estimation", kde_checks, KDE_MISTAKES),
        TaskPlan("leave_one_out_log_density", "Choosing the bandwidth", leave_one_out_checks,
                 LEAVE_ONE_OUT_MISTAKES, uses=("kde_log_density",)),
        TaskPlan("local_outlier_factor", "The local outlier factor", lof_checks, LOF_MISTAKES,
                 partial(CloseOrHuge, rtol=1e-4), draws=("values",)),
        TaskPlan("grow_tree", FOREST, tree_checks, TREE_MISTAKES),
        TaskPlan("average_path_length", "From path length to score", average_checks,
                 AVERAGE_MISTAKES),
        TaskPlan("path_lengths", "From path length to score", path_checks, PATH_MISTAKES,
                 uses=("average_path_length",)),
        TaskPlan("isolation_forest", "From path length to score", forest_checks, FOREST_MISTAKES,
                 uses=("grow_tree", "average_path_length", "path_lengths")),
    ],
)  # fmt: skip
