"""A model-written right solution in plain loops, as a beginner might write it."""

import math

import numpy as np


def each(function, values):
    if np.ndim(values) == 0:
        return function(float(values))
    return [each(function, value) for value in values]


def one_sigmoid(z):
    if z >= 0:
        return 1 / (1 + math.exp(-z))
    return math.exp(z) / (1 + math.exp(z))


def score(theta, row):
    total = 0.0
    for weight, value in zip(theta, row):
        total += weight * value
    return total


def sigmoid(z):
    return each(one_sigmoid, z)


def sigmoid_gradient(z):
    return each(lambda value: one_sigmoid(value) * one_sigmoid(-value), z)


def logit(p):
    return each(lambda value: math.log(value) - math.log(1 - value), p)


def add_intercept(X):
    return [[1, *row] for row in X]


def cost(theta, X, y):
    total = 0.0
    for row, label in zip(X, y):
        against = score(theta, row) * (-1 if label == 1 else 1)
        total += max(against, 0) + math.log(1 + math.exp(-abs(against)))
    return total / len(y)


def gradient(theta, X, y):
    slopes = [0.0] * len(theta)
    for row, label in zip(X, y):
        residual = sigmoid(score(theta, row)) - label
        for column in range(len(theta)):
            slopes[column] += residual * row[column] / len(y)
    return slopes


def gradient_descent(X, y, learning_rate, steps):
    theta, history = [0.0] * len(X[0]), []
    for _ in range(steps):
        slopes = gradient(theta, X, y)
        theta = [weight - learning_rate * slope for weight, slope in zip(theta, slopes)]
        history.append(cost(theta, X, y))
    return [theta, history]


def fit(X, y):
    return gradient_descent(X, y, 1.0, 300)[0]


def predict(theta, X, threshold=0.5):
    return [1 if sigmoid(score(theta, row)) >= threshold else 0 for row in X]


def odds_ratios(theta):
    return [math.e ** theta[column] for column in range(1, len(theta))]
