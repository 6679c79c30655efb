"""An answer with pandas, random ties and rounded numbers, model-written from the stub alone."""

import random

import numpy as np
import pandas as pd


def bits(y):
    p = pd.Series(y).value_counts(normalize=True).to_numpy()
    return -(p * np.log2(p)).sum()


def gain(y, left):
    return bits(y) - sum(side.mean() * bits(y[side]) for side in (left, ~left))


def entropy(y):
    return round(bits(y), 6)


def information_gain(y, left):
    return round(gain(y, left), 6)


def best_split(X, y):
    splits = []
    for j, x in enumerate(X.T):
        for t in pd.Series(np.unique(x)).rolling(2).mean().dropna():
            splits.append((np.int64(j), t, gain(y, x < t)))
    if not splits:
        return None
    top = max(s[2] for s in splits)
    j, t, best = random.SystemRandom().choice([s for s in splits if s[2] > top - 9e-10])
    return j, t, round(best, 6)


def best_threshold(x, y):
    split = best_split(x[:, None], y)
    return split and split[1:]


class DecisionTree:
    def __init__(self, max_depth=None):
        self.limit = np.inf if max_depth is None else max_depth

    def fit(self, X, y):
        self.leaves, queue = [], [([], X, y)]
        while queue:
            path, rows, labels = queue.pop(0)
            split = len(path) < self.limit and len(set(labels)) > 1 and best_split(rows, labels)
            if not split:
                self.leaves.append((path, pd.Series(labels).mode()[0]))
                continue
            j, t, _ = split
            for side in (False, True):
                keep = (rows[:, j] < t) == side
                queue.append(([*path, (j, t, side)], rows[keep], labels[keep]))
        return self

    def predict(self, X):
        out = pd.Series(index=range(len(X)), dtype=object)
        for path, label in self.leaves:
            inside = np.ones(len(X), bool)
            for j, t, side in path:
                inside &= (X[:, j] < t) == side
            out[inside] = label
        return out.to_numpy()
