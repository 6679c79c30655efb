"""A typical good answer, model-written from the stub alone."""

import numpy as np


def entropy(y):
    if len(y) == 0:
        return 0.0
    p = np.unique(y, return_counts=True)[1] / len(y)
    return float(-np.sum(p * np.log2(p)))


def information_gain(y, left):
    if left.all() or not left.any():
        return 0.0
    share = left.mean()
    return entropy(y) - share * entropy(y[left]) - (1 - share) * entropy(y[~left])


def midpoints(x):
    values = np.unique(x)
    return (values[:-1] + values[1:]) / 2


def best_threshold(x, y):
    splits = [(t, information_gain(y, x < t)) for t in midpoints(x)]
    return max(splits, key=lambda s: s[1], default=None)


def best_split(X, y):
    found = [(j, best_threshold(X[:, j], y)) for j in range(X.shape[1])]
    return max([(j, *s) for j, s in found if s], key=lambda s: s[2], default=None)


class DecisionTree:
    def __init__(self, max_depth=None):
        self.max_depth = max_depth

    def fit(self, X, y):
        self.root = self.grow(X, y, 0)
        return self

    def vote(self, y):
        labels, counts = np.unique(y, return_counts=True)
        return labels[counts.argmax()]

    def choose(self, X, y, depth):
        return None if depth == self.max_depth or len(set(y)) == 1 else best_split(X, y)

    def grow(self, X, y, depth):
        split = self.choose(X, y, depth)
        if split is None:
            return self.vote(y)
        j, t, _ = split
        left = X[:, j] < t
        low = self.grow(X[left], y[left], depth + 1)
        return j, t, low, self.grow(X[~left], y[~left], depth + 1)

    def walk(self, row):
        node = self.root
        while isinstance(node, tuple):
            node = node[2] if row[node[0]] < node[1] else node[3]
        return node

    def predict(self, X):
        return np.array([self.walk(row) for row in X])
