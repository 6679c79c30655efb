"""A model-written right solution that counts draws, and fits with weights in place of repeats."""

import numpy as np
from sklearn import tree


def bootstrap_indices(m, rng):
    return np.repeat(np.arange(m), rng.multinomial(m, np.full(m, 1 / m)))


def out_of_bag(indices, m):
    return np.flatnonzero(np.bincount(indices, minlength=m) == 0)


def weighted_vote(predictions, weights):
    classes, codes = np.unique(predictions, return_inverse=True)
    tally = np.zeros((len(classes), codes.shape[1]))
    np.add.at(tally, (codes, np.arange(codes.shape[1])), weights)
    return classes[tally.argmax(axis=0)]


def vote(predictions):
    return weighted_vote(predictions, 1)


class RandomForest:
    def __init__(self, n_trees=100, max_features="sqrt", max_depth=None, seed=0):
        self.n_trees, self.seed = n_trees, seed
        self.limits = {"max_features": max_features, "max_depth": max_depth}

    def fit(self, X, y):
        state = np.random.RandomState(self.seed)
        self.samples_ = state.randint(len(y), size=(self.n_trees, len(y)))
        # To scikit-learn, "log_loss" is another name for "entropy".
        self.trees_ = tuple(
            tree.DecisionTreeClassifier(
                criterion="log_loss", random_state=state, **self.limits
            ).fit(X, y, sample_weight=np.bincount(rows, minlength=len(y)) / len(y))
            for rows in self.samples_
        )
        return self

    def predict(self, X):
        return vote(np.stack([member.predict(X) for member in self.trees_]))


def oob_accuracy(predictions, samples, y):
    unseen = np.ones(samples.shape)
    np.put_along_axis(unseen, samples, 0, axis=1)
    return np.average(weighted_vote(predictions, unseen) == y, weights=unseen.max(axis=0))
