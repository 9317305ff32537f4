"""Wrong answers to the exercise on anomalies. Each docstring states the bug."""

import numpy as np


def kde_log_density__leaves_logs(X_new, X, bandwidth):
    """Exponentiates before adding, so far points underflow."""
    n, d = X.shape
    table = squared_distances(X_new, X) / (2 * bandwidth**2)
    return np.log(np.exp(-table).sum(axis=1)) - np.log(n) - d / 2 * np.log(2 * np.pi * bandwidth**2)


def kde_log_density__epsilon(X_new, X, bandwidth):
    """Guards the logarithm with a tiny constant."""
    n, d = X.shape
    table = squared_distances(X_new, X) / (2 * bandwidth**2)
    return (
        np.log(np.exp(-table).sum(axis=1) + 1e-300)
        - np.log(n)
        - d / 2 * np.log(2 * np.pi * bandwidth**2)
    )


def kde_log_density__no_two(X_new, X, bandwidth):
    """Leaves the 2 out of the exponent."""
    n, d = X.shape
    table = squared_distances(X_new, X) / bandwidth**2
    return logsumexp(-table, axis=1) - np.log(n) - d / 2 * np.log(2 * np.pi * bandwidth**2)


def kde_log_density__counts_new_points(X_new, X, bandwidth):
    """Takes n from the new points."""
    n, d = X_new.shape
    table = squared_distances(X_new, X) / (2 * bandwidth**2)
    return logsumexp(-table, axis=1) - np.log(n) - d / 2 * np.log(2 * np.pi * bandwidth**2)


def kde_log_density__density(X_new, X, bandwidth):
    """Returns the density, not its logarithm."""
    n, d = X.shape
    table = squared_distances(X_new, X) / (2 * bandwidth**2)
    return np.exp(logsumexp(-table, axis=1) - np.log(n) - d / 2 * np.log(2 * np.pi * bandwidth**2))


def kde_log_density__wrong_axis(X_new, X, bandwidth):
    """Adds over the new points."""
    n, d = X.shape
    table = squared_distances(X_new, X) / (2 * bandwidth**2)
    return logsumexp(-table, axis=0) - np.log(n) - d / 2 * np.log(2 * np.pi * bandwidth**2)


def leave_one_out_log_density__subtracts_own(X, bandwidth):
    """Subtracts each point's own kernel from the sum, which loses a tiny density."""
    n, d = X.shape
    table = squared_distances(X, X) / (2 * bandwidth**2)
    return (
        np.log(np.exp(-table).sum(axis=1) - 1)
        - np.log(n - 1)
        - d / 2 * np.log(2 * np.pi * bandwidth**2)
    )


def leave_one_out_log_density__leaves_nothing_out(X, bandwidth):
    """Scores the points by the estimate made from all of them."""
    n, d = X.shape
    table = squared_distances(X, X) / (2 * bandwidth**2)
    return logsumexp(-table, axis=1) - np.log(n) - d / 2 * np.log(2 * np.pi * bandwidth**2)


def leave_one_out_log_density__mean(X, bandwidth):
    """Returns the mean over the points."""
    n, d = X.shape
    table = squared_distances(X, X) / (2 * bandwidth**2)
    np.fill_diagonal(table, np.inf)
    return (
        logsumexp(-table, axis=1).mean() - np.log(n - 1) - d / 2 * np.log(2 * np.pi * bandwidth**2)
    )


def local_outlier_factor__upside_down(X, n_neighbors):
    """Divides the point's density by its neighbours'."""
    D = np.sqrt(squared_distances(X, X))
    np.fill_diagonal(D, np.inf)
    near = np.argsort(D, axis=1)[:, :n_neighbors]
    lengths = np.sort(D, axis=1)[:, :n_neighbors]
    kappa = lengths[:, -1]
    rho = 1 / (np.maximum(lengths, kappa[near]).mean(axis=1) + 1e-10)
    return rho / rho[near].mean(axis=1)


def local_outlier_factor__negated(X, n_neighbors):
    """Returns scikit-learn's negative factor."""
    D = np.sqrt(squared_distances(X, X))
    np.fill_diagonal(D, np.inf)
    near = np.argsort(D, axis=1)[:, :n_neighbors]
    lengths = np.sort(D, axis=1)[:, :n_neighbors]
    kappa = lengths[:, -1]
    rho = 1 / (np.maximum(lengths, kappa[near]).mean(axis=1) + 1e-10)
    return -rho[near].mean(axis=1) / rho


def local_outlier_factor__zero_is_self(X, n_neighbors):
    """Takes every distance of 0 for the point itself."""
    D = np.sqrt(squared_distances(X, X))
    D[D == 0] = np.inf
    near = np.argsort(D, axis=1)[:, :n_neighbors]
    lengths = np.sort(D, axis=1)[:, :n_neighbors]
    kappa = lengths[:, -1]
    rho = 1 / (np.maximum(lengths, kappa[near]).mean(axis=1) + 1e-10)
    return rho[near].mean(axis=1) / rho


def local_outlier_factor__no_guard(X, n_neighbors):
    """Does not add 1e-10."""
    D = np.sqrt(squared_distances(X, X))
    np.fill_diagonal(D, np.inf)
    near = np.argsort(D, axis=1)[:, :n_neighbors]
    lengths = np.sort(D, axis=1)[:, :n_neighbors]
    kappa = lengths[:, -1]
    rho = 1 / np.maximum(lengths, kappa[near]).mean(axis=1)
    return rho[near].mean(axis=1) / rho


def local_outlier_factor__skips_twice(X, n_neighbors):
    """Masks the diagonal, and skips the first column as well."""
    D = np.sqrt(squared_distances(X, X))
    np.fill_diagonal(D, np.inf)
    near = np.argsort(D, axis=1)[:, 1 : n_neighbors + 1]
    lengths = np.sort(D, axis=1)[:, 1 : n_neighbors + 1]
    kappa = lengths[:, -1]
    rho = 1 / (np.maximum(lengths, kappa[near]).mean(axis=1) + 1e-10)
    return rho[near].mean(axis=1) / rho


def local_outlier_factor__minimum(X, n_neighbors):
    """Takes the smaller of the distance and the k-distance."""
    D = np.sqrt(squared_distances(X, X))
    np.fill_diagonal(D, np.inf)
    near = np.argsort(D, axis=1)[:, :n_neighbors]
    lengths = np.sort(D, axis=1)[:, :n_neighbors]
    kappa = lengths[:, -1]
    rho = 1 / (np.minimum(lengths, kappa[near]).mean(axis=1) + 1e-10)
    return rho[near].mean(axis=1) / rho


def local_outlier_factor__keeps_ties(X, n_neighbors):
    """Keeps every point that ties for the last place, as the paper does."""
    D = np.sqrt(squared_distances(X, X))
    np.fill_diagonal(D, np.inf)
    lengths = np.sort(D, axis=1)[:, :n_neighbors]
    kappa = lengths[:, -1]
    near = D <= kappa[:, None]
    rho = 1 / (np.maximum(D, kappa).mean(axis=1, where=near) + 1e-10)
    return near @ rho / near.sum(axis=1) / rho


def grow_tree__any_feature(X, max_depth, rng):
    """Draws from all the features, constant or not."""
    if len(X) <= 1:
        return len(X)
    choices = np.flatnonzero(X.min(axis=0) < X.max(axis=0))
    if max_depth == 0 or len(choices) == 0:
        return len(X)
    f = rng.integers(X.shape[1])
    t = rng.uniform(X[:, f].min(), X[:, f].max())
    mask = X[:, f] < t
    return f, t, grow_tree(X[mask], max_depth - 1, rng), grow_tree(X[~mask], max_depth - 1, rng)


def grow_tree__gives_up(X, max_depth, rng):
    """Makes a leaf when the feature drawn is constant."""
    choices = np.flatnonzero(X.min(axis=0) < X.max(axis=0))
    if max_depth == 0 or len(choices) == 0:
        return len(X)
    f = rng.integers(X.shape[1])
    if f not in choices:
        return len(X)
    t = rng.uniform(X[:, f].min(), X[:, f].max())
    mask = X[:, f] < t
    return f, t, grow_tree(X[mask], max_depth - 1, rng), grow_tree(X[~mask], max_depth - 1, rng)


def grow_tree__depth_kept(X, max_depth, rng):
    """Passes the same depth limit down."""
    choices = np.flatnonzero(X.min(axis=0) < X.max(axis=0))
    if max_depth == 0 or len(choices) == 0:
        return len(X)
    f = rng.choice(choices)
    t = rng.uniform(X[:, f].min(), X[:, f].max())
    mask = X[:, f] < t
    return f, t, grow_tree(X[mask], max_depth, rng), grow_tree(X[~mask], max_depth, rng)


def grow_tree__sides_swapped(X, max_depth, rng):
    """Sends the rows above the threshold left."""
    choices = np.flatnonzero(X.min(axis=0) < X.max(axis=0))
    if max_depth == 0 or len(choices) == 0:
        return len(X)
    f = rng.choice(choices)
    t = rng.uniform(X[:, f].min(), X[:, f].max())
    mask = X[:, f] > t
    return f, t, grow_tree(X[mask], max_depth - 1, rng), grow_tree(X[~mask], max_depth - 1, rng)


def grow_tree__random_gap(X, max_depth, rng):
    """Cuts in a gap chosen uniformly, whatever its width."""
    choices = np.flatnonzero(X.min(axis=0) < X.max(axis=0))
    if max_depth == 0 or len(choices) == 0:
        return len(X)
    f = rng.choice(choices)
    values = np.unique(X[:, f])
    gap = rng.integers(len(values) - 1)
    t = rng.uniform(values[gap], values[gap + 1])
    mask = X[:, f] < t
    return f, t, grow_tree(X[mask], max_depth - 1, rng), grow_tree(X[~mask], max_depth - 1, rng)


def grow_tree__by_range(X, max_depth, rng):
    """Draws features in proportion to their ranges."""
    choices = np.flatnonzero(X.min(axis=0) < X.max(axis=0))
    if max_depth == 0 or len(choices) == 0:
        return len(X)
    f = rng.choice(X.shape[1], p=np.ptp(X, axis=0) / np.ptp(X, axis=0).sum())
    t = rng.uniform(X[:, f].min(), X[:, f].max())
    mask = X[:, f] < t
    return f, t, grow_tree(X[mask], max_depth - 1, rng), grow_tree(X[~mask], max_depth - 1, rng)


def grow_tree__own_generator(X, max_depth, rng):
    """Draws the threshold from a generator of its own."""
    choices = np.flatnonzero(X.min(axis=0) < X.max(axis=0))
    if max_depth == 0 or len(choices) == 0:
        return len(X)
    f = rng.choice(choices)
    t = np.random.default_rng().uniform(X[:, f].min(), X[:, f].max())
    mask = X[:, f] < t
    return f, t, grow_tree(X[mask], max_depth - 1, rng), grow_tree(X[~mask], max_depth - 1, rng)


def grow_tree__leaf_of_rows(X, max_depth, rng):
    """A leaf holds its rows, not their number."""
    choices = np.flatnonzero(X.min(axis=0) < X.max(axis=0))
    if max_depth == 0 or len(choices) == 0:
        return X
    f = rng.choice(choices)
    t = rng.uniform(X[:, f].min(), X[:, f].max())
    mask = X[:, f] < t
    return f, t, grow_tree(X[mask], max_depth - 1, rng), grow_tree(X[~mask], max_depth - 1, rng)


def average_path_length__no_two(size):
    """Forgets to double the sum."""
    return sum(1 / i for i in range(2, size + 1))


def average_path_length__log2(size):
    """Takes the depth of a balanced tree."""
    return np.log2(size)


def path_lengths__ties_go_left(X, tree):
    """Sends a row on the threshold left."""
    if not isinstance(tree, tuple):
        return np.full(len(X), average_path_length(tree))
    f, t, left, right = tree
    mask, result = X[:, f] <= t, np.zeros(len(X))
    result[mask] = 1 + path_lengths(X[mask], left)
    result[~mask] = 1 + path_lengths(X[~mask], right)
    return result


def path_lengths__concatenated(X, tree):
    """Joins the two sides' lengths, which reorders the rows."""
    if not isinstance(tree, tuple):
        return np.full(len(X), average_path_length(tree))
    f, t, left, right = tree
    mask, result = X[:, f] < t, np.zeros(len(X))
    result[mask] = 1 + path_lengths(X[mask], left)
    result[~mask] = 1 + path_lengths(X[~mask], right)
    return np.concatenate([result[mask], result[~mask]])


def path_lengths__integers(X, tree):
    """Keeps the lengths in an array of integers."""
    if not isinstance(tree, tuple):
        return np.full(len(X), average_path_length(tree))
    f, t, left, right = tree
    mask, result = X[:, f] < t, np.zeros(len(X), dtype=int)
    result[mask] = 1 + path_lengths(X[mask], left)
    result[~mask] = 1 + path_lengths(X[~mask], right)
    return result


def path_lengths__first_column(X, tree):
    """Always compares the first feature."""
    if not isinstance(tree, tuple):
        return np.full(len(X), average_path_length(tree))
    _, t, left, right = tree
    mask, result = X[:, 0] < t, np.zeros(len(X))
    result[mask] = 1 + path_lengths(X[mask], left)
    result[~mask] = 1 + path_lengths(X[~mask], right)
    return result


def isolation_forest__with_replacement(X, rng, n_trees=100, sample_size=256):
    """Samples with replacement."""
    m = min(sample_size, len(X))
    limit, runs = int(np.ceil(np.log2(m))), []
    for _ in range(n_trees):
        rows = rng.choice(len(X), size=m)
        runs.append(path_lengths(X, grow_tree(X[rows], limit, rng)))
    return 2 ** (-np.mean(runs, axis=0) / average_path_length(m))


def isolation_forest__one_sample(X, rng, n_trees=100, sample_size=256):
    """Draws one sample for all the trees."""
    m = min(sample_size, len(X))
    limit, runs = int(np.ceil(np.log2(m))), []
    rows = rng.choice(len(X), size=m, replace=False)
    for _ in range(n_trees):
        runs.append(path_lengths(X, grow_tree(X[rows], limit, rng)))
    return 2 ** (-np.mean(runs, axis=0) / average_path_length(m))


def isolation_forest__mean_of_scores(X, rng, n_trees=100, sample_size=256):
    """Averages the trees' scores, not their path lengths."""
    m = min(sample_size, len(X))
    limit, runs = int(np.ceil(np.log2(m))), []
    for _ in range(n_trees):
        rows = rng.choice(len(X), size=m, replace=False)
        runs.append(path_lengths(X, grow_tree(X[rows], limit, rng)))
    return np.mean(2 ** (-np.array(runs) / average_path_length(m)), axis=0)


def isolation_forest__depth_rounded_down(X, rng, n_trees=100, sample_size=256):
    """Rounds the depth limit down."""
    m = min(sample_size, len(X))
    limit, runs = int(np.log2(m)), []
    for _ in range(n_trees):
        rows = rng.choice(len(X), size=m, replace=False)
        runs.append(path_lengths(X, grow_tree(X[rows], limit, rng)))
    return 2 ** (-np.mean(runs, axis=0) / average_path_length(m))


def isolation_forest__depth_from_all_rows(X, rng, n_trees=100, sample_size=256):
    """Takes the depth limit from n."""
    m = min(sample_size, len(X))
    limit, runs = int(np.ceil(np.log2(len(X)))), []
    for _ in range(n_trees):
        rows = rng.choice(len(X), size=m, replace=False)
        runs.append(path_lengths(X, grow_tree(X[rows], limit, rng)))
    return 2 ** (-np.mean(runs, axis=0) / average_path_length(m))


def isolation_forest__hundred_trees(X, rng, n_trees=100, sample_size=256):
    """Always grows 100 trees."""
    m = min(sample_size, len(X))
    limit, runs = int(np.ceil(np.log2(m))), []
    for _ in range(100):
        rows = rng.choice(len(X), size=m, replace=False)
        runs.append(path_lengths(X, grow_tree(X[rows], limit, rng)))
    return 2 ** (-np.mean(runs, axis=0) / average_path_length(m))


def isolation_forest__path_lengths(X, rng, n_trees=100, sample_size=256):
    """Returns the mean path lengths."""
    m = min(sample_size, len(X))
    limit, runs = int(np.ceil(np.log2(m))), []
    for _ in range(n_trees):
        rows = rng.choice(len(X), size=m, replace=False)
        runs.append(path_lengths(X, grow_tree(X[rows], limit, rng)))
    return np.mean(runs, axis=0)


def isolation_forest__all_rows(X, rng, n_trees=100, sample_size=256):
    """Grows every tree from all the rows."""
    m = min(sample_size, len(X))
    limit, runs = int(np.ceil(np.log2(m))), []
    for _ in range(n_trees):
        runs.append(path_lengths(X, grow_tree(X, limit, rng)))
    return 2 ** (-np.mean(runs, axis=0) / average_path_length(m))


def isolation_forest__global_sample(X, rng, n_trees=100, sample_size=256):
    """Draws the samples from a generator of its own."""
    m = min(sample_size, len(X))
    limit, runs = int(np.ceil(np.log2(m))), []
    for _ in range(n_trees):
        rows = np.random.default_rng().choice(len(X), size=m, replace=False)
        runs.append(path_lengths(X, grow_tree(X[rows], limit, rng)))
    return 2 ** (-np.mean(runs, axis=0) / average_path_length(m))


def grow_tree__nearly_equal(X, max_depth, rng):
    """Takes rows that are close to be equal."""
    varying = np.flatnonzero(~np.isclose(X.min(axis=0), X.max(axis=0)))
    if max_depth == 0 or not varying.size:
        return len(X)
    f = rng.choice(varying)
    t = rng.uniform(X[:, f].min(), X[:, f].max())
    sides = X[X[:, f] < t], X[X[:, f] >= t]
    return f, t, *(grow_tree(side, max_depth - 1, rng) for side in sides)


def leave_one_out_log_density__finite_diagonal(X, bandwidth):
    """Puts a large number on the diagonal, for infinity."""
    n, d = X.shape
    h = bandwidth
    D = squared_distances(X, X).astype(float)
    np.fill_diagonal(D, 1e10)
    return logsumexp(-D / (2 * h**2), 1) - np.log(n - 1) - d / 2 * np.log(2 * np.pi * h**2)


def grow_tree__avoids_the_ends(X, max_depth, rng):
    """Keeps the threshold away from the ends of the range."""
    lo, hi = X.min(0), X.max(0)
    V = np.flatnonzero(hi > lo)
    if max_depth == 0 or len(V) == 0:
        return len(X)
    j = int(rng.choice(V))
    t = float(lo[j] + rng.uniform(0.1, 0.9) * (hi[j] - lo[j]))
    L = X[:, j] < t
    return (j, t, grow_tree(X[L], max_depth - 1, rng), grow_tree(X[~L], max_depth - 1, rng))


def isolation_forest__uncapped_depth(X, rng, n_trees=100, sample_size=256):
    """Takes the depth limit from sample_size, even when X has fewer rows."""
    n = len(X)
    m = min(sample_size, n)
    depth = int(np.ceil(np.log2(sample_size)))
    T = []
    for _ in range(n_trees):
        rows = rng.choice(n, m, replace=False)
        T.append(path_lengths(X, grow_tree(X[rows], depth, rng)))
    return 2 ** (-np.mean(T, 0) / average_path_length(m))


def isolation_forest__at_most_256(X, rng, n_trees=100, sample_size=256):
    """Never samples more than 256 rows."""
    n = len(X)
    m = min(sample_size, n, 256)
    depth = int(np.ceil(np.log2(m)))
    T = []
    for _ in range(n_trees):
        rows = rng.choice(n, m, replace=False)
        T.append(path_lengths(X, grow_tree(X[rows], depth, rng)))
    return 2 ** (-np.mean(T, 0) / average_path_length(m))


def local_outlier_factor__every_tie(X, n_neighbors):
    """Takes every point within the k-distance as a neighbour, so ties give more than k."""
    D = np.sqrt(squared_distances(X, X)) + np.diag(np.full(len(X), np.inf))
    kappa = np.sort(D)[:, n_neighbors - 1]
    near = [np.flatnonzero(row <= limit) for row, limit in zip(D, kappa)]
    rho = np.array([1 / (np.maximum(d[N], kappa[N]).mean() + 1e-10) for d, N in zip(D, near)])
    return np.array([rho[N].mean() for N in near]) / rho


def grow_tree__by_variance(X, max_depth, rng):
    """Takes a feature to vary if its variance is above 0, as rounding can make it."""
    if max_depth == 0 or (X == X[0]).all():
        return len(X)
    f = rng.choice(np.flatnonzero(X.var(axis=0) > 0))
    t = rng.uniform(X[:, f].min(), X[:, f].max())
    below = X[:, f] < t
    return f, t, grow_tree(X[below], max_depth - 1, rng), grow_tree(X[~below], max_depth - 1, rng)


def grow_tree__one_seed_for_both_sides(X, max_depth, rng):
    """Gives both children a new generator with the same seed."""
    if max_depth == 0 or (X == X[0]).all():
        return len(X)
    f = rng.choice(np.flatnonzero(np.ptp(X, axis=0)))
    t, seed = rng.uniform(X[:, f].min(), X[:, f].max()), rng.integers(2**31)
    sides = X[X[:, f] < t], X[X[:, f] >= t]
    return f, t, *(grow_tree(side, max_depth - 1, np.random.default_rng(seed)) for side in sides)
