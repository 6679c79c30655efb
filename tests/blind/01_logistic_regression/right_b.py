"""A beginner's answer, model-written from the stub alone."""

import math

import numpy as np


def sigmoid(z):
    return 1 / (1 + np.e ** (-np.array(z)))


def sigmoid_gradient(z):
    return sigmoid(z) * (1 - sigmoid(z))


def logit(p):
    return np.log(p) - np.log(1 - np.array(p))


def add_intercept(X):
    return [[1] + list(row) for row in X]


def score(theta, row):
    total = 0
    for j in range(len(row)):
        total += theta[j] * row[j]
    return total


def cost(theta, X, y):
    total = 0
    for i in range(len(X)):
        z = score(theta, X[i])
        if y[i] == 1:
            z = -z
        total += z if z > 30 else math.log(1 + math.exp(z))
    return total / len(X)


def gradient(theta, X, y):
    result = [0] * len(theta)
    for i in range(len(X)):
        for j in range(len(theta)):
            result[j] += (sigmoid(score(theta, X[i])) - y[i]) * X[i][j] / len(X)
    return result


def gradient_descent(X, y, learning_rate, steps):
    theta = [0] * len(X[0])
    history = []
    for _ in range(steps):
        slope = gradient(theta, X, y)
        for j in range(len(theta)):
            theta[j] = theta[j] - learning_rate * slope[j]
        history.append(cost(theta, X, y))
    return theta, history


def fit(X, y):
    theta, history = gradient_descent(X, y, 0.5, 5000)
    return theta


def predict(theta, X, threshold=0.5):
    labels = []
    for row in X:
        if sigmoid(score(theta, row)) >= threshold:
            labels.append(1)
        else:
            labels.append(0)
    return labels


def odds_ratios(theta):
    return [math.exp(theta[j]) for j in range(1, len(theta))]
