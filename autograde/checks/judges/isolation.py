"""Judges for isolation trees and forests, which have no single right result."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from autograde.arrays import Array
from autograde.checks.formatting import show, show_number
from autograde.checks.judges.reading import read_array
from autograde.checks.model import Judge, Malformed, Wrong

QUARTERS = ("lowest", "second", "third", "highest")
# Two fair cuts agree to 1e-6 about twice in a million, so six such pairs are no accident.
MOST_TWINS = 5

FORM = (
    "tree-form",
    "A leaf is one integer, its number of rows. Any other node is `(feature, threshold, left, "
    "right)`, where `feature` is a column's index and `left` and `right` are trees.",
)
LEAF_SIZE = (
    "leaf-size",
    "A leaf does not hold the number of rows that reach it. Rows below the threshold go to `left` "
    "and the others to `right`, and a leaf counts them all, equal or not.",
)
TOO_SOON = (
    "stops-early",
    "A leaf comes too soon. Stop only when `max_depth` cuts lie above the node, or when no feature "
    "varies at all among its rows. If one feature is constant, another may still be cut.",
)
TOO_DEEP = (
    "too-deep",
    "The tree goes deeper than `max_depth` cuts. Each child has one cut fewer left than its "
    "parent, and a node with none left is a leaf.",
)
CONSTANT = (
    "constant-feature",
    "A cut is on a feature that does not vary in its node. Draw only from those that do, among the "
    "node's own rows, and make a leaf if there are none.",
)
OUTSIDE = (
    "outside-the-node",
    "A threshold has all of its node's rows on one side. Draw it between the least and the "
    "greatest value of the chosen feature, among the rows of that node alone.",
)
ON_A_ROW = (
    "on-a-row",
    "A threshold is exactly a row's value. It must be a real number, drawn uniformly from the "
    "feature's range: not one of the values, their median or a whole number.",
)
FEATURE_DRAW = (
    "feature-draw",
    "The features do not have equal chances. Draw one afresh at every node, uniformly from all "
    "that vary there, whatever their spread.",
)
THRESHOLD_DRAW = (
    "threshold-draw",
    "The thresholds are not spread evenly over the feature's range. Draw each afresh and "
    "uniformly, wherever in that range the rows lie.",
)
SIDES_ALIKE = (
    "sides-alike",
    "The two sides of a cut get the same random numbers. Pass `rng` itself to both, and not a copy "
    "of it or a new generator with the same seed.",
)
NOT_A_SCORE = (
    "not-a-score",
    "A score must lie between 0 and 1. It is 2 to the power of minus the mean path length over "
    "c(m), where m is the size of the sample.",
)
WRONG_PATHS = (
    "wrong-paths",
    "The scores are not those of the mean path lengths. Is the exponent minus the mean over the "
    "trees, divided by c of the sample's size? Does every tree have its own sample, drawn from all "
    "the rows without replacement, and its own random cuts?",
)
WRONG_TOTAL = (
    "wrong-total",
    "On this data all trees have one shape, and these scores do not come from it. Is the sample "
    "drawn without replacement? Is the depth limit log2 of the sample's size, rounded up? Are the "
    "path lengths averaged first, and turned into a score once?",
)
NEIGHBOURING_ROWS = (
    "neighbouring-rows",
    "Too many samples come from one part of `X`. Is each a run of neighbouring rows? The rows may "
    "be sorted, so draw every tree's sample afresh from all of them, with `rng.choice`.",
)
TREE_COUNT = "tree-count", "The mean is not over `n_trees` trees. Grow exactly that many."


@dataclass(frozen=True)
class IsolationTree(Judge):
    """Any tree that the rules allow."""

    X: Array
    max_depth: int

    def examine(self, value: Any) -> None:
        list(self.cuts(value, self.X))

    def cuts(self, node: Any, rows: Array, path: str = "") -> Iterator[tuple[int, float]]:
        """Each cut's feature, and how far along the range it falls. The larger side comes first."""
        name = f"The node `{path[1:]}`" if path else "The root"
        low, high = rows.min(axis=0), rows.max(axis=0)
        may_cut = path.count(".") < self.max_depth
        if type(node) is int:
            if node != len(rows):
                raise Wrong(f"{name} is the leaf {node}, but its size is {len(rows)}.", LEAF_SIZE)
            if may_cut and (low < high).any():
                raise Wrong(f"{name} is a leaf, but its rows can still be cut.", TOO_SOON)
            return
        if not _is_cut(node, len(low)):
            raise Malformed(f"{name} is neither a leaf nor a cut.", FORM)
        feature, threshold, left, right = node
        if not may_cut:
            raise Wrong(f"{name} is at depth {self.max_depth}, but is cut again.", TOO_DEEP)
        values, least, most = rows[:, feature], low[feature], high[feature]
        if least == most:
            raise Wrong(f"{name} cuts feature {feature}, which is constant there.", CONSTANT)
        cut = f"{name} cuts feature {feature} at {show_number(threshold)}"
        if threshold in values:
            raise Wrong(f"{cut}, which is a row's own value.", ON_A_ROW)
        if not least < threshold < most:
            span = f"{show_number(least)} to {show_number(most)}"
            raise Wrong(f"{cut}, but there it runs from {span}.", OUTSIDE)
        yield feature, (threshold - least) / (most - least)
        below = values < threshold
        sides = [(left, rows[below], f"{path}.left"), (right, rows[~below], f"{path}.right")]
        for side in sorted(sides, key=lambda side: -len(side[1])):
            yield from self.cuts(*side)

    def describe(self) -> str:
        return f"an isolation tree of these rows, of depth {self.max_depth} at most"


def _is_cut(node: Any, d: int) -> bool:
    if not isinstance(node, list) or len(node) != 4:
        return False
    return type(node[0]) is int and 0 <= node[0] < d and type(node[1]) in (int, float)


@dataclass(frozen=True)
class FairCuts(Judge):
    """For many seeds: each tree's first two cuts are uniform, and no cut copies another.

    All the features must vary in the root, and in the larger of its sides.
    """

    each: IsolationTree
    per_feature: tuple[int, int]  # the fewest and the most trees
    per_quarter: tuple[int, int]
    per_tenth: tuple[int, int]

    def examine(self, value: Any) -> None:
        trees = [list(self.each.cuts(tree, self.each.X)) for tree in value]
        cuts = np.array([tree[:2] for tree in trees])
        features, places, d = cuts[..., 0], cuts[..., 1], self.each.X.shape[1]
        for turn, which in enumerate(("The first cut", "The next cut on the larger side")):
            for feature in range(d):
                event = f"{which} was on feature {feature}"
                _tally(features[:, turn] == feature, self.per_feature, d, event, FEATURE_DRAW)
            for quarter, name in enumerate(QUARTERS):
                event = f"{which} fell in the {name} quarter of the range"
                inside = places[:, turn] // 0.25 == quarter
                _tally(inside, self.per_quarter, 4, event, THRESHOLD_DRAW)
            event = f"{which} fell within a twentieth of the range from either end"
            _tally(abs(places[:, turn] - 0.5) > 0.45, self.per_tenth, 10, event, THRESHOLD_DRAW)
        event = "The first cut and the next used the same"
        same = features[:, 0] == features[:, 1]
        _tally(same, self.per_feature, d, f"{event} feature", FEATURE_DRAW)
        same = places[:, 0] // 0.25 == places[:, 1] // 0.25
        _tally(same, self.per_quarter, 4, f"{event} quarter of their ranges", THRESHOLD_DRAW)
        twins = sum(abs(tree[1][1] - tree[2][1]) < 1e-6 for tree in trees if len(tree) > 2)
        if twins > MOST_TWINS:
            problem = f"In {twins} trees, both sides were cut equally far along their ranges."
            raise Wrong(problem, SIDES_ALIKE)

    def describe(self) -> str:
        return "trees whose features and thresholds are all drawn uniformly"


def _tally(
    happened: Array, allowed: tuple[int, int], one_in: int, event: str, reason: tuple[str, str]
) -> None:
    count, trees = happened.sum(), len(happened)
    if not allowed[0] <= count <= allowed[1]:
        expected = f"about {trees / one_in:.0f} were expected"
        raise Wrong(f"{event} in {count} of {trees} trees, where {expected}.", reason)


def _paths(value: Any, n: int, normaliser: float) -> Array:
    """The mean path lengths that these scores stand for."""
    scores = read_array(value, (n,))
    for row in np.flatnonzero((scores <= 0) | (scores >= 1))[:1]:
        raise Wrong(f"Row {row} has the score {show_number(scores[row])}.", NOT_A_SCORE)
    return -normaliser * np.log2(scores)


@dataclass(frozen=True)
class Scores(Judge):
    """Any scores at all."""

    n: int

    def examine(self, value: Any) -> None:
        _paths(value, self.n, 1)

    def describe(self) -> str:
        return f"{self.n} scores between 0 and 1"


@dataclass(frozen=True)
class MeanPaths(Judge):
    """Scores whose mean path lengths are as near to the expected ones as chance allows."""

    normaliser: float
    expected: Array  # (n,)
    allowed: Array  # (n, 2): the shortest and the longest

    def examine(self, value: Any) -> None:
        paths = _paths(value, len(self.expected), self.normaliser)
        shortest, longest = self.allowed.T
        for row in np.flatnonzero((paths < shortest - 1e-5) | (paths > longest + 1e-5))[-1:]:
            raise Wrong(
                f"Row {row} has the score of a mean path length of {paths[row]:.3f}, where about "
                f"{self.expected[row]:.3f} was expected.",
                WRONG_PATHS,
            )

    def describe(self) -> str:
        return f"about {show((2 ** (-self.expected / self.normaliser)).round(2))}"


@dataclass(frozen=True)
class MixedSamples(Judge):
    """For samples of three from two equal piles, one after the other: few keep to a single pile.

    Such a tree gives every row a path of 5/3, which is c(3). Any other gives 1 and 2 to the piles.
    """

    n: int
    n_trees: int
    most: int  # trees that keep to one pile

    def examine(self, value: Any) -> None:
        mean = _paths(value, self.n, 5 / 3).mean()
        unmixed = 6 * (mean - 1.5) * self.n_trees
        if abs(unmixed - round(unmixed)) > 0.01 or not 0 <= round(unmixed) <= self.n_trees:
            problem = f"No {self.n_trees} trees give these rows a mean path length of {mean:.4f}."
            raise Wrong(problem, WRONG_PATHS)
        if round(unmixed) > self.most:
            raise Wrong(
                f"By the scores, {unmixed:.0f} of the {self.n_trees} samples came from one half of "
                "the rows alone, where about a quarter should.",
                NEIGHBOURING_ROWS,
            )

    def describe(self) -> str:
        return "scores from trees of which about three in four were grown from both piles"


@dataclass(frozen=True)
class OneShape(Judge):
    """For data on which every tree hands out the same path lengths, though to different rows."""

    normaliser: float
    lengths: Array  # (n,), from one tree
    n_trees: int

    def examine(self, value: Any) -> None:
        paths = _paths(value, len(self.lengths), self.normaliser)
        if abs(paths.mean() - self.lengths.mean()) > 1e-5:
            raise Wrong(
                f"The scores stand for path lengths that average {paths.mean():.4f} over the rows, "
                f"but in every tree they average {self.lengths.mean():.4f}.",
                WRONG_TOTAL,
            )
        totals = paths * self.n_trees
        if not (self.lengths % 1).any() and np.abs(totals - totals.round()).max() > 1e-4:
            problem = f"No {self.n_trees} whole path lengths have the means behind these scores."
            raise Wrong(problem, TREE_COUNT)

    def describe(self) -> str:
        return f"scores from trees whose path lengths are {show(self.lengths)}, in any order"
