"""A model-written right solution whose models use no logarithms: they apply Bayes' rule one
feature at a time, and each posterior is the next feature's prior."""

from collections import Counter

import numpy as np
from scipy.special import softmax


def posterior(prior, likelihood):
    return softmax(np.log(prior) + np.log(likelihood))


def class_priors(y):
    classes, counts = zip(*sorted(Counter(y).items()))
    return np.array(classes, dtype=object), np.array(counts) / len(y)


def gaussian_log_pdf(x, mean, variance):
    deviation = np.sqrt(variance)
    return -0.5 * ((x - mean) / deviation) ** 2 - np.log(deviation * np.sqrt(2 * np.pi))


class Updater:
    def fit(self, X, y):
        self.names, self.start = class_priors(y)
        self.learn(X, np.array([y == name for name in self.names], dtype=float))
        return self

    def predict_proba(self, X):
        belief = np.tile(self.start, (len(X), 1))
        for feature, values in enumerate(X.T):
            belief *= self.likelihood(feature, values)
            belief /= belief.sum(axis=1, keepdims=True)
        return belief

    def predict(self, X):
        return np.take(self.names, np.argmax(self.predict_proba(X), axis=1))


class GaussianNB(Updater):
    def learn(self, X, members):
        sizes = members.sum(axis=1)
        self.centres = (members @ X).T / sizes
        spreads = (members @ X**2).T / sizes - self.centres**2
        self.spreads = spreads + np.max(np.std(X, axis=0)) ** 2 / 1e9

    def likelihood(self, feature, values):
        logs = gaussian_log_pdf(values[:, None], self.centres[feature], self.spreads[feature])
        return np.exp(logs)


class CategoricalNB(Updater):
    def __init__(self, n_categories, alpha=1.0):
        self.n_categories, self.alpha = n_categories, alpha

    def learn(self, X, members):
        self.chances = []
        for codes, size in zip(X.T.astype(int), self.n_categories):
            counts = (members @ np.eye(size)[codes]).T + self.alpha
            self.chances.append(counts / counts.sum(axis=0))

    def likelihood(self, feature, values):
        return self.chances[feature][values.astype(int)]
