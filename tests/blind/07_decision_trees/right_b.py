"""A beginner's answer in loops and lists, model-written from the stub alone."""

import math


def entropy(y):
    y = list(y)
    total = 0
    for label in set(y):
        p = y.count(label) / len(y)
        total -= p * math.log(p, 2)
    return total


def information_gain(y, left):
    gain = entropy(y)
    for side in [True, False]:
        part = [y[i] for i in range(len(y)) if left[i] == side]
        gain -= len(part) / len(y) * entropy(part)
    return gain


def best_threshold(x, y):
    values = sorted(set(x))
    best = None
    for i in range(len(values) - 1):
        t = (values[i] + values[i + 1]) / 2
        gain = information_gain(y, [v < t for v in x])
        if best is None or gain >= best[1]:
            best = [t, gain]
    return best


def best_split(X, y):
    best = None
    for j in range(len(X[0])):
        found = best_threshold([row[j] for row in X], y)
        if found is not None and (best is None or found[1] >= best[2]):
            best = [j, found[0], found[1]]
    return best


def build(X, y, depth):
    if depth == 0 or entropy(y) == 0 or best_split(X, y) is None:
        return {"label": max(sorted(set(y)), key=y.count)}
    j, t, _ = best_split(X, y)
    node = {"feature": j, "threshold": t}
    for side in [True, False]:
        rows = [i for i in range(len(y)) if (X[i][j] < t) == side]
        node[side] = build([X[i] for i in rows], [y[i] for i in rows], depth - 1)
    return node


class DecisionTree:
    def __init__(self, max_depth=None):
        self.max_depth = max_depth

    def fit(self, X, y):
        depth = 10000 if self.max_depth is None else self.max_depth
        self.tree = build(X.tolist(), y.tolist(), depth)
        return self

    def predict(self, X):
        labels = []
        for row in X:
            node = self.tree
            while "label" not in node:
                node = node[bool(row[node["feature"]] < node["threshold"])]
            labels.append(node["label"])
        return labels
