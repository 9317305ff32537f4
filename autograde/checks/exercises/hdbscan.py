from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from autograde.arrays import Array
from autograde.checks.building.plans import CheckPlan, Example, ExercisePlan, Mistake, TaskPlan
from autograde.checks.judges.trees import SameCondensedTree, ShortestTree
from autograde.checks.judges.values import Close, SamePartition
from autograde.checks.sample_data.common import SIX_POINTS, blobs, cloud, on_line, whole

FOUR = on_line(0, 1, 3, 7)
EIGHT = on_line(0, 4, 9, 13, 23, 25, 29, 49)
# Single linkage splits it three levels deep, and sheds the pair at 70 and 71 whole.
NESTED = on_line(0, 1, 3, 7, 8, 10, 15, 17, 20, 40, 42, 45, 70, 71)


def merges(solution: Any, X: Array, min_samples: int = 1) -> Array:
    reach = solution.mutual_reachability(X, min_samples)
    return solution.single_linkage(solution.minimum_spanning_tree(reach))


def ties_are_harmless(Z: Array, min_cluster_size: int) -> bool:
    """Whether every spanning tree, with equal edges in any order, condenses to the same tree.

    The groups that join at one height are the same however ties are broken; only their order
    varies. With three or more, the order cannot matter if no two big sides can be made of them.
    """
    n = len(Z) + 1
    joining: dict[int, list[float]] = {}
    size = [1] * n + Z[:, 3].tolist()
    for t, (a, b, height, total) in enumerate(Z.tolist()):
        groups = joining[n + t] = []
        for side in (int(a), int(b)):
            tied = side >= n and Z[side - n, 2] > height * (1 - 1e-6)
            groups += joining[side] if tied else [size[side]]
        if len(groups) > 2 and total - max(*groups, min_cluster_size) >= min_cluster_size:
            return False
    return True


def mutual_reachability_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    return [
        CheckPlan("Small examples", 2, [
            Example(FOUR, 3, note="the pencil example"),
            Example(SIX_POINTS, 3),
            Example(cloud(rng, 5, 2).round(1), 4),
        ]),
        CheckPlan("Edge cases", 1, [
            Example(FOUR, 1, note="every core distance is zero"),
            Example([[1, 1], [1, 1], [2, 2], [4, 5]], 2, note="duplicates, as integers"),
            Example(whole(rng, 4, 2), 4, note="min_samples equals n"),
        ]),
        CheckPlan("Random data", 2, [Example(cloud(rng, 15, 2), 4), Example(cloud(rng, 25, 5), 7)]),
    ]  # fmt: skip


def spanning_tree_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    def graph(D: Array, note: str = "") -> Example:
        return Example(D, note=note, judge=partial(ShortestTree, D))

    def points(X: Array, min_samples: int = 1, note: str = "") -> Example:
        return graph(solution.mutual_reachability(X, min_samples), note)

    scale = rng.integers(2, 50)
    lengths = np.triu(rng.integers(1, 9, size=(7, 7)), 1)
    return [
        CheckPlan("Small examples", 2, [
            points(FOUR, 3, "the pencil example"),
            points(on_line(3, 0, 9, 5, 10)),
            points(on_line(4, 0, 13, 5, 7, 20) * scale / 4),
        ]),
        CheckPlan("Edge cases", 1, [
            points(on_line(0, 1) * scale, note="two points"),
            points(on_line(4, 0, 4, 9), note="points 0 and 2 are joined by a length of zero"),
            graph(np.full((4, 4), 2.0), "every length ties"),
            graph(lengths + lengths.T, "integers"),
        ]),
        CheckPlan("Random data", 3, [points(cloud(rng, 12, 2)), points(cloud(rng, 30, 3), 4)]),
    ]  # fmt: skip


def condense_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    tree, scale = partial(merges, solution), rng.integers(2, 50)
    return [
        CheckPlan("Small examples", 3, [
            Example(tree(EIGHT), 2, note="the pencil example"),
            Example(tree(EIGHT * scale), 3),
            Example(tree(NESTED[:12]), 3),
        ]),
        CheckPlan("Edge cases", 2, [
            Example(tree(on_line(0, 1) * scale), 2, note="two points"),
            Example(tree(FOUR), 4, note="the root ends at its first split"),
            Example(tree(on_line(0, 1, 2, 3, 4)), 2, note="every distance ties", kind="ties"),
            Example(tree(NESTED[6:]), 3, note="a pair of points falls out together"),
        ]),
        CheckPlan("Random trees", 3, [
            Example(tree(cloud(rng, 24, 2)), 3),
            Example(tree(blobs(rng, [14, 12, 10, 9], gap=4)[0], 3), 4),
        ]),
    ]  # fmt: skip


def stabilities_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    def tree(X: Array, min_cluster_size: int, note: str = "") -> Example:
        return Example(*solution.condense(merges(solution, X), min_cluster_size), note=note)

    return [
        CheckPlan("Small examples", 2, [
            tree(EIGHT, 2, "the pencil example"),
            tree(NESTED / rng.integers(2, 50), 3),
        ]),
        CheckPlan("Edge cases", 1, [
            Example([-1], [0.0], [0, 0, 0], rng.uniform(1, 5, 3).round(1), note="the root alone"),
            Example([-1, 0, 0], [0, 1, 1], [2, 1, 2, 1], [3, 1, 3, 1], note="integers"),
        ]),
        CheckPlan("Random trees", 2, [tree(cloud(rng, 24, 2), 2), tree(cloud(rng, 45, 1), 3)]),
    ]  # fmt: skip


def select_clusters_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    def random_tree(splits: int) -> Example:
        parent, depth = [-1], [0]
        for _ in range(splits):
            leaf = int(rng.choice(np.setdiff1d(np.arange(len(parent)), parent)))
            parent += [leaf, leaf]
            depth += [depth[leaf] + 1] * 2
        # Deeper clusters are weaker, so that the contests are close.
        return Example(parent, rng.uniform(1, 9, len(parent)) / 2.0 ** np.array(depth))

    two_levels, three_levels = [-1, 0, 0, 1, 1], [-1, 0, 0, 1, 1, 3, 3]
    scale = rng.integers(2, 50)
    return [
        CheckPlan("Small examples", 2, [
            Example(two_levels, [0.75, 0.4, 0.95, 0.1, 0.1], note="the pencil example"),
            Example(two_levels, [1.0, 5, 2, 3, 4], note="the children win together"),
            Example(two_levels, np.array([9.0, 3, 2, 1, 1]) * scale, note="a very stable root"),
        ]),
        CheckPlan("Ties and other edge cases", 1, [
            Example([-1], [2.5], note="the root alone"),
            Example(two_levels, np.array([1, 5, 2, 2, 3]) * scale,
                    note="a tie, in integers", kind="ties"),
            Example([-1, 0, 0], [1.0, 0, 2], note="a cluster with no stability"),
        ]),
        CheckPlan("Deeper trees", 3, [
            Example(three_levels, [1.0, 6, 2, 1, 2, 3, 4], note="the grandchildren win"),
            Example(three_levels, [1.0, 20, 2, 1, 2, 3, 4], note="the grandparent wins"),
            Example(three_levels, [1.0, 8, 2, 5, 2, 1, 2]),
            Example([-1, 0, 1, 1, 0, 4, 4], [1.0, 2, 3, 1, 6, 2, 3], note="numbered depth first"),
            random_tree(6),
            random_tree(12),
        ]),
    ]  # fmt: skip


def hdbscan_checks(rng: np.random.Generator, solution: Any) -> list[CheckPlan]:
    def settled(draw: Callable[[], Array], min_cluster_size: int, min_samples: int) -> Example:
        X = draw()
        while not ties_are_harmless(merges(solution, X, min_samples), min_cluster_size):
            X = draw()
        return Example(X, min_cluster_size, min_samples)

    def nested(min_cluster_size: int, min_samples: int) -> Example:
        """With more homes than labels, so that homes never look like labels numbered from 1."""
        while True:
            example = settled(mixed_densities, min_cluster_size, min_samples)
            Z = merges(solution, example.arguments[0], min_samples)
            _, _, home, _ = solution.condense(Z, min_cluster_size)
            if len(set(home)) > len(set(solution.hdbscan(*example.arguments))):
                return example

    def mixed_densities() -> Array:
        tight, loose = blobs(rng, [10, 9], gap=7)[0] / 5, blobs(rng, [12, 8], gap=3)[0] * 2 + 15
        return rng.permutation(np.vstack([tight, loose, rng.uniform(-60, 60, size=(3, 2))]))

    shift = whole(rng, 1, 1, high=50)
    trailing = on_line(0, 1, 2, 3, 8, 15, 23, 40, 41, 42, 43, 99)
    deep = on_line(0, 10, 21, 31, 43, 53, 66, 76, 200, 210)
    return [
        CheckPlan("Small examples", 3, [
            Example(EIGHT, 2, 1, note="the pencil example"),
            Example(FOUR, 3, 2, note="the root never splits, so all is noise"),
            Example(NESTED.astype(int) + shift, 3, 1, note="integer points"),
            Example(trailing, 4, 3),
            Example(deep, 2, 1, note="a selected cluster splits three times over"),
        ]),
        CheckPlan("Random data", 3, [
            settled(lambda: blobs(rng, [9, 8, 7, 4], d=3, gap=6)[0], 6, 3),
            nested(4, 2),
            nested(7, 4),
        ]),
    ]  # fmt: skip


CORE = "np.partition(D, min_samples - 1, axis=1)[:, min_samples - 1]"

MUTUAL_REACHABILITY_MISTAKES = [
    Mistake(
        "one-too-far",
        "The core distances are one neighbour too far. The point itself is the first, in column 0.",
        swap={CORE: "np.sort(D)[:, min_samples]"},
    ),
    Mistake(
        "cores-only",
        "The distance between the two points is missing from the maximum.",
        swap={"D, core[:, None]": "core, core[:, None]"},
    ),
    Mistake(
        "zero-diagonal",
        "The diagonal has been set to zero. Leave it as the formula gives it: the core distances.",
        swap={"None], out=D)": "None]) * (1 - np.eye(len(X)))"},
    ),
    Mistake(
        "cores-sorted",
        "The core distances have been sorted, as for a k-distance plot. Keep each with its point.",
        swap={CORE: f"np.sort({CORE})"},
    ),
]

SPANNING_TREE_MISTAKES = [
    Mistake(
        "a-path",
        "Each edge starts from the newest point, which makes a path. The shortest edge out of the "
        "tree may start from any point in it.",
        swap={" & (D[newest] < length)": ""},
    ),
    Mistake(
        "dijkstra",
        "These lengths are measured all the way back to the start, as in Dijkstra's algorithm. "
        "Prim's compares single edges.",
        swap={
            "outside[newest], length": "D = D + (newest and length[newest]) * "
            "(np.arange(n) == newest)[:, None]\n        outside[newest], length"
        },
    ),
    Mistake(
        "picked-again",
        "A point already in the tree is being picked again. Rule those out before `argmin`.",
        swap={"outside[newest], length[newest] = False, np.inf": "outside[newest] = False"},
    ),
    Mistake(
        "skips-zeros",
        "A length of zero is being treated as no edge. Between duplicates it is the best edge.",
        swap={"(D[newest] < length)": "(D[newest] < length) & (D[newest] > 0)"},
    ),
    Mistake(
        "no-lengths",
        "These are the ends of the edges. Add each edge's length as a third column.",
        swap={", newest, length[newest]))": ", newest))"},
    ),
    Mistake(
        "shortest-edges",
        "These are the shortest edges overall. Skip any whose ends are already connected.",
        body="""
            pairs = [(i, j, D[i, j]) for j in range(len(D)) for i in range(j)]
            return np.array(sorted(pairs, key=lambda edge: edge[2])[: len(D) - 1])
        """,
    ),
]

CONDENSE_MISTAKES = [
    Mistake(
        "distances",
        "`birth` and `leave` hold distances. They should hold lambda, which is 1 / distance.",
        swap={"1 / Z[t, 2]": "Z[t, 2]"},
    ),
    Mistake(
        "strictly-bigger",
        "A side of exactly `min_cluster_size` points is being treated as small. It is big.",
        swap={">= min_cluster_size": "> min_cluster_size", "< min_cluster": "<= min_cluster"},
    ),
    Mistake(
        "one-big-side",
        "Clusters are being born when only one side is big. That side carries on as the same "
        "cluster, and the other falls out.",
        swap={".min()": ".max()"},
    ),
    Mistake(
        "leaves-late",
        "Points are leaving only when they end up alone. When a small side falls out, all its "
        "points leave at that lambda, and its own later splits do not count.",
        swap={"leave[node] if size[node] < min_cluster_size else lam": "lam"},
    ),
    Mistake(
        "all-nodes",
        "`home` and `leave` cover every node. Return the first n entries, which are the points.",
        swap={"home[:n], leave[:n]": "home, leave"},
    ),
    Mistake(
        "float-ids",
        "`Z` holds its node numbers as floats. Turn them into integers before you index with them.",
        swap={".astype(int)": ""},
        raises="IndexError",
    ),
]

MOVING_ON = "size[c] * (birth[c] - birth[parent[c]])"

STABILITIES_MISTAKES = [
    Mistake(
        "fallen-only",
        "Only the points that fall out are counted. Those that move into a child were in the "
        "cluster too, until the child's birth.",
        swap={MOVING_ON: "0"},
    ),
    Mistake(
        "from-zero",
        "Each stay is being measured from a lambda of 0. Subtract the cluster's own birth.",
        swap={" - birth[home]": "", " - birth[parent[c]]": ""},
    ),
    Mistake(
        "child-as-one",
        "Each child is being counted as one point. Multiply by the number that it was born with.",
        swap={"size[c] * ": ""},
    ),
    Mistake(
        "no-grandchildren",
        "A child's size is missing the points whose homes are further down. Add sizes up the tree, "
        "children before parents.",
        swap={"size[parent[c]] += size[c]": "pass"},
    ),
    Mistake(
        "stays-to-the-end",
        "Points are earning for a cluster after it has split. Their stay ends at its children's "
        "birth, not at their own `leave`.",
        swap={MOVING_ON: f"stability[c] + {MOVING_ON}"},
    ),
]

SELECT_CLUSTERS_MISTAKES = [
    Mistake(
        "leaves",
        "These are the clusters with no children. A parent replaces its descendants when it is at "
        "least as stable as the best of them together.",
        swap={"stability >= below": "~np.isin(np.arange(len(parent)), parent)"},
    ),
    Mistake(
        "better-child",
        "A cluster is being compared with its better child alone. Compare it with their sum.",
        swap={"+= max(": "= max(below[parent[c]], "},
    ),
    Mistake(
        "children-only",
        "A cluster is being compared with its children's own stabilities. A child that loses "
        "passes up its descendants' total instead.",
        swap={"max(stability[c], below[c])": "stability[c]"},
    ),
    Mistake(
        "nested",
        "Some of these lie inside others. Once a cluster is selected, drop all below it.",
        swap={"wins & ~covered": "wins"},
    ),
]

HDBSCAN_MISTAKES = [
    Mistake(
        "own-home-only",
        "Points whose home lies below a selected cluster have become noise. Pass each selected "
        "cluster's label down to its descendants.",
        swap={"label[c] = label[parent[c]]": "pass"},
    ),
    Mistake(
        "homes",
        "These are the points' homes. Replace each with the selected cluster at or above it.",
        swap={"label[home]": "home"},
    ),
    Mistake(
        "plain-distances",
        "The tree is built on plain distances. Pass `min_samples` to `mutual_reachability`.",
        swap={"(X, min_samples)": "(X, 1)"},
    ),
    Mistake(
        "size-for-samples",
        "`min_cluster_size` is setting the core distances. That is the job of `min_samples`.",
        swap={"(X, min_samples)": "(X, min_cluster_size)"},
    ),
    Mistake(
        "samples-for-size",
        "`min_samples` is deciding which sides are big. That is the job of `min_cluster_size`.",
        swap={"min_cluster_size": "min_samples"},
    ),
    Mistake(
        "children-only",
        "A selected cluster's label reaches its children, but not its deeper descendants.",
        swap={"if not selected[c]": "if selected[parent[c]]"},
    ),
]

KEEPING = "Keeping the stable clusters"
STEPS = [
    TaskPlan(
        "mutual_reachability",
        "Mutual reachability",
        mutual_reachability_checks,
        MUTUAL_REACHABILITY_MISTAKES,
        # The root of a zero is 1e-7 after the dot-product expansion, or 1e-6 after a guard.
        judge=partial(Close, atol=1e-5),
    ),
    TaskPlan(
        "minimum_spanning_tree",
        "Every radius at once",
        spanning_tree_checks,
        SPANNING_TREE_MISTAKES,
    ),
    TaskPlan(
        "condense", "Condensing the tree", condense_checks, CONDENSE_MISTAKES, SameCondensedTree
    ),
    TaskPlan("stabilities", KEEPING, stabilities_checks, STABILITIES_MISTAKES),
    TaskPlan("select_clusters", KEEPING, select_clusters_checks, SELECT_CLUSTERS_MISTAKES),
]

PLAN = ExercisePlan(
    title="HDBSCAN",
    level="advanced",
    minutes=120,
    chapter=5,
    step=2,
    tasks=[
        *STEPS,
        TaskPlan(
            "hdbscan",
            KEEPING,
            hdbscan_checks,
            HDBSCAN_MISTAKES,
            judge=SamePartition,
            uses=tuple(step.function for step in STEPS),
            draws=("labels",),
        ),
    ],
)
