"""A good student's answer, model-written from the stub alone."""

import numpy as np
from sklearn.tree import DecisionTreeClassifier


def bootstrap_indices(m, rng):
    return rng.integers(0, m, size=m)


def out_of_bag(indices, m):
    return np.setdiff1d(np.arange(m), indices)


def commonest(labels):
    values, counts = np.unique(labels, return_counts=True)
    return values[counts.argmax()]


def vote(predictions):
    return np.array([commonest(column) for column in predictions.T])


class RandomForest:
    def __init__(self, n_trees=100, max_features="sqrt", max_depth=None, seed=0):
        self.n_trees = n_trees
        self.max_features = max_features
        self.max_depth = max_depth
        self.seed = seed

    def new_tree(self, rng):
        return DecisionTreeClassifier(
            criterion="entropy",
            max_features=self.max_features,
            max_depth=self.max_depth,
            random_state=int(rng.integers(2**31)),
        )

    def fit(self, X, y):
        rng = np.random.default_rng(self.seed)
        self.samples_ = [bootstrap_indices(len(X), rng) for _ in range(self.n_trees)]
        self.trees_ = [self.new_tree(rng).fit(X[rows], y[rows]) for rows in self.samples_]
        return self

    def predict(self, X):
        return vote(np.array([tree.predict(X) for tree in self.trees_]))


def oob_accuracy(predictions, samples, y):
    right = []
    for j in range(len(y)):
        voters = ~(samples == j).any(axis=1)
        if voters.any():
            right.append(commonest(predictions[voters, j]) == y[j])
    return float(np.mean(right))
