import numpy as np

from autograde.given import squared_distances


def core_points__loops(X, eps, min_samples):
    import math

    core = []
    for p in X:
        count = 0
        for q in X:
            if math.dist(p, q) <= eps:
                count += 1
        core.append(count >= min_samples)
    return core


def core_points__squared_radius(X, eps, min_samples):
    return np.count_nonzero(squared_distances(X, X) <= eps * eps, axis=0) > min_samples - 1


def core_points__expansion(X, eps, min_samples):
    norms = (X**2).sum(axis=1)
    distances = np.sqrt(np.maximum(norms[:, None] + norms - 2 * X @ X.T, 0))
    return (distances <= eps).sum(axis=1) >= min_samples


def dbscan__as_in_the_paper(X, eps, min_samples):
    def region(i):
        return [j for j in range(len(X)) if np.linalg.norm(X[i] - X[j]) <= eps]

    labels, cluster = [None] * len(X), -1
    for i in range(len(X)):
        if labels[i] is not None:
            continue
        seeds = region(i)
        if len(seeds) < min_samples:
            labels[i] = -1
            continue
        cluster += 1
        for j in seeds:
            if labels[j] is None and len(region(j)) >= min_samples:
                seeds.extend(region(j))
            if labels[j] in (None, -1):
                labels[j] = cluster
    return labels


def dbscan__recursive(X, eps, min_samples):
    distances = np.linalg.norm(X[:, None] - X, axis=-1)
    labels = -np.ones(len(X), dtype=np.int32)

    def visit(i, cluster):
        labels[i] = cluster
        if (distances[i] <= eps).sum() >= min_samples:
            for j in np.where(distances[i] <= eps)[0]:
                if labels[j] < 0:
                    visit(j, cluster)

    for i in range(len(X)):
        if labels[i] < 0 and (distances[i] <= eps).sum() >= min_samples:
            visit(i, labels.max() + 1)
    return labels


def dbscan__lowest_index_spreads(X, eps, min_samples):
    n = len(X)
    near = squared_distances(X, X) <= eps**2
    core = near.sum(axis=1) >= min_samples
    names = np.arange(n)
    for _ in range(n):
        names = np.where(near & core, names, n).min(axis=1)
    return np.where(names < n, np.searchsorted(np.unique(names), names), -1)


def k_distances__loops(X, min_samples):
    result = []
    for p in X:
        distances = sorted(sum((a - b) ** 2 for a, b in zip(p, q, strict=True)) ** 0.5 for q in X)
        result.append(distances[min_samples - 1])
    return sorted(result)


def k_distances__by_columns(X, min_samples):
    return np.sort(np.sort(np.linalg.norm(X[:, None] - X, axis=2), axis=0)[min_samples - 1])


def k_distances__expansion(X, min_samples):
    norms = (X**2).sum(axis=1)
    distances = np.sqrt(np.maximum(norms[:, None] + norms - 2 * X @ X.T, 0))
    return np.sort(np.sort(distances)[:, :min_samples].max(axis=1))


EQUIVALENT_MUTANTS = {
    "core_points: return near.sum(axis=1) >= min_samples  ->  "
    "return near.sum(axis=0) >= min_samples": "the table is symmetric",
    "dbscan: core = near.sum(axis=1) >= min_samples  ->  "
    "core = near.sum(axis=0) >= min_samples": "the table is symmetric",
}


def core_points__expansion_about_the_mean(X, eps, min_samples):
    C = X - X.mean(axis=0)
    squares = np.linalg.norm(C, axis=1) ** 2
    return (squares[:, None] + squares - 2 * C @ C.T <= eps**2).sum(axis=1) >= min_samples
