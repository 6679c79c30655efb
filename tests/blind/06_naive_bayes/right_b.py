"""A beginner's answer, model-written from the stub alone."""

import math

import numpy as np


def posterior(prior, likelihood):
    evidence = 0
    for i in range(len(prior)):
        evidence += prior[i] * likelihood[i]
    return [prior[i] * likelihood[i] / evidence for i in range(len(prior))]


def class_priors(y):
    classes = sorted(set(y))
    return classes, [list(y).count(c) / len(y) for c in classes]


def gaussian_log_pdf(x, mean, variance):
    return -np.log(np.sqrt(2 * math.pi * variance)) - (x - mean) ** 2 / (2 * variance)


def normalise(scores):
    weights = [math.exp(s - max(scores)) for s in scores]
    return [w / sum(weights) for w in weights]


class GaussianNB:
    def fit(self, X, y):
        self.classes, self.priors = class_priors(y)
        floor = 1e-9 * max(np.var(X[:, j]) for j in range(X.shape[1]))
        self.stats = {}
        for c in self.classes:
            for j in range(X.shape[1]):
                values = [X[i][j] for i in range(len(X)) if y[i] == c]
                self.stats[c, j] = (np.mean(values), np.var(values) + floor)
        return self

    def predict_proba(self, X):
        result = []
        for row in X:
            scores = []
            for c, prior in zip(self.classes, self.priors):
                score = math.log(prior)
                for j in range(len(row)):
                    score += gaussian_log_pdf(row[j], self.stats[c, j][0], self.stats[c, j][1])
                scores.append(score)
            result.append(normalise(scores))
        return result

    def predict(self, X):
        return [self.classes[row.index(max(row))] for row in self.predict_proba(X)]


class CategoricalNB:
    def __init__(self, n_categories, alpha=1.0):
        self.n_categories = n_categories
        self.alpha = alpha

    def fit(self, X, y):
        self.X, self.y = X, y
        self.classes, self.priors = class_priors(y)
        return self

    def predict_proba(self, X):
        result = []
        for row in X:
            scores = []
            for c, prior in zip(self.classes, self.priors):
                score = math.log(prior)
                for j in range(len(row)):
                    count = rows = 0
                    for i in range(len(self.X)):
                        if self.y[i] == c:
                            rows += 1
                            if self.X[i][j] == row[j]:
                                count += 1
                    score += math.log(
                        (count + self.alpha) / (rows + self.alpha * self.n_categories[j])
                    )
                scores.append(score)
            result.append(normalise(scores))
        return result

    def predict(self, X):
        return [self.classes[row.index(max(row))] for row in self.predict_proba(X)]
