"""A model-written right solution in plain loops and lists."""

import math

import pandas as pd


def train_test_split(X, y, test_fraction, rng):
    train, test = list(range(len(y))), []
    while len(test) < len(y) * test_fraction:
        test.append(train.pop(int(rng.random() * len(train))))
    X_train, X_test = [list(X[i]) for i in train], [list(X[i]) for i in test]
    return [X_train, X_test, [y[i] for i in train], [y[i] for i in test]]


def standardize(X_train, X_test):
    train, test = [list(row) for row in X_train], [list(row) for row in X_test]
    for j in range(len(train[0])):
        values = [row[j] for row in train]
        mean = sum(values) / len(values)
        deviation = math.sqrt(sum((value - mean) ** 2 for value in values) / len(values))
        if deviation < 1e-12:
            deviation = 1
        for row in train + test:
            row[j] = (row[j] - mean) / deviation
    return train, test


def one_hot(frame, column):
    columns = {}
    for name in frame.columns:
        if name != column:
            columns[name] = list(frame[name])
    for value in sorted(set(frame[column])):
        columns[column + "_" + str(value)] = [1.0 if v == value else 0.0 for v in frame[column]]
    return pd.DataFrame(columns, index=frame.index)


def confusion_matrix(y_true, y_pred):
    classes = sorted(set(y_true) | set(y_pred))
    counts = [[0] * len(classes) for _ in classes]
    for i in range(len(y_true)):
        counts[classes.index(y_true[i])][classes.index(y_pred[i])] += 1
    return counts


def accuracy(y_true, y_pred):
    right = 0
    for i in range(len(y_true)):
        if y_true[i] == y_pred[i]:
            right += 1
    return right / len(y_true)


def precision_recall(y_true, y_pred):
    hits = false_alarms = misses = 0
    for true, predicted in zip(y_true, y_pred):
        if true == 1 and predicted == 1:
            hits += 1
        elif predicted == 1:
            false_alarms += 1
        elif true == 1:
            misses += 1
    if hits == 0:
        return [0, 0]
    return [hits / (hits + false_alarms), hits / (hits + misses)]


def k_fold(m, k):
    folds, start = [], 0
    for i in range(k):
        stop = start + m // k + (1 if i < m % k else 0)
        train = [row for row in range(m) if row < start or row >= stop]
        folds.append([train, list(range(start, stop))])
        start = stop
    return folds
