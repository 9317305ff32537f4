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
from autograde.checks.judges.kmeans import AnyFit, DistinctRows, EverySeed, Settled
from autograde.checks.judges.randomness import FollowsRng
from autograde.checks.judges.steps import KeepsBestRun, StartsDrawn
from autograde.checks.judges.values import Close, parts
from autograde.checks.sample_data import kmeans as cases
from autograde.checks.sample_data.common import LINE, SIX_POINTS, blobs, cloud, whole

FAR = 1e8
RECTANGLE = np.array([[0.0, 0], [0, 2], [4, 0], [4, 2]])
# Half of the starts miss the best split, and the start with the lowest J is one of them.
TETRAHEDRON = np.array([[0.0, 7, 2], [5, 5, 2], [3, 0, 3], [0, 3, 7]])
# Two centroids have one minimum here, and four starts in five need several iterations to reach it.
SLOW_LINE = np.array([[0.0], [12], [15], [17], [22], [28], [31], [41], [46]])


def start_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    def distinct(X: Any, k: int, note: str = "", seeds: int = 2) -> Example:
        judge = EverySeed(DistinctRows(np.unique(X, axis=0), k))
        return Example(X, k, generators(rng, seeds), note=note, judge=judge)

    def repeatable(X: Any, k: int) -> Example:
        judge = FollowsRng(DistinctRows(X, k))
        return Example(X, k, generators(rng, 4, repeat_first=True), judge=judge)

    # Enough points that a draw from some other generator will not repeat itself by luck.
    pencil, X = np.array([[0.0], [1], [3]]), cloud(rng, 200, 2)
    sites = [[0.0] * 9, [1] * 9, [0] * 8 + [45], [1000] * 9, [1001] * 9]
    return [
        CheckPlan("Different points of X", 1, [
            distinct(pencil, 2, "the pencil example"),
            distinct(pencil, 3, "every point is needed", seeds=12),
            distinct(whole(rng, 1, 2), 1, "one point"),
            distinct(SIX_POINTS.astype(int), 6, "integer points"),
            distinct(X[:8] + FAR, 8, "far from the origin", seeds=6),
        ]),
        CheckPlan("Follows the generator", 1, [repeatable(X, 2), repeatable(X, 4)]),
        CheckPlan("The first is uniform", 1, [
            cases.tallied(rng, [[0.0], [rng.integers(1, 9)]], [1, 1], 1, 32, ""),
        ]),
        CheckPlan("The second goes by squared distance", 3, [
            cases.tallied(rng, [[0.0], [1], [19]], [300, 30, 1], 2, 60, (
                "X holds 300 points at 0, 30 at 1 and one at 19"
            )),
            # The best of several draws, as scikit-learn takes, would favour the eight.
            cases.tallied(rng, [[0.0, 0], [1, 0], [0, 2], [0, -2.1]], [150, 8, 1, 1], 2, 240, (
                "X holds 150 points at the origin, eight at (1, 0), one at (0, 2) and one at "
                "(0, -2.1)"
            )),
        ]),
        CheckPlan("The third goes by the nearest chosen", 2, [
            cases.tallied(rng, sites, [300, 30, 1, 1, 1], 3, 60, (
                "X has 9 features: 300 points at the origin, 30 with every feature 1, one at "
                "(0, ..., 0, 45), one with every feature 1000 and one with every feature 1001"
            )),
        ]),
    ]  # fmt: skip


def update_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    def scattered(n: int, d: int, k: int, used: Any, note: str = "") -> Example:
        labels = rng.permutation(np.resize(used, n))
        return Example(cloud(rng, n, d), labels, cloud(rng, k, d), note=note)

    pencil, shift = np.array([0, 1, 0, 1, 1, 1]), whole(rng, 1, 2, high=100)
    spare = np.vstack([SIX_POINTS[:2], [[9, 0], [0, 9]]])
    integers = SIX_POINTS.astype(int) + shift
    return [
        CheckPlan("Small examples", 2, [
            Example(SIX_POINTS, pencil, SIX_POINTS[:2], note="the pencil example"),
            Example(LINE, [0, 1, 1, 1, 1, 1], LINE[:2], note="points on a line"),
            Example(SIX_POINTS + shift, [2, 2, 1, 0, 1, 2], SIX_POINTS[:3]),
        ]),
        CheckPlan("Integers and other edge cases", 1, [
            Example(integers, pencil, integers[:2], note="integer points and centroids"),
            Example([[0.0, 0], [0, 0], [3, 6]], [0, 0, 0], [[1.0, 1]], note="a duplicate"),
            Example([[0.0], [4], [7]], [0, 1, 1], [[1.0], [5]], note="a cluster at the origin"),
            scattered(1, 2, 1, [0], "one point"),
        ]),
        CheckPlan("Random data", 2, [scattered(n, d, k, range(k)) for n, d, k in (
            (11, 3, 3), (40, 6, 5)
        )]),
        CheckPlan("One empty cluster", 2, [
            Example(SIX_POINTS, pencil, spare[:3], note="cluster 2 is empty"),
            Example([[0], [3], [10], [11]], [1, 1, 2, 2], [[6], [4], [10]], note="0 is empty"),
            Example([[3.0, 3], [0, 5]], [0, 0], [[0.0, 0], [9, 9]], note="1 is empty"),
            scattered(12, 2, 4, [0, 2, 3], "cluster 1 is empty"),
        ]),
        CheckPlan("Several empty clusters", 1, [
            Example(SIX_POINTS, pencil, spare, note="clusters 2 and 3 are empty"),
            Example([[1.0], [9], [3]], [0, 2, 0], [[0.0], [4], [5]], note="a lone point is taken"),
            scattered(16, 3, 6, [1, 4], "only clusters 1 and 4 have points"),
        ]),
    ]  # fmt: skip


def lloyd_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    X, start, moves = cases.smooth_run(rng, solution, 20, 2, 3)
    more, their_start, _ = cases.smooth_run(rng, solution, 40, 4, 4)
    shift = whole(rng, 1, 2, high=100)
    offset = rng.integers(400) / 4
    straggler = np.array([[0], [1], [2], [10]]) + offset
    uneven, slow = np.array([[0.0], [2], [3], [7], [8]]), np.array([[0.0], [1], [2.5], [4], [9.5]])
    return [
        CheckPlan("Small examples", 3, [
            Example(SIX_POINTS, SIX_POINTS[:2], note="the pencil example"),
            Example(LINE, LINE[:2], note="points on a line"),
            Example(LINE, [[2.0], [11]], note="the start is already a minimum"),
            Example(SIX_POINTS + shift, SIX_POINTS[:1], note="one centroid"),
        ]),
        CheckPlan("Random data", 2, [
            Example(X, start),
            Example([[2.0, 0.0], [1.0, 7.0], [0.0, 3.0], [4.0, 5.0], [5.0, 8.0]],
                    [[6.0, 2.0], [0.0, 8.0]], note="two points change places in iteration 1"),
            Example(more, their_start),
            Example(X / 2**20, start / 2**20, note="a very small scale"),
            Example(LINE + FAR, [[FAR], [FAR + 3]], note="far from the origin"),
            Example([[0], [2], [10], [12]], [[0], [2]], note="integers"),
        ]),
        CheckPlan("Stops after max_iter iterations", 2, [
            Example(SIX_POINTS, SIX_POINTS[:2], max_iter=1),
            Example(slow, slow[:2], max_iter=2),
            Example(-slow, -slow[:2], max_iter=2),
            Example(X, start, max_iter=2),
        ]),
        CheckPlan("Stops within tol", 1, [
            Example(SIX_POINTS, SIX_POINTS[:2], tol=4.0, note="iteration 1 moves 0.5 and 3.9"),
            Example(SIX_POINTS, SIX_POINTS[:2], tol=3.5, note="iteration 1 moves 0.5 and 3.9"),
            Example(SIX_POINTS, SIX_POINTS[:2], tol=3.92, note="iteration 1 moves 0.5 and 3.905"),
            Example(SIX_POINTS / 8, SIX_POINTS[:2] / 8, tol=0.3, note="the larger move is 0.49"),
            Example(uneven, uneven[:2], tol=3.0, note="iteration 1 moves exactly tol", kind="ties"),
            Example(uneven, [[-2.0], [3]], tol=2.5, note="iteration 1 moves both centroids by 2"),
            Example(X, start, tol=moves[1].max() * 1.001),
        ]),
        # The last point is the farthest by any measure, so a finer slip in `update` is not
        # charged again here.
        CheckPlan("Recovers from an empty cluster", 1, [
            Example(straggler, [[offset + 1], [-20]], note="no point starts in cluster 1"),
        ]),
    ]  # fmt: skip


def kmeans_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    def ends_well(X: Any, starts: Any, seeds: int, note: str, **keywords: Any) -> Example:
        judge = EverySeed(cases.minimum_from(solution, X, starts))
        return Example(
            X, len(starts[0]), generators(rng, seeds), note=note, judge=judge, **keywords
        )

    def restarts(calls: int, **keywords: Any) -> Example:
        n_init = keywords.get("n_init", 10)
        judge = cases.finds_best(solution, corners, n_init, calls, cases.RESTART_RISK)
        like = {
            mistake: cases.finds_best(solution, corners, runs, calls, cases.LOOKALIKE_RISK)
            for mistake, runs in (("not-the-best", 1), ("always-ten", 10))
            if runs != n_init
        }
        note = "about half of all single runs end at a poorer minimum"
        seeds = generators(rng, calls)
        return Example(corners, 2, seeds, note=note, judge=judge, lookalikes=like, **keywords)

    def starts(count: int, **keywords: Any) -> Example:
        judge, watch = StartsDrawn(count), "kmeans_plus_plus"
        return Example(corners, 2, generators(rng), judge=judge, watch=watch, **keywords)

    corners = rng.permutation(TETRAHEDRON) + whole(rng, 1, 3)
    line = rng.permutation(SLOW_LINE) + whole(rng, 1, 1, high=100)
    # So far apart that k-means++ starts twice in one group with a chance below 1e-9.
    groups, labels = blobs(rng, [14, 3, 2, 2, 1], d=1, gap=1e6)
    groups = groups.round(1)
    one_each = groups[np.unique(labels, return_index=True)[1]]
    even = (np.arange(120) + rng.uniform(-0.4, 0.4, size=120))[:, None] / 1e6
    noise, repeatable = rng.normal(size=(16, 12)), FollowsRng(AnyFit(16, 6, 12))
    return [
        # Failing this fails the rest, so no case here lets the choice among runs matter.
        CheckPlan("Ends at a minimum", 2, [
            ends_well(RECTANGLE, cases.pairs_of(RECTANGLE), 2, "the pencil example", n_init=1),
            ends_well(corners, [corners[:1]], 2, "one cluster", n_init=2),
            ends_well(line, [line[:2]], 6, "several iterations may be needed", n_init=1),
        ]),
        CheckPlan("Follows the generator", 1, [
            Example(noise, 6, generators(rng, 6, repeat_first=True), n_init=1, judge=repeatable),
        ]),
        CheckPlan("Starts with k-means++, and finishes", 1, [
            ends_well(groups, [one_each], 4, "five groups, very far apart", n_init=1),
            Example(even, 5, generators(rng, 2), n_init=1, note="many small moves are needed",
                    judge=EverySeed(Settled(120, 5, 1, even))),
        ]),
        CheckPlan("Keeps the best of n_init runs", 2, [
            restarts(16), restarts(30, n_init=1), starts(3, n_init=3), starts(10),
            # Nearly every run ends somewhere else, so the wrong one is kept two times in three.
            Example(noise, 2, generators(rng, 9), n_init=3, judge=KeepsBestRun(noise), noisy=True,
                    watch="lloyd", watch_results=True),
        ]),
    ]  # fmt: skip


CHANCES = "nearest / nearest.sum()"
LOWERED = "np.minimum(nearest, to_latest)"

START_MISTAKES = [
    Mistake(
        "latest-only",
        "The weights are not each point's distance to the nearest of all the chosen rows, which "
        "is 0 for a row already chosen. Take the minimum over them all: not the latest, nor a sum.",
        swap={LOWERED: "to_latest"},
    ),
    Mistake(
        "first-only",
        "The weights are still the distances to the first centroid. After each draw, lower them "
        "for the points that are nearer to the new one.",
        swap={LOWERED: "nearest * (to_latest > 0) if len(chosen) > 1 else to_latest"},
    ),
    Mistake(
        "uniform",
        "Every point seems equally likely. Weight each draw by D², with `rng.choice(n, p=...)`.",
        body="return X[rng.choice(len(X), k, replace=False)]",
    ),
    Mistake(
        "unsquared",
        "Far points are drawn too seldom, as they are by plain distance. The weight is the "
        "squared Euclidean distance, with no root taken.",
        swap={CHANCES: "nearest**0.5 / (nearest**0.5).sum()"},
    ),
    Mistake(
        "squared-twice",
        "Far points are drawn too often, as they are if a squared distance is squared again.",
        swap={CHANCES: "nearest**2 / (nearest**2).sum()"},
    ),
    Mistake(
        "farthest",
        "It always takes the farthest point, so it always takes an outlier. Draw at random, "
        "with chances in proportion to D².",
        swap={f"rng.choice(len(X), p={CHANCES})": "nearest.argmax()"},
    ),
    Mistake(
        "indices",
        "This looks like the chosen indices. Return the rows of X that they name.",
        swap={"return X[chosen]": "return np.array(chosen)"},
    ),
    Mistake(
        "unfilled-rows",
        "Every weight is 0 although a point is left. Rows of zeros that you have yet to fill "
        "count as centroids at the origin, so measure only to the rows chosen so far.",
        swap={"nearest = np.inf": "nearest = (X**2).sum(axis=1)"},
    ),
    Mistake(
        "one-too-many",
        "There is one centroid too many. The first is drawn before the loop, which leaves k - 1.",
        swap={"< k": "<= k"},
    ),
]

TAKEN = "X[farthest[: len(empty)]]"

UPDATE_MISTAKES = [
    Mistake(
        "sums",
        "These are the sums of the clusters. Divide each by its number of points.",
        swap={" / np.maximum(counts, 1)[:, None]": ""},
    ),
    Mistake(
        "no-axis",
        "Each centroid is the mean of all its cluster's numbers. Average with `axis=0`.",
        swap={"members.T @ X": "members.T @ (X.mean(axis=1, keepdims=True) + 0 * X)"},
    ),
    Mistake(
        "mean-of-nothing",
        "An empty cluster has no mean. Give it the point farthest from its own old centroid.",
        body="return np.array([X[labels == j].mean(axis=0) for j in range(len(centroids))])",
    ),
    Mistake(
        "dropped",
        "The empty cluster has vanished. Take k from `centroids`, not from `labels`.",
        swap={"return means": "return means[counts > 0]"},
    ),
    Mistake(
        "nearest-first",
        "The empty cluster took the nearest point. `argsort` puts the smallest first.",
        swap={"-(residuals": "(residuals"},
    ),
    Mistake(
        "from-new-means",
        "The distances were measured to the new means. Measure them to the old centroids.",
        swap={"centroids[labels]": "means[labels]"},
    ),
    Mistake(
        "from-the-empty-one",
        "This point is the farthest from the empty centroid. Measure each point to its own.",
        swap={"centroids[labels]": "centroids[empty[0]]"},
    ),
    Mistake(
        "same-point",
        "Every empty cluster took the same point. The second takes the second farthest, and so on.",
        swap={TAKEN: "X[farthest[0]]"},
    ),
    Mistake(
        "reversed",
        "The right points were taken, in the wrong order. The lowest index takes the farthest.",
        swap={TAKEN: f"{TAKEN}[::-1]"},
    ),
    Mistake(
        "zeros-as-empty",
        "A cluster at the origin was taken for an empty one. `any` on its points asks whether a "
        "coordinate is not 0. Ask it of the mask `labels == j`.",
        swap={"counts == 0": "[not X[labels == j].any() for j in range(len(centroids))]"},
    ),
    Mistake(
        "index-zero-as-empty",
        "A cluster of point 0 alone was taken for an empty one. `any` on its indices asks "
        "whether one is not 0. Ask it of the mask `labels == j`.",
        swap={"counts == 0": "np.arange(len(X)) @ members == 0"},
    ),
    Mistake(
        "from-the-nearest",
        "Each point was measured to its nearest old centroid. Use the one that its label names.",
        swap={"centroids[labels]": "centroids[assign(X, centroids)]"},
    ),
    Mistake(
        "ranked-by-cluster",
        "Empty cluster j took entry j of the ranking. The first empty cluster takes the farthest "
        "point, whatever its own index.",
        swap={TAKEN: "X[farthest[empty]]"},
    ),
]

REPEAT = "np.array_equal(labels, old_labels)"
RESULT = "return centroids, labels, history"

LLOYD_MISTAKES = [
    Mistake(
        "before-assignment",
        "J was measured with the new centroids and the old labels. Assign first, then record it.",
        swap={"append(inertia(X, centroids, labels": "append(inertia(X, centroids, old_labels"},
    ),
    Mistake(
        "one-round-more",
        "It ran on for an iteration after the labels repeated. Either test alone should stop it.",
        swap={f"{REPEAT} or ": ""},
    ),
    Mistake(
        "one-round-only",
        "It always stops after one iteration. Is the `return` inside the loop? If not, check that "
        "`all` the labels must repeat, and that the old labels and centroids are not the very same "
        "arrays as the new ones.",
        swap={REPEAT: "True"},
    ),
    Mistake(
        "stale-centroids",
        "These centroids are from before the last update. Keep the new ones before you stop.",
        swap={RESULT: "return old_centroids, labels, history"},
    ),
    Mistake(
        "one-round-short",
        "It ran one iteration too few. The first assignment does not count towards `max_iter`.",
        swap={"range(max_iter)": "range(max_iter - 1)"},
    ),
    Mistake(
        "ignores-tol",
        "It ran on although no centroid moved by more than `tol`. Test for that as well as for "
        "repeated labels.",
        swap={" or moved <= tol": ""},
    ),
    Mistake(
        "squared-move",
        "The squared move was compared with `tol`, which is a plain distance. Take the root.",
        swap={"moved <=": "moved**2 <="},
    ),
    Mistake(
        "total-move",
        "The centroids' moves were combined into one. Find each one's move, with `axis=1`, and "
        "compare the largest with `tol`.",
        swap={", axis=1).max()": ")"},
    ),
    Mistake(
        "stops-early",
        "It stopped while a centroid was still moving by more than `tol`. Take each centroid's "
        "Euclidean move, then the largest: not the mean, the smallest or one coordinate.",
        swap={".max()": ".mean()"},
    ),
    Mistake(
        "strict-tol",
        "A move of exactly `tol` is not more than `tol`, so it should stop the loop.",
        swap={"<= tol": "< tol"},
    ),
    Mistake(
        "plain-means",
        "An empty cluster has no mean. Call `update`, whose job it is to deal with one.",
        swap={
            "update(X, old_labels, old_centroids)": (
                "np.array([X[labels == j].mean(axis=0) for j in range(len(centroids))])"
            )
        },
    ),
    Mistake(
        "one-coordinate",
        "The move was measured one coordinate at a time. Take each centroid's Euclidean move, "
        "with `axis=1`, and compare the largest with `tol`.",
        swap={", axis=1).max()": ", np.inf, axis=1).max()"},
    ),
    Mistake(
        "move-by-feature",
        "The moves were measured down the columns. Each centroid is a row, so use `axis=1`.",
        swap={"axis=1).max()": "axis=0).max()"},
    ),
    Mistake(
        "allclose",
        "It stops while the centroids are still moving, so some tolerance other than `tol` is at "
        "work. `np.allclose` has two of its own. Compare the largest move with `tol` alone.",
        swap={"moved <= tol": "moved <= tol or np.allclose(centroids, old_centroids)"},
    ),
]


KMEANS_MISTAKES = [
    Mistake(
        "not-the-best",
        "This is no better than a single run. Draw a new start for each run, inside the loop, "
        "and return the run whose history ends lowest.",
        swap={"min(runs, key=lambda run: run[2])": "runs[-1]"},
    ),
    Mistake(
        "always-ten",
        "This is better than one run can be. Make `n_init` runs, whatever its value.",
        swap={"range(n_init)": "range(10)"},
    ),
    Mistake(
        "worst",
        "It keeps poor runs. Choose the lowest J, and compare the last entries of the histories.",
        swap={"min(": "max("},
    ),
]

PLAN = ExercisePlan(
    title="k-means from start to finish",
    level="core",
    minutes=60,
    chapter=2,
    step=2,
    tasks=[
        TaskPlan(
            "kmeans_plus_plus",
            "Where to start: k-means++",
            start_checks,
            START_MISTAKES,
            cpu_seconds=4.0,
        ),
        TaskPlan(
            "update",
            "Ties, empty clusters and when to stop",
            update_checks,
            UPDATE_MISTAKES,
            draws=("centres",),
        ),
        TaskPlan(
            "lloyd",
            "Lloyd's algorithm",
            lloyd_checks,
            LLOYD_MISTAKES,
            judge=parts(centroids=Close, labels=Close, history=Close),
            uses=("update",),
            draws=("centres", "labels"),
        ),
        TaskPlan(
            "kmeans",
            "Local minima and restarts",
            kmeans_checks,
            KMEANS_MISTAKES,
            uses=("kmeans_plus_plus", "update", "lloyd"),
            first_is_gate=True,
        ),
    ],
)
