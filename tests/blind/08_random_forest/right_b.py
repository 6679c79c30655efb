"""A beginner's answer, model-written from the stub alone."""

import numpy as np
from sklearn.tree import DecisionTreeClassifier


def bootstrap_indices(m, rng):
    rows = []
    for _ in range(m):
        rows.append(rng.choice(list(range(m))))
    return rows


def out_of_bag(indices, m):
    return [i for i in range(m) if i not in indices]


def vote(predictions):
    result = []
    for j in range(len(predictions[0])):
        labels = [tree[j] for tree in predictions]
        result.append(max(sorted(labels), key=labels.count))
    return result


class RandomForest:
    def __init__(self, n_trees=100, max_features="sqrt", max_depth=None, seed=0):
        self.n_trees = n_trees
        self.max_features = max_features
        self.max_depth = max_depth
        self.seed = seed

    def fit(self, X, y):
        rng = np.random.default_rng(self.seed)
        self.samples_ = []
        self.trees_ = []
        for i in range(self.n_trees):
            rows = bootstrap_indices(len(X), rng)
            tree = DecisionTreeClassifier(
                criterion="entropy",
                max_features=self.max_features,
                max_depth=self.max_depth,
                random_state=self.seed + i,
            )
            tree.fit([X[r] for r in rows], [y[r] for r in rows])
            self.samples_.append(rows)
            self.trees_.append(tree)
        return self

    def predict(self, X):
        result = []
        for row in X:
            labels = [[tree.predict([row])[0]] for tree in self.trees_]
            result.append(vote(labels)[0])
        return result


def oob_accuracy(predictions, samples, y):
    right = total = 0
    for j in range(len(y)):
        labels = []
        for i in range(len(samples)):
            if j in out_of_bag(samples[i], len(y)):
                labels.append([predictions[i][j]])
        if len(labels) > 0:
            total += 1
            if vote(labels)[0] == y[j]:
                right += 1
    return right / total
