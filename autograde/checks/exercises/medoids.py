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
from autograde.checks.judges.kmeans import EverySeed
from autograde.checks.judges.medoids import NoSwapHelps
from autograde.checks.judges.randomness import FollowsRng
from autograde.checks.judges.values import Close
from autograde.checks.sample_data import medoids as cases
from autograde.checks.sample_data.medoids import FOUR_ON_A_LINE, in_space, mixed, whole_line

NAN = np.nan
# Forgives a guard such as 1e-12 beside a range of 1e-6.
GUARDED = partial(Close, atol=1e-5)


def gower_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    x, numeric = rng.integers(11, 990) / 1000, [False, False]
    integers, kinds = mixed(rng, 4, "nnc")
    return [
        CheckPlan("Small examples", 2, [
            Example(cases.BIRDS, cases.BIRD_KINDS, note="the pencil example"),
            Example(*mixed(rng, 4, "nc", gaps=1)),
        ]),
        CheckPlan("Numbers and categories", 2, [
            Example([[1.0], [1 + x], [5]], [False], note="one column of numbers"),
            Example([[0.0], [1], [3], [1]], [True], note="one column of categories"),
            Example([[2e5], [2e5 + 1], [2e5]], [True], note="large codes"),
            Example([[-1, 0], [0.25, x], [0.5, 1]], [True, False], note="unusual codes"),
            Example([[0], [x * 1e-6], [1e-6]], [False], note="a tiny range", judge=GUARDED),
            Example(*mixed(rng, 4, "cnn")),
            Example((integers * 10).round().astype(int), kinds, note="integers"),
        ]),
        CheckPlan("Missing values", 2, [
            Example([[1, 2], [NAN, 2 + x], [3, 7]], numeric, note="a missing number"),
            Example([[0, 2], [NAN, 2 + x], [NAN, 7]], [True, False], note="missing categories"),
            Example(*mixed(rng, 30, "ncnncn", gaps=4)),
        ]),
        CheckPlan("Constant and empty columns", 1, [
            Example([[7, 0], [7, x], [7, 1]], numeric, note="a constant column"),
            Example([[NAN, 0], [NAN, x], [NAN, 1]], numeric, note="a column with no values"),
            Example([[4, 0], [NAN, x], [NAN, 1]], numeric, note="a column with one value"),
            Example([[2, 0], [2, x], [2, 1]], [True, False], note="a constant category"),
            Example([[NAN, 0], [NAN, x], [NAN, 1]], [True, False], note="no category is known"),
            Example([[3.0, 1]], [False, True], note="one row"),
        ]),
        CheckPlan("Nothing in common", 1, [
            Example([[0, NAN], [NAN, 2], [x, 2], [1, 0]], [False, True],
                    note="rows 0 and 1 have no feature in common"),
            Example([[0], [NAN], [x], [1]], [False], note="a row with no values"),
            Example([[0], [NAN], [x], [1], [NAN]], [False], note="rows with no values"),
        ]),
    ]  # fmt: skip


def given_medoids_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    pairs = cases.on_a_line(np.array([2.0, 2, 5, 5, 9]))
    return [
        CheckPlan("Small examples", 2, [
            Example(FOUR_ON_A_LINE, [0, 2], note="the pencil example"),
            Example(whole_line(rng, 5) / 4, [3, 1]),
            Example(in_space(rng, 5, 2).round(2), [4, 0, 2]),
        ]),
        CheckPlan("Edge cases", 1, [
            Example(whole_line(rng, 4) / 4, [2], note="one medoid"),
            Example(whole_line(rng, 3) / 4, [2, 0, 1], note="every point is a medoid"),
            Example(whole_line(rng, 5), [1, 4], note="integers"),
            Example(whole_line(rng, 4), [1], note="integers, and one medoid"),
            Example(pairs, [0, 1], note="the medoids coincide"),
            Example(pairs, [0, 2], note="a point coincides with a medoid"),
            Example(whole_line(rng, 4) * 1e10, [3, 0], note="huge distances"),
        ]),
        CheckPlan("Random data", 1, [
            Example(in_space(rng, n, 3), rng.choice(n, k, replace=False))
            for n, k in ((8, 2), (20, 5))
        ]),
    ]  # fmt: skip


def kmedoids_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    def settles(D: Any, k: int, seeds: int, note: str = "") -> Example:
        return Example(D, k, generators(rng, seeds), note=note, judge=EverySeed(NoSwapHelps(D, k)))

    twins = cases.on_a_line(rng.choice(90, 2, replace=False).repeat(3) / 4)
    even = cases.on_a_line(np.arange(50) + rng.uniform(0, 0.2, size=50))
    outlier = cases.on_a_line(rng.permutation([0.0, 1, 3, 6, 60]))
    groups = cases.on_a_line(np.array([0.0, 1, 2, 10, 11, 12, 20, 21, 22]))
    circle = cases.tilted_circle(rng, 41)
    noise = in_space(rng, 20, 6)
    repeatable = FollowsRng(NoSwapHelps(noise, 8), must_vary=False)
    return [
        CheckPlan("Small examples", 2, [
            Example(FOUR_ON_A_LINE, 2, generators(rng), note="the pencil example",
                    judge=NoSwapHelps(FOUR_ON_A_LINE, 2)),
            settles(whole_line(rng, 7) / 4, 3, 8),
            settles(groups, 3, 6, "three groups"),
        ]),
        CheckPlan("Edge cases", 1, [
            settles(whole_line(rng, 6) / 4, 1, 2, "one medoid"),
            settles(outlier, 1, 2, "one medoid, which is not the point nearest the mean"),
            settles(whole_line(rng, 3) / 4, 3, 2, "every point is a medoid"),
            settles(twins, 5, 6, "points coincide"),
            settles(whole_line(rng, 8), 3, 2, "integers"),
            settles(whole_line(rng, 12) / 2**22, 3, 5, "tiny distances"),
        ]),
        CheckPlan("No swap helps", 3, [
            settles(in_space(rng, 16, 2), 4, 3, "sums of these distances have rounding errors"),
            settles(in_space(rng, 30, 2), 6, 3),
            *(settles(even, 3, 5, "a medoid may have to move several times") for _ in range(2)),
            *(settles(circle, 2, 5, "it may take dozens of swaps") for _ in range(2)),
        ]),
        CheckPlan("Follows the generator", 1, [
            Example(noise, 8, generators(rng, 1, repeat_first=True), judge=repeatable),
        ]),
    ]  # fmt: skip


def as_floats(costs: Any) -> Close:
    """Costs may be floats even where the distances are integers."""
    return Close(costs * 1.0)


GOWER_MISTAKES = [
    Mistake(
        "over-all-features",
        "A missing value counts here as perfect agreement. Divide by the number of features that "
        "the pair has in common, not by d.",
        swap={"(total, shared,": "(total, X.shape[1],"},
    ),
    Mistake(
        "undivided",
        "Each entry is a sum, not yet divided by the number of features in common. Do you count "
        "those in booleans? Their `+` and `@` stop at True, so convert them to numbers first.",
        swap={"(total, shared,": "(total, 1,"},
    ),
    Mistake(
        "far-from-itself",
        "A row with no values is at distance 1 from itself here. Set the diagonal to 0 last.",
        swap={"np.fill_diagonal(D, 0)": "pass"},
    ),
    Mistake(
        "codes-as-numbers",
        "The codes of a category were measured like numbers. Any two different codes count 1.",
        swap={"x[:, None] != x if categorical[f] else ": ""},
    ),
    Mistake(
        "missing-differs",
        "A missing category counts here as a different one, since `NaN != x` is always true. Leave "
        "that feature out of the pair's sum as well as its count.",
        swap={"np.isnan(x)": "np.isnan(x) & (not categorical[f])"},
    ),
    Mistake(
        "constant-dropped",
        "A constant column was left out of the mean. It adds 0 to the sum, but it still counts as "
        "a feature in common.",
        swap={"known @ known.T": "known * (ranges != 0) @ known.T"},
    ),
    Mistake(
        "close-codes",
        "Large codes that differ by 1 were taken for equal, as by `np.isclose`. Compare exactly.",
        swap={"x[:, None] != x": "~np.isclose(X[:, f, None], X[:, f])"},
    ),
    Mistake(
        "agreement",
        "A category counts 1 here when two rows agree. It should count 1 when they differ.",
        swap={"!=": "=="},
    ),
    Mistake(
        "range-is-nan",
        "A column of numbers adds nothing once it has a gap. Is its range NaN? `max`, `min` and "
        "`ptp` pass a NaN on, so take the range of the known values alone.",
        swap={"scaled = shifted /": "scaled = shifted * (categorical | ~np.isnan(X).any(0)) /"},
    ),
    Mistake(
        "zeros-in-range",
        "A missing value counts as 0 in its column's range. Take the range of the known values.",
        swap={"np.fmax.reduce(shifted)": "np.ptp(np.nan_to_num(X), axis=0)"},
    ),
]

COST_MISTAKES = [
    Mistake(
        "squared",
        "The distances were squared, as in k-means. Add them as they are.",
        swap={"nearest.sum()": "(nearest**2).sum()"},
    ),
    Mistake("mean", "This is the mean distance. The cost is the total.", swap={"sum(": "mean("}),
    Mistake("farthest", "Each point pays for its farthest medoid here.", swap={"min(": "max("}),
    Mistake(
        "every-medoid",
        "Each point pays for every medoid here. It should pay only for the nearest.",
        swap={"min(": "sum("},
    ),
    Mistake(
        "ties-twice",
        "A point that is equally near several medoids pays for each of them here. It pays once.",
        swap={"nearest.sum()": "to_medoids[to_medoids == nearest[:, None]].sum()"},
    ),
]

SWAP_MISTAKES = [
    Mistake(
        "nobody-leaves",
        "Point h joins the medoids here, but medoid j never leaves. Take it away first.",
        swap={"np.delete(medoids, j)": "medoids"},
    ),
    Mistake(
        "changes",
        "These are the changes in the cost. Return the cost itself after each swap.",
        swap={"return costs": "return costs - medoid_cost(D, medoids)"},
    ),
    Mistake(
        "infinite-integer",
        "`D` may hold integers, and no integer can be `np.inf`. Convert `D` to floats first.",
        swap={"axis=0) if len(others) else np.inf": "axis=0, initial=np.inf)"},
    ),
    Mistake(
        "swaps-pile-up",
        "Row 0 is right, but its last swap is still in place for the later rows. Start each swap "
        "from a fresh copy of `medoids`.",
        swap={"np.delete(medoids, j)": "[len(D) - 1] * j + list(medoids[j + 1 :])"},
    ),
]

KMEDOIDS_MISTAKES = [
    Mistake(
        "points-as-labels",
        "A label must be a place in `medoids`, from 0 to k - 1. Is it the medoid's own index?",
        swap={"D[:, medoids].argmin(axis=1)": "medoids[D[:, medoids].argmin(axis=1)]"},
    ),
    Mistake(
        "with-replacement",
        "A point is a medoid twice. Draw the start with `replace=False`, and make a swap only if "
        "it lowers the cost.",
        swap={", replace=False": ""},
    ),
    Mistake(
        "medoids-as-rows",
        "Return the medoids as indices, not as their rows of `D`.",
        swap={"return medoids": "return D[medoids]"},
    ),
]

PLAN = ExercisePlan(
    title="Gower's distance and k-medoids",
    level="further",
    minutes=50,
    chapter=17,
    step=1,
    tasks=[
        TaskPlan("gower_distances", "Gower's distance", gower_checks, GOWER_MISTAKES),
        TaskPlan("medoid_cost", "k-medoids", given_medoids_checks, COST_MISTAKES, as_floats),
        TaskPlan("swap_costs", "Swapping medoids", given_medoids_checks, SWAP_MISTAKES,
                 uses=("medoid_cost",)),
        TaskPlan("kmedoids", "Swapping medoids", kmedoids_checks, KMEDOIDS_MISTAKES,
                 uses=("medoid_cost", "swap_costs")),
    ],
)  # fmt: skip
