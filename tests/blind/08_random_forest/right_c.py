"""An unusual but valid answer, model-written from the stub alone."""

import numpy as np
import pandas as pd
from sklearn import tree


def bootstrap_indices(m, rng):
    return np.repeat(np.arange(m, dtype=np.uint32), rng.multinomial(m, np.full(m, 1 / m)))


def out_of_bag(indices, m):
    return np.flatnonzero(np.bincount(np.asarray(indices, dtype=int), minlength=m) == 0)


def vote(predictions):
    return pd.DataFrame(predictions).mode().iloc[0].to_numpy()


class RandomForest:
    def __init__(self, n_trees=100, max_features="sqrt", max_depth=None, seed=0):
        self._count, self._seed = n_trees, seed
        self._options = {"max_features": max_features, "max_depth": max_depth}

    def fit(self, X, y):
        self.samples_, self.trees_ = [], []
        for child in np.random.SeedSequence(self._seed).spawn(self._count):
            rows = bootstrap_indices(len(y), np.random.Generator(np.random.Philox(child)))
            state = np.random.RandomState(np.random.MT19937(child))
            model = tree.DecisionTreeClassifier(
                criterion="entropy", random_state=state, **self._options
            )
            self.trees_.append(model.fit(X, y, sample_weight=np.bincount(rows, minlength=len(y))))
            self.samples_.append(rows)
        return self

    def predict(self, X):
        return vote(np.stack([model.predict(X) for model in self.trees_]))


def oob_accuracy(predictions, samples, y):
    unseen = np.ones(predictions.shape, dtype=bool)
    np.put_along_axis(unseen, samples, False, axis=1)
    labels = np.unique(predictions)
    tally = np.array([((predictions == label) & unseen).sum(0) for label in labels])
    return np.round(np.average(labels[tally.argmax(0)] == y, weights=unseen.any(0)), 7)
