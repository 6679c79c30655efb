"""A model-written right solution in plain loops, as a beginner might write it."""

import math

import numpy as np


def posterior(prior, likelihood):
    evidence = 0.0
    for i in range(len(prior)):
        evidence += prior[i] * likelihood[i]
    return [prior[i] * likelihood[i] / evidence for i in range(len(prior))]


def class_priors(y):
    labels = list(y)
    classes = sorted(set(labels))
    return [classes, [labels.count(label) / len(labels) for label in classes]]


def one_log_pdf(x, mean, variance):
    return -0.5 * math.log(2 * math.pi * variance) - (x - mean) ** 2 / (2 * variance)


def gaussian_log_pdf(x, mean, variance):
    triples = np.broadcast(x, mean, variance)
    return np.reshape([one_log_pdf(*triple) for triple in triples], triples.shape).tolist()


def mean_and_variance(values):
    mean = sum(values) / len(values)
    return mean, sum((value - mean) ** 2 for value in values) / len(values)


def to_probabilities(scores):
    weights = [math.exp(score - max(scores)) for score in scores]
    return [weight / sum(weights) for weight in weights]


class GaussianNB:
    def fit(self, X, y):
        self.labels, self.shares = class_priors(y)
        largest = max(mean_and_variance(list(column))[1] for column in X.T)
        self.bells = {}
        for label in self.labels:
            for j in range(X.shape[1]):
                values = [X[i][j] for i in range(len(y)) if y[i] == label]
                mean, variance = mean_and_variance(values)
                self.bells[label, j] = mean, variance + 1e-9 * largest
        return self

    def scores(self, row):
        scores = []
        for label, share in zip(self.labels, self.shares):
            score = math.log(share)
            for j in range(len(row)):
                score += one_log_pdf(row[j], *self.bells[label, j])
            scores.append(score)
        return scores

    def predict_proba(self, X):
        return [to_probabilities(self.scores(row)) for row in X]

    def predict(self, X):
        return [self.labels[scores.index(max(scores))] for scores in map(self.scores, X)]


class CategoricalNB:
    def __init__(self, n_categories, alpha=1.0):
        self.sizes = n_categories
        self.extra = alpha

    def fit(self, X, y):
        self.labels, self.shares = class_priors(y)
        self.rows = {label: [] for label in self.labels}
        for row, label in zip(X, y):
            self.rows[label].append(list(row))
        return self

    def scores(self, row):
        scores = []
        for label, share in zip(self.labels, self.shares):
            score = math.log(share)
            for j in range(len(row)):
                count = sum(1 for other in self.rows[label] if other[j] == row[j])
                score += math.log(count + self.extra)
                score -= math.log(len(self.rows[label]) + self.extra * self.sizes[j])
            scores.append(score)
        return scores

    def predict_proba(self, X):
        return [to_probabilities(self.scores(row)) for row in X]

    def predict(self, X):
        return [self.labels[scores.index(max(scores))] for scores in map(self.scores, X)]
