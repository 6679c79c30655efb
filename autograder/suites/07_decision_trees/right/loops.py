"""A model-written right solution in plain loops. Of tied splits, it keeps the last."""

import math


def count_labels(y):
    counts = {}
    for label in y:
        counts[label] = counts.get(label, 0) + 1
    return counts


def entropy(y):
    bits = 0
    for count in count_labels(y).values():
        bits -= count / len(y) * math.log(count / len(y), 2)
    return bits


def information_gain(y, left):
    yes, no = [], []
    for label, goes_left in zip(y, left):
        if goes_left:
            yes.append(label)
        else:
            no.append(label)
    return entropy(y) - (len(yes) * entropy(yes) + len(no) * entropy(no)) / len(y)


def best_threshold(x, y):
    values, best = sorted(set(x)), None
    for i in range(1, len(values)):
        threshold = values[i - 1] + (values[i] - values[i - 1]) / 2
        gain = information_gain(y, [value < threshold for value in x])
        if best is None or gain >= best[1] - 1e-12:
            best = [threshold, gain]
    return best


def best_split(X, y):
    best = None
    for feature in range(len(X[0])):
        found = best_threshold([row[feature] for row in X], y)
        if found is not None and (best is None or found[1] >= best[2] - 1e-12):
            best = [feature, found[0], found[1]]
    return best


class DecisionTree:
    def __init__(self, max_depth=None):
        self.limit = math.inf if max_depth is None else max_depth

    def fit(self, X, y):
        self.tree = self.build(list(X), list(y), self.limit)
        return self

    def build(self, rows, labels, levels):
        counts = count_labels(labels)
        split = best_split(rows, labels) if levels > 0 and len(counts) > 1 else None
        if split is None:
            return {"label": max(sorted(counts), key=counts.get)}
        node = {"feature": split[0], "threshold": split[1]}
        for below in (True, False):
            keep = [i for i in range(len(rows)) if (rows[i][split[0]] < split[1]) == below]
            node[below] = self.build([rows[i] for i in keep], [labels[i] for i in keep], levels - 1)
        return node

    def predict(self, X):
        labels = []
        for row in X:
            node = self.tree
            while "label" not in node:
                node = node[row[node["feature"]] < node["threshold"]]
            labels.append(node["label"])
        return labels
