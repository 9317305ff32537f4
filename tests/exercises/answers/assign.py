import numpy as np


def assign__norms(X, centroids):
    print("assigning", len(X), "points")
    return list(np.argmin(np.linalg.norm(X[:, None] - centroids, axis=-1), axis=-1))


def assign__best_so_far(points, centres):
    labels, best = np.zeros(len(points), dtype=np.int32), np.full(len(points), np.inf)
    for j, centre in enumerate(centres):
        distance = np.sum((points - centre) ** 2, axis=1)
        labels[distance < best] = j
        best = np.minimum(best, distance)
    return labels


def assign__shifted_expansion(X, centroids):
    A, B = X - centroids[0], centroids - centroids[0]
    return ((B * B).sum(1) - 2 * A @ B.T).argmin(1)


def assign__expansion_about_the_mean(X, centroids):
    A, B = X - X.mean(axis=0), centroids - X.mean(axis=0)
    return np.maximum(A @ (-2 * B).T + (A**2).sum(1)[:, None] + (B**2).sum(1), 0).argmin(axis=1)


def assign__sorted(X, centroids):
    return np.argsort(((X[:, None] - centroids) ** 2).sum(axis=2))[:, 0]


def inertia__by_cluster(X, centroids, labels):
    return sum(np.sum((X[labels == j] - centroid) ** 2) for j, centroid in enumerate(centroids))


def inertia__by_point(X, centroids, labels):
    total = 0
    for x, label in zip(X, labels, strict=True):
        total += np.linalg.norm(x - centroids[label]) ** 2
    return total


def inertia__from_table(X, centroids, labels):
    table = ((X[:, None] - centroids) ** 2).sum(axis=2)
    return table[np.arange(len(X)), labels].sum()
