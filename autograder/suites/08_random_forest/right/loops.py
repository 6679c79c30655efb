"""A model-written right solution in plain loops, which returns lists."""

import random

import numpy as np
from sklearn.tree import DecisionTreeClassifier


def bootstrap_indices(m, rng):
    indices = []
    for _ in range(m):
        indices.append(int(rng.random() * m))
    return indices


def out_of_bag(indices, m):
    rows = []
    for row in range(m):
        if row not in indices:
            rows.append(row)
    return rows


def vote(predictions):
    winners = []
    for row in range(len(predictions[0])):
        counts = {}
        for labels in predictions:
            counts[labels[row]] = counts.get(labels[row], 0) + 1
        best = None
        for label in sorted(counts):
            if best is None or counts[label] > counts[best]:
                best = label
        winners.append(best)
    return winners


class RandomForest:
    def __init__(self, n_trees=100, max_features="sqrt", max_depth=None, seed=0):
        self.size, self.width, self.depth, self.start = n_trees, max_features, max_depth, seed

    def fit(self, X, y):
        seeds = random.Random(self.start)
        self.trees_, self.samples_ = [], []
        for _ in range(self.size):
            seed = seeds.randrange(2**31)
            rows = bootstrap_indices(len(X), np.random.default_rng(seed))
            tree = DecisionTreeClassifier(
                criterion="entropy",
                max_features=self.width,
                max_depth=self.depth,
                random_state=seed,
            )
            tree.fit([X[row] for row in rows], [y[row] for row in rows])
            self.trees_.append(tree)
            self.samples_.append(rows)
        return self

    def predict(self, X):
        predictions = []
        for tree in self.trees_:
            predictions.append(list(tree.predict(X)))
        return vote(predictions)


def oob_accuracy(predictions, samples, y):
    right = voted = 0
    for row in range(len(y)):
        column = []
        for tree in range(len(samples)):
            if row not in samples[tree]:
                column.append([predictions[tree][row]])
        if column:
            voted += 1
            if vote(column)[0] == y[row]:
                right += 1
    return right / voted
