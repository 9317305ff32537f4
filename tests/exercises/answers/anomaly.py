import numpy as np

EQUIVALENT_MUTANTS = {
    "grow_tree: below = X[:, feature] < threshold  ->  below = X[:, feature] <= threshold": (
        "A random real threshold never equals a row's value."
    ),
    "leave_one_out_log_density: return logsumexp(exponents, axis=1) - np.log(n - 1) - log_volume"
    "  ->  return logsumexp(exponents, axis=0) - np.log(n - 1) - log_volume": (
        "The table is symmetric."
    ),
    "local_outlier_factor: neighbours = np.argpartition(D, n_neighbors - 1)[:, :n_neighbors]  ->  "
    "neighbours = np.argpartition(D, n_neighbors - 0)[:, :n_neighbors]": (
        "The k entries before entry k are the k smallest too."
    ),
    "local_outlier_factor: density = 1 / (reach.mean(axis=1) + 1e-10)  ->  "
    "density = 1 / (reach.sum(axis=1) + 1e-10)": "The k cancels in the ratio of the densities.",
}


def kde_log_density__loops(X_new, X, bandwidth):
    result = []
    for x in X_new:
        logs = [
            sum(-0.5 * ((x - p) / bandwidth) ** 2 - np.log(bandwidth * np.sqrt(2 * np.pi)))
            for p in X
        ]
        top = max(logs)
        result.append(top + np.log(np.mean([np.exp(each - top) for each in logs])))
    return result


def kde_log_density__rescaled(X_new, X, bandwidth):
    A, B = X_new / bandwidth, X / bandwidth
    table = A @ B.T - (A**2).sum(axis=1)[:, None] / 2 - (B**2).sum(axis=1) / 2
    volume = (np.sqrt(2 * np.pi) * bandwidth) ** X.shape[1]
    return np.logaddexp.reduce(table, axis=1) - np.log(len(X) * volume)


def kde_log_density__from_the_nearest(X_new, X, bandwidth):
    z = np.linalg.norm(X[:, None] - X_new, axis=2) / bandwidth
    nearest = z.min(axis=0)
    shares = np.exp((nearest**2 - z**2) / 2).mean(axis=0)
    return np.log(shares / (2 * np.pi * bandwidth**2) ** (X.shape[1] / 2)) - nearest**2 / 2


def leave_one_out_log_density__deleting(X, bandwidth):
    return [kde_log_density(X[[i]], np.delete(X, i, axis=0), bandwidth)[0] for i in range(len(X))]


def leave_one_out_log_density__off_the_diagonal(X, bandwidth):
    n, d = X.shape
    others = squared_distances(X, X)[~np.eye(n, dtype=bool)].reshape(n, n - 1)
    logs = -0.5 * (others / bandwidth**2 + d * np.log(2 * np.pi)) - d * np.log(bandwidth)
    return logsumexp(logs - np.log(n - 1), 1)


def leave_one_out_log_density__weights(X, bandwidth):
    n, d = X.shape
    with np.errstate(divide="ignore"):
        weights = np.log((1 - np.eye(n)) / (n - 1))
    logs = weights - ((X[:, None] - X) ** 2).sum(axis=2) / 2 / bandwidth**2
    return logsumexp(logs, 0) - d * np.log(2 * np.pi * bandwidth**2) / 2


def local_outlier_factor__loops(X, n_neighbors):
    def distance(i, j):
        return np.linalg.norm(X[i] - X[j])

    rows = range(len(X))
    near = [
        sorted((j for j in reversed(rows) if j != i), key=lambda j: distance(i, j))[:n_neighbors]
        for i in rows
    ]
    kappa = [distance(i, near[i][-1]) for i in rows]
    rho = [1 / (np.mean([max(distance(i, j), kappa[j]) for j in near[i]]) + 1e-10) for i in rows]
    return [np.mean([rho[j] / rho[i] for j in near[i]]) for i in rows]


def local_outlier_factor__skipping_the_first(X, n_neighbors):
    norms = (X**2).sum(axis=1)
    D = np.sqrt(np.maximum(norms[:, None] + norms - 2 * X @ X.T, 0))
    near = np.argsort(D)[:, 1 : n_neighbors + 1]
    reach = np.maximum(D, np.sort(D)[:, n_neighbors])
    spread = np.take_along_axis(reach, near, axis=1).mean(axis=1) + 1e-10
    return (spread[:, None] / spread[near]).mean(axis=1)


def local_outlier_factor__mask(X, n_neighbors):
    D = np.sqrt(squared_distances(X, X))
    near = (D + np.diag([np.inf] * len(X))).argsort().argsort() < n_neighbors
    kappa = (D * near).max(axis=1)
    rho = 1 / ((np.maximum(D, kappa) * near).sum(axis=1) / n_neighbors + 1e-10)
    return near @ rho / n_neighbors / rho


def grow_tree__redrawing(X, max_depth, rng):
    if max_depth < 1 or (X[0] == X).all():
        return np.int64(len(X))
    while np.ptp(column := X[:, (f := int(rng.random() * X.shape[1]))]) == 0:
        pass
    t = column.max() - rng.random() * np.ptp(column)
    right = grow_tree__redrawing(X[column > t], max_depth - 1, rng)
    return [f, t, grow_tree__redrawing(X[column <= t], max_depth - 1, rng), right]


def grow_tree__plain_python(X, max_depth, rng):
    def grow(rows, depth):
        spans = [(f, min(c), max(c)) for f, c in enumerate(zip(*rows, strict=True))]
        spans = [span for span in spans if span[1] != span[2]]
        if depth >= max_depth or not spans:
            return len(rows)
        rng.shuffle(spans)
        f, low, high = spans[0]
        t = float(rng.uniform(low, high))
        sides = [row for row in rows if row[f] < t], [row for row in rows if row[f] >= t]
        return (f, t, *(grow(side, depth + 1) for side in sides))

    return grow(X.tolist(), 0)


def grow_tree__thresholds_first(X, max_depth, rng):
    thresholds = rng.uniform(X.min(axis=0), X.max(axis=0))
    if not max_depth or len(np.unique(X, axis=0)) == 1:
        return X.shape[0]
    f = np.argmax(rng.random(X.shape[1]) * (np.ptp(X, axis=0) > 0))
    below = X[:, f] < thresholds[f]
    sides = [grow_tree__thresholds_first(X[side], max_depth - 1, rng) for side in (below, ~below)]
    return f, thresholds[f], *sides


def average_path_length__as_in_the_paper(size):
    return 2 * sum(1 / i for i in range(1, size)) - 2 * (size - 1) / size


def average_path_length__loop(size):
    total = 0
    while size > 1:
        total, size = total + 2 / size, size - 1
    return total


def average_path_length__harmonic(size):
    return 2 * (np.cumsum(1 / np.arange(1, size + 1))[-1] - 1)


def path_lengths__walking(X, tree):
    lengths = []
    for x in X:
        node, cuts = tree, 0
        while type(node) is tuple:
            node, cuts = node[2] if x[node[0]] < node[1] else node[3], cuts + 1
        lengths.append(cuts + average_path_length(node))
    return lengths


def path_lengths__both_sides(X, tree):
    if isinstance(tree, int):
        return np.zeros(len(X)) + average_path_length(tree)
    f, t, *sides = tree
    left, right = (path_lengths__both_sides(X, side) for side in sides)
    return np.where(X[:, f] >= t, right, left) + 1


def path_lengths__stack(X, tree):
    lengths, stack = np.zeros(len(X)), [(tree, np.arange(len(X)), 0)]
    while stack:
        node, rows, depth = stack.pop()
        if isinstance(node, tuple):
            left = X[rows, node[0]] < node[1]
            stack += [(node[2], rows[left], depth + 1), (node[3], rows[~left], depth + 1)]
        else:
            lengths[rows] = depth + average_path_length(node)
    return lengths


def isolation_forest__plain_python(X, rng, n_trees=100, sample_size=256):
    def c(size):
        return sum(2 / i for i in range(2, size + 1))

    def grow(rows, depth):
        varying = [f for f in range(len(rows[0])) if len({row[f] for row in rows}) > 1]
        if 2**depth >= m or not varying:
            return {"size": len(rows)}
        f = rng.choice(varying)
        t = rng.uniform(min(row[f] for row in rows), max(row[f] for row in rows))
        sides = {s: grow([r for r in rows if (r[f] < t) == s], depth + 1) for s in (True, False)}
        return {"f": f, "t": t, **sides}

    def path(x, node):
        return c(node["size"]) if "size" in node else 1 + path(x, node[x[node["f"]] < node["t"]])

    m = min(len(X), sample_size)
    trees = [grow(rng.permutation(X)[:m].tolist(), 0) for _ in range(n_trees)]
    return [0.5 ** (sum(path(x, tree) for tree in trees) / n_trees / c(m)) for x in X]


def isolation_forest__samples_first(X, rng, n_trees=100, sample_size=256):
    samples = rng.random((n_trees, len(X))).argsort()[:, :sample_size]
    m = samples.shape[1]
    lengths = [path_lengths(X, grow_tree(X[rows], (m - 1).bit_length(), rng)) for rows in samples]
    return np.exp2(-np.mean(lengths, axis=0) / average_path_length(m))


def isolation_forest__a_generator_each(X, rng, n_trees=100, sample_size=256):
    scores = np.ones(len(X))
    for own in rng.spawn(n_trees):
        sample = own.choice(X, sample_size, replace=False) if len(X) > sample_size else X
        tree = grow_tree(sample, np.ceil(np.log2(len(sample))), own)
        scores *= 2 ** (-path_lengths(X, tree) / average_path_length(len(sample)) / n_trees)
    return scores


def average_path_length__recursive(size):
    return 0.0 if size == 1 else average_path_length(size - 1) + 2 / size


def kde_log_density__guarded_variance(X_new, X, bandwidth):
    n, d = X.shape
    h = bandwidth
    L = -squared_distances(X_new, X) / (2 * h**2 + 1e-12)
    return logsumexp(L, 1) - np.log(n) - d / 2 * np.log(2 * np.pi * h**2)


def grow_tree__guarded_range(X, max_depth, rng):
    lo, hi = X.min(0), X.max(0)
    V = np.flatnonzero(hi - lo > 1e-12)
    if max_depth == 0 or len(V) == 0:
        return len(X)
    j = int(rng.choice(V))
    t = float(rng.uniform(lo[j], hi[j]))
    L = X[:, j] < t
    return (j, t, grow_tree(X[L], max_depth - 1, rng), grow_tree(X[~L], max_depth - 1, rng))


def local_outlier_factor__guards_the_sum(X, n_neighbors):
    D = np.sqrt(squared_distances(X, X))
    np.fill_diagonal(D, np.inf)
    near = np.argsort(D, axis=1)[:, :n_neighbors]
    lengths = np.sort(D, axis=1)[:, :n_neighbors]
    kappa = lengths[:, -1]
    rho = n_neighbors / (np.maximum(lengths, kappa[near]).sum(axis=1) + 1e-10)
    return rho[near].mean(axis=1) / rho


def local_outlier_factor__epsilon_under_the_root(X, n_neighbors):
    D = np.sqrt(squared_distances(X, X) + 1e-12)
    np.fill_diagonal(D, np.inf)
    near, lengths = np.argsort(D)[:, :n_neighbors], np.sort(D)[:, :n_neighbors]
    rho = 1 / (np.maximum(lengths, lengths[near, -1]).mean(axis=1) + 1e-10)
    return rho[near].mean(axis=1) / rho
