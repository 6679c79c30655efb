"""Hidden checks. Sizes run from small to large, so that a student is shown the smallest failure."""

import math

import numpy as np
import pandas as pd

from mlkata.checks import core, edge, expect, numbers, parts, require

LABEL_SETS = [
    [0, 1],
    [-1, 1],
    [1, 2, 3],
    [-12, -3, 0, 9, 10, 250],
    ["no", "yes"],
    ["10", "9", "Zebra", "ant", "antelope"],
    list(range(12)),
]


def split(student, X, y, fraction, seed):
    """The training and the test part, checked for size, each with its labels as a last column."""
    result = student.train_test_split(X, y, fraction, np.random.default_rng(seed))
    X_train, X_test, y_train, y_test = parts(result, "X_train", "X_test", "y_train", "y_test")
    test_rows = math.ceil(len(y) * fraction)
    return [
        np.column_stack(
            [
                numbers(features, (rows, X.shape[1]), f"X_{name}"),
                numbers(labels, (rows,), f"y_{name}"),
            ]
        )
        for name, rows, features, labels in [
            ("train", len(y) - test_rows, X_train, y_train),
            ("test", test_rows, X_test, y_test),
        ]
    ]


def clear_fraction(rng, rows):
    """A fraction whose product with `rows` is too far from whole for rounding to matter."""
    return round((rng.integers(rows - 1) + rng.uniform(0.1, 0.9)) / rows, 4)


def in_order(table):
    return table[np.lexsort(table.T)]


@core("train_test_split")
def test_split_of_any_size(student, rng):
    """The parts have the right sizes, and between them each row once, with its own label."""
    shapes = [(2, 3), (3, 1), (4, 4), (5, 8), (11, 2), (37, 3), (150, 2)]
    cases = [(shape, clear_fraction(rng, shape[0])) for shape in shapes]
    # Halves, quarters and eighths are exact in binary. The last two only just round up.
    cases += [((4, 2), 0.75), ((10, 1), 0.5), ((24, 3), 0.125), ((10, 2), 0.001), ((20, 2), 0.251)]
    for shape, fraction in sorted(cases):
        X, y = rng.normal(3, 5, shape).round(3), rng.choice([-2, 0, 1, 7], shape[0])
        both = np.vstack(split(student, X, y, fraction, rng.integers(2**32)))
        what = "the rows of both parts, each with its label at the end, sorted"
        expect(in_order(both), in_order(np.column_stack([X, y])), what)


@core("train_test_split")
def test_split_of_repeated_rows(student, rng):
    """Rows that look the same are still separate rows, each with its own label."""
    X, y = rng.integers(0, 2, (12, 2)) + 0.5, rng.integers(0, 2, 12)
    both = np.vstack(split(student, X, y, 0.25, rng.integers(2**32)))
    what = "the rows of both parts, each with its label at the end, sorted"
    expect(in_order(both), in_order(np.column_stack([X, y])), what)


@core("train_test_split")
def test_split_follows_the_seed(student, rng):
    """Equal seeds give equal splits, whatever was called in between."""
    X, y, seed = rng.normal(size=(24, 2)).round(2), rng.integers(0, 3, 24), rng.integers(2**32)
    first, _, again = (split(student, X, y, 0.25, each) for each in (seed, seed + 1, seed))
    same = all(map(np.array_equal, first, again))
    require(same, "the same split for the same seed", "two different splits")


@core("train_test_split")
def test_split_gives_every_row_a_chance(student, rng):
    """Over many seeds, the test rows are a fresh random choice from the whole table."""
    rows, repeats = 64, 32
    X, y = np.arange(rows, dtype=float)[:, None], np.arange(rows) // 32
    tests = [split(student, X, y, 0.5, seed)[1] for seed in rng.integers(2**62, size=repeats)]
    is_test = np.array([np.isin(X[:, 0], test[:, 0]) for test in tests])
    # Right code fails the first with chance 64 * 2 / 2**32, and the others far more rarely.
    moves = is_test.any(axis=0) & ~is_test.all(axis=0)
    require(moves.all(), "every row in each part now and then", "a row always in the same part")
    distinct = len({each.tobytes() for each in is_test})
    require(distinct == repeats, f"{repeats} different splits from {repeats} seeds", distinct)
    parted = np.mean(is_test[:, 1:] != is_test[:, :-1])
    require(0.4 < parted < 0.62, "neighbouring rows parted about 0.5 of the time", parted)


def varied_columns(rng, rows, columns):
    """Columns with their own centres and spreads, none narrow enough to be taken for constant."""
    while True:
        spreads = rng.permutation([0.5, 1.5, 4, 30, 200])[:columns]
        X = (rng.uniform(-50, 50, columns) + spreads * rng.normal(size=(rows, columns))).round(2)
        if X.std(axis=0).min() > 0.3:
            return X


@core("standardize")
def test_standardize_any_size(student, reference, rng):
    """Both tables are scaled by the training columns, for any numbers of rows and columns."""
    for rows, test_rows, columns in [(2, 1, 1), (3, 2, 2), (2, 5, 4), (3, 3, 3), (40, 9, 5)]:
        train, test = varied_columns(rng, rows, columns), rng.normal(5, 9, (test_rows, columns))
        test = test.round(2)
        expect(student.standardize(train, test), reference.standardize(train, test))


@core("standardize")
def test_standardize_columns_with_repeats(student, reference, rng):
    """A column is scaled if any two training values differ, whatever its test values are."""
    train = np.column_stack([np.eye(4) * rng.integers(1, 9, 4), [-3, 3, 0, 0]])
    test = np.tile(rng.normal(size=5).round(2), (2, 1))
    expect(student.standardize(train, test), reference.standardize(train, test))


def inexact_constant(rng, rows, low, high):
    """A value whose copies have a computed deviation above 0, summed singly or in a table."""
    while True:
        copies = np.full((rows, 2), round(rng.uniform(low, high), 2))
        if copies.std(axis=0).all() and copies[:, 0].std():
            return copies[0, 0]


@edge("standardize")
def test_standardize_constant_columns(student, reference, rng):
    """Each constant training column is only centred, and the others are scaled as usual."""
    for rows, low, high in [(3, 0, 1), (7, -9, -1), (12, 20, 90)]:
        train, test = varied_columns(rng, rows, 5), rng.normal(5, 9, (2, 5)).round(2)
        train[:, rng.permutation(5)[:3]] = [0, -6, inexact_constant(rng, rows, low, high)]
        expect(student.standardize(train, test), reference.standardize(train, test))


@edge("standardize")
def test_standardize_one_training_row(student, rng):
    """With a single training row, every column is constant."""
    train, test = rng.normal(size=(1, 3)).round(2), rng.normal(size=(2, 3)).round(2)
    expect(student.standardize(train, test), (np.zeros((1, 3)), test - train))


@edge("standardize")
def test_standardize_narrow_beside_constant(student, reference, rng):
    """A column that varies only a little is still scaled."""
    train = np.column_stack([rng.permutation([1, 2, 6]) * 1e-4, np.full(3, 2.5)])
    test = np.array([[rng.integers(7, 20) * 1e-4, 4.0]])
    expect(student.standardize(train, test), reference.standardize(train, test))


@core("one_hot")
def test_one_hot_of_any_strings(student, reference, rng):
    """Any strings get their columns, and the other columns and the index stay as they are."""
    values = ["mail", "email", "Web", "shop window", "10", "9", "mail"]
    columns = {
        "via_cost": rng.normal(size=7).round(2),
        "via": rng.permutation(values),
        "day": rng.choice(["Mo", "mail"], 7),
        "age": rng.integers(18, 80, 7),
    }
    frame = pd.DataFrame(columns, index=rng.permutation(7))
    expect(student.one_hot(frame, "via"), reference.one_hot(frame, "via"))


@core("one_hot")
def test_one_hot_of_any_integers(student, reference, rng):
    """Integers of any sign and size get their columns, in the order of numbers."""
    floors = rng.permutation([-12, -1, 0, 0, rng.integers(2, 10), rng.integers(10, 20)])
    columns = {"floor no": floors, "rent": rng.uniform(1, 9, 6).round(2)}
    frame = pd.DataFrame(columns, index=rng.permutation(list("abcdef")))
    expect(student.one_hot(frame, "floor no"), reference.one_hot(frame, "floor no"))


@core("one_hot")
def test_one_hot_of_one_value(student, rng):
    """A lone column with a single value becomes one column of ones."""
    value, index = rng.integers(2, 99), [30, 10]
    result = student.one_hot(pd.DataFrame({"size": [value, value]}, index), "size")
    expect(result, pd.DataFrame({f"size_{value}": [1, 1]}, index))


def label_pairs(rng):
    """True and predicted labels of every kind, with two or more classes between them."""
    for classes in LABEL_SETS:
        true = rng.permutation([*classes, *rng.choice(classes, 5)])
        yield true, np.where(rng.random(len(true)) < 0.4, true, rng.choice(classes, len(true)))
    for classes in LABEL_SETS[2:6]:
        # Each array lacks a class that the other has, and the strings differ in length.
        fewer, others = (rng.permutation(some * 2) for some in (classes[:-1], classes[1:]))
        yield from [(fewer, others), (others, fewer), (others, others)]
    yield np.array([4]), np.array([2])
    yield np.array([1, 1, 1]), rng.permutation([0, 1, 1])
    yield rng.choice(2, 701, p=[0.8, 0.2]), rng.choice(2, 701, p=[0.7, 0.3])


@core("confusion_matrix")
def test_confusion_of_any_labels(student, reference, rng):
    """The counts are right for any integers or strings, whichever array a class appears in."""
    for true, predicted in label_pairs(rng):
        expected = reference.confusion_matrix(true, predicted)
        expect(student.confusion_matrix(true, predicted), expected)


@core("accuracy")
def test_accuracy_of_any_labels(student, reference, rng):
    """The fraction is right for any integers or strings, from none right to all right."""
    for true, predicted in label_pairs(rng):
        expect(student.accuracy(true, predicted), reference.accuracy(true, predicted))


def outcomes(rng, hits, false_alarms, misses, true_zeros):
    """True and predicted labels with these counts, in a random order."""
    pairs = np.repeat([[1, 1], [0, 1], [1, 0], [0, 0]], [hits, false_alarms, misses, true_zeros], 0)
    return rng.permutation(pairs).T


@core("precision_recall")
def test_precision_recall_of_any_counts(student, reference, rng):
    """Both are right for any mix of hits, false alarms, misses and true zeros."""
    empty_cells = [(0, 1, 1, 1), (1, 0, 1, 1), (1, 1, 0, 1), (1, 1, 1, 0), (1, 0, 0, 1)]
    empty_cells += [(1, 1, 0, 0), (1, 0, 1, 0), (0, 1, 1, 0)]
    mixes = [cells * rng.permutation([1, 2, 3, 5]) for cells in empty_cells]
    for counts in [*mixes, (1, 0, 0, 1), rng.permutation([2, 3, 7, 11]), rng.integers(150, 300, 4)]:
        true, predicted = outcomes(rng, *counts)
        expected = reference.precision_recall(true, predicted)
        expect(student.precision_recall(true, predicted), expected)


@edge("precision_recall")
def test_precision_recall_where_undefined(student, rng):
    """A fraction of no rows is given as 0.0, and a lone label is no obstacle."""
    for cells in [(0, 0, 1, 1), (0, 1, 0, 1), (0, 0, 1, 0), (0, 1, 0, 0), (0, 0, 0, 1)]:
        expect(student.precision_recall(*outcomes(rng, *cells * rng.integers(1, 6, 4))), (0, 0))
    expect(student.precision_recall(*outcomes(rng, rng.integers(1, 6), 0, 0, 0)), (1, 1))


@core("k_fold")
def test_folds_of_any_size(student, reference, rng):
    """The folds are right, and hold integers, for any numbers of rows and folds."""
    sizes = [(2, 2), (3, 2), (4, 2), (5, 4), (7, 4), (7, 7), (10, 3), (11, 3), (23, 12), (103, 5)]
    sizes += [(int(rng.integers(12, 60)), int(rng.integers(2, 9))) for _ in range(3)]
    for rows, k in sorted(sizes):
        folds = student.k_fold(rows, k)
        expect(folds, reference.k_fold(rows, k))
        integers = all(np.asarray(part).dtype.kind != "f" for fold in folds for part in fold)
        require(integers, "row numbers that are integers", "floats")
