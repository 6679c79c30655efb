"""A model-written right solution with masks and pandas, whose scores come from the matrix."""

import numpy as np
import pandas as pd


def train_test_split(X, y, test_fraction, rng):
    ranks = rng.random(len(y)).argsort().argsort()
    is_train = ranks < np.floor(len(y) * (1 - test_fraction))
    return X[is_train], X[~is_train], y[is_train], y[~is_train]


def standardize(X_train, X_test):
    train = pd.DataFrame(X_train)
    mean, deviation = train.mean(), train.std(ddof=0).where(train.nunique() > 1, 1)
    return tuple((X - mean.to_numpy()) / deviation.to_numpy() for X in (X_train, X_test))


def one_hot(frame, column):
    return pd.get_dummies(frame, columns=[column])


def confusion_matrix(y_true, y_pred):
    classes = np.unique(np.concatenate([y_true, y_pred]))
    true, predicted = (1.0 * (np.asarray(y)[:, None] == classes) for y in (y_true, y_pred))
    return true.T @ predicted


def accuracy(y_true, y_pred):
    return np.trace(confusion_matrix(y_true, y_pred)) / len(y_true)


def precision_recall(y_true, y_pred):
    # One extra true zero and one extra hit keep the matrix 2 by 2.
    counts = confusion_matrix(np.append(y_true, [0, 1]), np.append(y_pred, [0, 1])) - np.eye(2)
    return counts[1, 1] / (np.array([counts[:, 1].sum(), counts[1].sum()]) + 1e-12)


def k_fold(m, k):
    fold_of_row = np.sort(np.arange(m) % k)
    return [(np.flatnonzero(fold_of_row != i), np.flatnonzero(fold_of_row == i)) for i in range(k)]
