"""A beginner's answer, model-written from the stub alone."""

import math


def train_test_split(X, y, test_fraction, rng):
    chosen = []
    while len(chosen) < math.ceil(len(X) * test_fraction):
        i = rng.integers(0, len(X))
        if i not in chosen:
            chosen.append(i)
    X_train, X_test, y_train, y_test = [], [], [], []
    for i in range(len(X)):
        if i in chosen:
            X_test.append(X[i])
            y_test.append(y[i])
        else:
            X_train.append(X[i])
            y_train.append(y[i])
    return X_train, X_test, y_train, y_test


def standardize(X_train, X_test):
    train, test = X_train.tolist(), X_test.tolist()
    for j in range(len(train[0])):
        values = [row[j] for row in train]
        mean = sum(values) / len(values)
        std = math.sqrt(sum((v - mean) ** 2 for v in values) / len(values))
        if len(set(values)) == 1:
            std = 1
        for row in train + test:
            row[j] = (row[j] - mean) / std
    return [train, test]


def one_hot(frame, column):
    result = frame.copy()
    for value in sorted(set(frame[column])):
        result[column + "_" + str(value)] = [1 if v == value else 0 for v in frame[column]]
    del result[column]
    return result


def confusion_matrix(y_true, y_pred):
    classes = sorted(set(list(y_true) + list(y_pred)))
    table = [[0] * len(classes) for _ in classes]
    for i in range(len(y_true)):
        table[classes.index(y_true[i])][classes.index(y_pred[i])] += 1
    return table


def accuracy(y_true, y_pred):
    table = confusion_matrix(y_true, y_pred)
    return sum(table[i][i] for i in range(len(table))) / len(y_true)


def precision_recall(y_true, y_pred):
    hits = 0
    for i in range(len(y_true)):
        if y_true[i] == 1 and y_pred[i] == 1:
            hits += 1
    if hits == 0:
        return 0, 0
    return hits / list(y_pred).count(1), hits / list(y_true).count(1)


def k_fold(m, k):
    folds, start = [], 0
    for i in range(k):
        size = m // k
        if i < m % k:
            size += 1
        validation = list(range(start, start + size))
        folds.append([[row for row in range(m) if row not in validation], validation])
        start += size
    return folds
