"""A good student's answer, model-written from the stub alone."""

import numpy as np


def posterior(prior, likelihood):
    joint = prior * likelihood
    return joint / joint.sum()


def class_priors(y):
    classes, counts = np.unique(y, return_counts=True)
    return classes, counts / len(y)


def gaussian_log_pdf(x, mean, variance):
    x, mean, variance = np.asarray(x), np.asarray(mean), np.asarray(variance)
    return -0.5 * np.log(2 * np.pi * variance) - (x - mean) ** 2 / (2 * variance)


class Base:
    def predict_proba(self, X):
        scores = self.scores(X)
        weights = np.exp(scores - scores.max(axis=1, keepdims=True))
        return weights / weights.sum(axis=1, keepdims=True)

    def predict(self, X):
        return self.classes[self.scores(X).argmax(axis=1)]


class GaussianNB(Base):
    def fit(self, X, y):
        self.classes, self.priors = class_priors(y)
        self.means = np.array([X[y == c].mean(axis=0) for c in self.classes])
        self.spread = np.array([X[y == c].var(axis=0) for c in self.classes])
        self.variances = self.spread + 1e-9 * X.var(axis=0).max()
        return self

    def scores(self, X):
        logs = gaussian_log_pdf(X[:, None, :], self.means, self.variances)
        return np.log(self.priors) + logs.sum(axis=2)


class CategoricalNB(Base):
    def __init__(self, n_categories, alpha=1.0):
        self.n_categories = n_categories
        self.alpha = alpha

    def fit(self, X, y):
        self.classes, self.priors = class_priors(y)
        self.tables = []
        for column, size in zip(X.astype(int).T, self.n_categories):
            counts = np.array([np.bincount(column[y == c], minlength=size) for c in self.classes])
            self.tables.append(self.smooth(counts, size))
        return self

    def smooth(self, counts, size):
        return (counts + self.alpha) / (counts.sum(axis=1, keepdims=True) + self.alpha * size)

    def scores(self, X):
        logs = [np.log(table[:, column]).T for table, column in zip(self.tables, X.astype(int).T)]
        return np.log(self.priors) + sum(logs)
