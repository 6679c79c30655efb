"""The public checks: examples small enough to work by hand. Grading adds hidden ones."""

import numpy as np
import pandas as pd
import pytest

from mlkata.checks import core, edge, expect, numbers, parts, require


def table(rows):
    """Row i is [i, i + 0.5] with label 100 + i, so that it can be traced through a shuffle."""
    return np.arange(rows)[:, None] + np.array([0, 0.5]), np.arange(rows) + 100


def split(student, X, y, fraction, seed=0):
    """The student's four parts, as arrays."""
    result = student.train_test_split(X, y, fraction, np.random.default_rng(seed))
    four = parts(result, "X_train", "X_test", "y_train", "y_test")
    axes = [np.ndim(part) for part in four]
    require(axes == [2, 2, 1, 1], "parts with [2, 2, 1, 1] axes: two tables, two flat arrays", axes)
    return [np.asarray(part) for part in four]


def row_numbers(student, rows, fraction, seed):
    """Which rows of `table` went to training, and which to testing."""
    X_train, X_test, _, _ = split(student, *table(rows), fraction, seed)
    return X_train[:, 0].tolist(), X_test[:, 0].tolist()


@core("train_test_split")
@pytest.mark.parametrize(
    ("rows", "fraction", "test_rows"), [(7, 0.3, 3), (8, 0.25, 2), (9, 0.3, 3), (6, 0.8, 5)]
)
def test_split_sizes(student, rows, fraction, test_rows):
    """The number of test rows is m * test_fraction, rounded up if it is not whole."""
    _, X_test, _, _ = split(student, *table(rows), fraction)
    expect(len(X_test), test_rows, "the number of rows in X_test")


@core("train_test_split")
def test_split_uses_each_row_once(student):
    """Every row goes to exactly one of the two parts."""
    for seed in range(4):
        train, test = row_numbers(student, 12, 0.75, seed)
        distinct = len(set(train)) == len(train) and len(set(test)) == len(test)
        require(distinct, "each row once", "a row twice in the same part")
    for seed in range(3):
        train, test = row_numbers(student, 12, 0.5, seed)
        require(not set(train) & set(test), "each row once", "a row in both parts")
        require(sorted(train + test) == list(range(12)), "each row once", "a row in neither part")


@core("train_test_split")
def test_split_keeps_labels_with_rows(student):
    """Each row stays whole and keeps its label: here, its first entry plus 100."""
    X_train, X_test, y_train, y_test = split(student, *table(16), 0.5)
    for X, y in [(X_train, y_train), (X_test, y_test)]:
        require(np.all(X[:, 1:] == X[:, :1] + 0.5), "rows of X", "rows that are not in X")
        require(len(X) == len(y), "one label a row", "different numbers of rows and labels")
        require(np.all(y == X[:, 0] + 100), "each row's own label", "labels of other rows")


@core("train_test_split")
def test_split_keeps_repeated_rows(student):
    """Rows that look the same are still separate rows."""
    result = split(student, np.array([[1.5, 4.0], [1.5, 4.0]]), np.array([7, 7]), 0.5)
    expect(result, ([[1.5, 4]], [[1.5, 4]], [7], [7]))


@core("train_test_split")
def test_split_is_shuffled(student):
    """The test rows come from all over the table, and the seed decides which they are."""
    chosen = [set(row_numbers(student, 48, 0.5, seed)[1]) for seed in (1, 2)]
    for test in chosen:
        gaps = np.count_nonzero(np.diff(sorted(test)) > 1)
        require(gaps > 1, "test rows from all over the table", "a run of neighbouring rows")
    require(chosen[0] != chosen[1], "other test rows for another seed", "the same test rows")


@core("train_test_split")
def test_split_can_be_repeated(student):
    """Two generators with equal seeds give the same split."""
    first, second = (row_numbers(student, 24, 0.5, seed=5) for _ in range(2))
    require(first == second, "the same split twice", "two different splits")


# The columns' means are 3 and 20, and their deviations 2 and 10.
TRAIN = np.array([[1.0, 10.0], [1.0, 30.0], [5.0, 30.0], [5.0, 10.0]])


@core("standardize")
def test_standardize_two_columns(student):
    """The training columns have means 3 and 20, and deviations 2 and 10."""
    result = student.standardize(TRAIN, np.array([[4.0, 0.0], [9.0, 25.0]]))
    expect(result, ([[-1, -1], [-1, 1], [1, 1], [1, -1]], [[0.5, -2], [3, 0.5]]))


@core("standardize")
def test_standardize_a_lopsided_column(student):
    """The training mean is 1.25 and the deviation 0.5. The test rows have no say in either."""
    train = np.array([[1.0], [1.0], [2.25], [1.0], [1.0]])
    result = student.standardize(train, np.array([[0.0], [2.0], [4.25]]))
    expect(result, ([[-0.5], [-0.5], [2], [-0.5], [-0.5]], [[-2.5], [1.5], [6]]))


@core("standardize")
def test_standardize_one_test_row(student):
    """A single test row is scaled like any other, and is still a table."""
    _, test = parts(student.standardize(TRAIN, np.array([[6.0, 15.0]])), "X_train", "X_test")
    expect(test, [[1.5, -0.5]], "X_test")


def expect_only_centred(student, value):
    """The first column is `value` in training. The second has mean 2 and deviation 2.160247."""
    train = np.array([[value, 0.0], [value, 1.0], [value, 5.0]])
    result = student.standardize(train, np.array([[value + 2, 2.0]]))
    test = numbers(parts(result, "X_train", "X_test")[1], (1, 2), "X_test")
    require(abs(test[0, 0]) < 1000, "2 as the first entry of X_test", "an enormous number")
    expect(result, ([[0, -0.9258201], [0, -0.46291005], [0, 1.38873015]], [[2, 0]]))


@edge("standardize")
def test_standardize_a_constant_column(student):
    """A constant training column only loses its mean. One that varies a little is still scaled."""
    expect_only_centred(student, 4.0)
    result = student.standardize(np.array([[0.0001], [0.0003]]), np.array([[0.0005]]))
    expect(result, ([[-1], [1]], [[3]]))


@edge("standardize")
def test_standardize_despite_rounding(student):
    """Three copies of 0.1 are constant too, though their computed deviation is not quite 0."""
    expect_only_centred(student, 0.1)


@core("one_hot")
def test_one_hot_of_strings(student):
    """The column goes, and one 0/1 column for each value comes last, in sorted order."""
    frame = pd.DataFrame({"pet": ["dog", "fish", "cat", "fish"], "age": [3, 1, 8, 2]})
    new = {"pet_cat": [0, 0, 1, 0], "pet_dog": [1, 0, 0, 0], "pet_fish": [0, 1, 0, 1]}
    expect(student.one_hot(frame, "pet"), pd.DataFrame({"age": [3, 1, 8, 2], **new}))


@core("one_hot")
def test_one_hot_of_integers(student):
    """Integers are sorted as numbers, so 2 comes before 10."""
    frame = pd.DataFrame({"fare": [1.5, 2.5, 4.0], "bus": [10, 2, 10]})
    expected = pd.DataFrame({"fare": [1.5, 2.5, 4.0], "bus_2": [0, 1, 0], "bus_10": [1, 0, 1]})
    expect(student.one_hot(frame, "bus"), expected)


@core("one_hot")
def test_one_hot_leaves_the_rest_alone(student):
    """The index and the other columns stay as they are. Capitals sort before small letters."""
    frame = pd.DataFrame({"via": ["app", "TV", "app"], "day": ["Mo", "Tu", "Fr"]}, [2, 7, 0])
    expected = {"day": ["Mo", "Tu", "Fr"], "via_TV": [0, 1, 0], "via_app": [1, 0, 1]}
    expect(student.one_hot(frame, "via"), pd.DataFrame(expected, [2, 7, 0]))


# 2 hits, 1 false alarm, 3 misses and 4 true zeros.
TRUE = np.array([1, 0, 1, 0, 1, 0, 0, 1, 1, 0])
PREDICTED = np.array([1, 0, 0, 1, 0, 0, 0, 1, 0, 0])


@core("confusion_matrix")
def test_confusion_of_two_classes(student):
    """Row 0 counts the true 0s: four are predicted as 0, and one as 1."""
    expect(student.confusion_matrix(TRUE, PREDICTED), [[4, 1], [3, 2]])


@core("confusion_matrix")
def test_confusion_of_any_integers(student):
    """The classes are -1, 2 and 10, in that order."""
    true, predicted = np.array([10, 2, -1, 10, 2, 10]), np.array([2, 2, 10, 2, -1, 2])
    expect(student.confusion_matrix(true, predicted), [[0, 0, 1], [1, 1, 0], [0, 3, 0]])


@core("confusion_matrix")
def test_confusion_of_strings(student):
    """The classes are cat, dog and horse, though horse is never predicted."""
    true, predicted = ["dog", "horse", "cat", "dog"], ["dog", "cat", "dog", "dog"]
    result = student.confusion_matrix(np.array(true), np.array(predicted))
    expect(result, [[0, 1, 0], [0, 2, 0], [1, 0, 0]])


@core("confusion_matrix")
def test_confusion_of_a_label_only_predicted(student):
    """Label 1 is predicted but never true. It still gets a row and a column."""
    result = student.confusion_matrix(np.array([2, 0, 2, 2]), np.array([1, 0, 2, 1]))
    expect(result, [[1, 0, 0], [0, 0, 0], [0, 2, 1]])


@core("accuracy")
def test_accuracy_of_two_classes(student):
    """Five of the seven predictions are right."""
    true, predicted = np.array([1, 0, 0, 1, 0, 0, 0]), np.array([1, 0, 1, 0, 0, 0, 0])
    expect(student.accuracy(true, predicted), 0.71428571)


@core("accuracy")
def test_accuracy_of_any_integers(student):
    """Three of five are right. A wrong label is wrong, however near or far."""
    expect(student.accuracy(np.array([5, -1, 2, 5, 1]), np.array([5, 2, 2, 3, 1])), 0.6)


@core("accuracy")
def test_accuracy_of_strings(student):
    """One of four is right."""
    true, predicted = ["dog", "horse", "cat", "dog"], ["cat", "cat", "dog", "dog"]
    expect(student.accuracy(np.array(true), np.array(predicted)), 0.25)


@core("precision_recall")
def test_precision_recall_of_a_cautious_model(student):
    """Three rows are predicted as 1 and five really are. Two rows are both."""
    expect(student.precision_recall(TRUE, PREDICTED), (0.66666667, 0.4))


@core("precision_recall")
def test_precision_recall_of_an_eager_model(student):
    """Four rows are predicted as 1, among them the only one that really is."""
    true, predicted = np.array([0, 0, 1, 0, 0, 0]), np.array([1, 1, 1, 0, 1, 0])
    expect(student.precision_recall(true, predicted), (0.25, 1))


@edge("precision_recall")
def test_precision_of_no_rows(student):
    """Nothing is predicted as 1, so precision is undefined and given as 0."""
    expect(student.precision_recall(np.array([1, 0, 1]), np.array([0, 0, 0])), (0, 0))


@edge("precision_recall")
def test_recall_of_no_rows(student):
    """Nothing really is 1, so recall is undefined and given as 0."""
    expect(student.precision_recall(np.array([0, 0, 0]), np.array([0, 1, 0])), (0, 0))


@edge("precision_recall")
@pytest.mark.parametrize("label", [0, 1])
def test_precision_recall_of_one_label(student, label):
    """With nothing but 0s both are undefined. With nothing but 1s both are perfect."""
    expect(student.precision_recall(np.full(3, label), np.full(3, label)), (label, label))


@core("k_fold")
def test_three_equal_folds(student):
    """Six rows make three blocks of two. Each pair is (train, validation)."""
    folds = student.k_fold(6, 3)
    expect(folds, [([2, 3, 4, 5], [0, 1]), ([0, 1, 4, 5], [2, 3]), ([0, 1, 2, 3], [4, 5])])
    integers = all(np.asarray(rows).dtype.kind != "f" for fold in folds for rows in fold)
    require(integers, "row numbers that are integers", "floats")


@core("k_fold")
def test_folds_with_rows_to_spare(student):
    """Six rows in four folds leave two over, so the first two blocks are one row longer."""
    longer = [([2, 3, 4, 5], [0, 1]), ([0, 1, 4, 5], [2, 3])]
    expect(student.k_fold(6, 4), [*longer, ([0, 1, 2, 3, 5], [4]), ([0, 1, 2, 3, 4], [5])])


@core("k_fold")
def test_two_folds_of_five_rows(student):
    """The blocks have three rows and two."""
    expect(student.k_fold(5, 2), [([3, 4], [0, 1, 2]), ([0, 1, 2], [3, 4])])


@core("k_fold")
def test_one_fold_a_row(student):
    """With k = m, each block is an array of one row."""
    expect(student.k_fold(3, 3), [([1, 2], [0]), ([0, 2], [1]), ([0, 1], [2])])
