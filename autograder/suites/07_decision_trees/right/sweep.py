"""A model-written right solution: running counts, random ties, and leaves kept as boxes."""

import random
from collections import deque

import numpy as np


def indicators(y):
    return np.equal.outer(y, np.unique(y))


def total_bits(counts):
    """Entropy times the number of rows, for counts along the last axis."""
    rows = counts.sum(axis=-1, keepdims=True)
    return (counts * np.log2(np.maximum(rows, 1) / np.maximum(counts, 1))).sum(axis=-1)


def any_best(candidates):
    if not candidates:
        return None
    most = max(candidate[-1] for candidate in candidates)
    return random.choice([each for each in candidates if each[-1] >= most - 1e-9])


def entropy(y):
    return total_bits(indicators(y).sum(axis=0)) / max(len(y), 1)


def information_gain(y, left):
    # The gain is the mutual information of the label and the side.
    pairs = 2 * np.unique(y, return_inverse=True)[1] + left
    return entropy(y) + entropy(left) - entropy(pairs)


def best_threshold(x, y):
    order = np.argsort(x)
    x, below = x[order], indicators(y[order]).cumsum(axis=0)
    gains = (total_bits(below[-1]) - total_bits(below) - total_bits(below[-1] - below)) / len(y)
    return any_best([(x[i : i + 2].mean(), gains[i]) for i in np.flatnonzero(np.diff(x))])


def best_split(X, y):
    varying = np.flatnonzero(np.ptp(X, axis=0))
    return any_best([(feature, *best_threshold(X[:, feature], y)) for feature in varying])


def inside(X, low, high):
    return ((low <= X) & (high > X)).all(axis=1)


class DecisionTree:
    def __init__(self, max_depth=None):
        self.max_depth = max_depth

    def fit(self, X, y):
        self.classes, codes = np.unique(y, return_inverse=True)
        self.boxes, far = [], np.full(X.shape[1], np.inf)
        waiting = deque([(-far, far, 0)])
        while waiting:
            low, high, depth = waiting.popleft()
            here = inside(X, low, high)
            may_split = depth != self.max_depth and np.ptp(codes[here]) > 0
            if may_split and (split := best_split(X[here], codes[here])):
                cut = np.arange(X.shape[1]) == split[0]
                waiting.append((low, np.where(cut, split[1], high), depth + 1))
                waiting.append((np.where(cut, split[1], low), high, depth + 1))
            else:
                self.boxes.append((low, high, np.bincount(codes[here]).argmax()))
        return self

    def predict(self, X):
        return self.classes[sum(code * inside(X, low, high) for low, high, code in self.boxes)]
