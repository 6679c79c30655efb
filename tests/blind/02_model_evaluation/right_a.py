"""A good student's answer, model-written from the stub alone."""

import numpy as np
import pandas as pd


def train_test_split(X, y, test_fraction, rng):
    order = rng.permutation(len(y))
    size = int(np.ceil(len(y) * test_fraction))
    test, train = order[:size], order[size:]
    return X[train], X[test], y[train], y[test]


def standardize(X_train, X_test):
    mean, std = X_train.mean(axis=0), X_train.std(axis=0)
    std[std < 1e-8] = 1
    return (X_train - mean) / std, (X_test - mean) / std


def one_hot(frame, column):
    return pd.get_dummies(frame, columns=[column])


def confusion_matrix(y_true, y_pred):
    classes = np.union1d(y_true, y_pred)
    return np.array([[np.sum((y_true == a) & (y_pred == b)) for b in classes] for a in classes])


def accuracy(y_true, y_pred):
    return np.mean(y_true == y_pred)


def precision_recall(y_true, y_pred):
    hits = np.sum((y_true == 1) & (y_pred == 1))
    return hits / max(y_pred.sum(), 1), hits / max(y_true.sum(), 1)


def k_fold(m, k):
    rows = np.arange(m)
    return [(np.setdiff1d(rows, block), block) for block in np.array_split(rows, k)]
