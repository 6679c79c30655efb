"""The public checks: examples small enough to work by hand. Grading adds hidden ones."""

import numpy as np

from mlkata.checks import core, edge, expect, numbers, require

A = np.array([[1.0, 2.0], [4.0, -2.0]])
B = np.array([[4.0, 6.0], [2.0, 1.5], [-1.0, -2.0]])


@core("pairwise_distances")
def test_euclidean_by_default(student):
    """By default p is 2. The first pair differs by 3 and 4, so it is 5 apart."""
    expect(student.pairwise_distances(A, B), [[5, 1.11803399, 4.47213595], [8, 4.03112887, 5]])


@core("pairwise_distances")
def test_manhattan(student):
    """At p = 1, a pair that differs by 3 and 4 is 7 apart."""
    expect(student.pairwise_distances(A, B, 1), [[7, 1.5, 6], [8, 5.5, 5]])


@core("pairwise_distances")
def test_other_powers(student):
    """p may be any number from 1 up, whole or not."""
    expected = [[4.49794145, 1.04004191, 4.16016765], [8, 3.70539753, 5]]
    expect(student.pairwise_distances(A, B, 3), expected)
    expected = [[5.58425038, 1.22363041, 4.89452163], [8, 4.44653635, 5]]
    expect(student.pairwise_distances(A, B, 1.5), expected)


@core("pairwise_distances")
def test_one_pair(student):
    """One row against one row is still a table, and all three columns count."""
    a, b = np.array([[3.0, 1.0, 7.0]]), np.array([[1.0, 4.0, 1.0]])
    expect(student.pairwise_distances(a, b, 2), [[7]])


@edge("pairwise_distances")
def test_equal_rows(student, rng):
    """Each row is at distance 0 from itself, whatever the rounding errors."""
    for rows in (A, rng.uniform(500, 900, (4, 3)).round(1), rng.uniform(500, 900, (40, 5))):
        own = np.diagonal(np.array(student.pairwise_distances(rows, rows, 2), dtype=float))
        require(not np.isnan(own).any(), "0 on the diagonal", "NaN on the diagonal")
        expect(own, np.zeros(len(rows)), "the diagonal", tolerance=1e-6 * np.abs(rows).max())


DISTANCES = np.array([[7, 2.5, 9, 4, 0.5, 6], [3, 8, 0, 6.5, 5, 1.5]])


@core("nearest_neighbors")
def test_three_nearest(student):
    """The columns of each row's three smallest distances."""
    found = student.nearest_neighbors(DISTANCES, 3)
    if not has_same_entries(found, [[4, 1, 3], [2, 5, 0]]):  # their order has a check of its own
        expect(found, [[4, 1, 3], [2, 5, 0]])


@core("nearest_neighbors")
def test_one_nearest(student):
    """With k = 1 the result is still a table, of one column."""
    expect(student.nearest_neighbors(DISTANCES, 1), [[4], [2]])


@core("nearest_neighbors")
def test_nearest_first(student, rng):
    """The columns come nearest first, however long the row and up to k = all of them."""
    order = np.array([rng.permutation(300), rng.permutation(300)])
    long_rows = np.empty((2, 300))
    np.put_along_axis(long_rows, order, np.arange(1, 301) / 4, axis=1)
    for distances, expected in [
        (DISTANCES, [[4, 1, 3, 5], [2, 5, 0, 4]]),
        (long_rows, order[:, :250]),  # some processors partition a shorter row by sorting it
        (DISTANCES, [[4, 1, 3, 5, 0, 2], [2, 5, 0, 4, 3, 1]]),
    ]:
        found = student.nearest_neighbors(distances, len(expected[0]))
        if has_same_entries(found, expected):
            wanted = f"a first row that starts {np.array(expected)[0, :4].tolist()}, all in order"
            require(np.array_equal(found, expected), wanted, "the right columns in another order")
        expect(found, expected)


def has_same_entries(found, expected):
    """Does each row hold the expected numbers, in any order?"""
    try:
        return [sorted(row) for row in found] == [sorted(row) for row in expected]
    except (TypeError, ValueError):
        return False


@edge("nearest_neighbors")
def test_equal_distances(student):
    """Of equal distances, the lower index comes first."""
    for row, expected in [
        ([2.0, 1.0, 2.0, 1.0, 2.0], [1, 3, 0]),
        ([2.0, 2.0, 1.0, 1.0, 2.0, 1.0, 0.5, 0.5], [6, 7, 2, 3]),
        ([3.0, 1.0, 2.0] * 14, [*range(1, 42, 3), 2, 5]),
    ]:
        found = student.nearest_neighbors(np.array([row]), len(expected))
        (columns,) = numbers(found, (1, len(expected))).astype(int).tolist()
        require(len(set(columns)) == len(columns), str([expected]), "one column twice")
        if [row[column] for column in columns] == [row[column] for column in expected]:
            require(columns == expected, f"{[expected]}, not {[columns]}", "ties in another order")
        expect(found, [expected])


@core("majority_vote")
def test_a_clear_winner(student):
    """Label 20 has three of the seven votes, and that is the most."""
    expect(student.majority_vote(np.array([6, 20, 50, 20, 6, 20, 8])), 20)


@core("majority_vote")
def test_a_single_vote(student):
    """One vote decides."""
    expect(student.majority_vote(np.array([9])), 9)


@core("majority_vote")
def test_negative_labels(student):
    """Labels may be negative."""
    expect(student.majority_vote(np.array([4, -1, -1, -7, -1, -1, 4])), -1)


@core("majority_vote")
def test_string_labels(student):
    """Labels may be strings."""
    expect(student.majority_vote(np.array(["cat", "horse", "owl", "horse"])), "horse")


@core("majority_vote")
def test_a_tie(student):
    """Three labels have two votes each, so the smallest wins."""
    expect(student.majority_vote(np.array([7, 10, 3, 10, 3, 7])), 3)


@core("majority_vote")
def test_a_tie_among_the_leaders(student):
    """A tie goes to the smallest of the labels with most votes, for strings too."""
    expect(student.majority_vote(np.array([33, 50, 3, 6, 6, 3, 50, 33, 0])), 3)
    expect(student.majority_vote(np.array(["owl", "horse", "cat", "horse", "owl"])), "horse")


TRAIN = np.array([[1.0, 15], [8, 12], [5, 14], [6, 3], [6, 1], [6, 15], [1, 13], [6, 5]])
LABELS = np.array([7, 3, -1, 3, 7, 3, 7, -1])
TEST = np.array([[9.0, 16], [0, 5], [9, 17], [1, 12], [1, 0]])


@core("knn_predict")
def test_predict_on_a_line(student):
    """The three rows nearest to 1.8 vote 9, 6, 6, and those nearest to 7 vote 6, 9, 9."""
    line, labels = np.array([[0.0], [1.0], [2.0], [6.0], [9.0]]), np.array([6, 6, 9, 6, 9])
    expect(student.knn_predict(line, labels, np.array([[1.8], [7.0]]), 3), [6, 9])


@core("knn_predict")
def test_predict_from_the_nearest(student):
    """With k = 1, each test row gets the label of its nearest training row."""
    expect(student.knn_predict(TRAIN, LABELS, TEST, 1), [3, -1, 3, 7, 7])


@core("knn_predict")
def test_predict_by_default(student):
    """By default, five neighbours vote and p is 2."""
    expect(student.knn_predict(TRAIN, LABELS, TEST), [3, 7, 3, 3, 3])


@core("knn_predict")
def test_predict_with_tied_votes(student):
    """When two neighbours disagree, the smaller label wins."""
    expect(student.knn_predict(TRAIN, LABELS, TEST, 2), [3, -1, -1, 7, 3])


@core("knn_predict")
def test_predict_with_other_distances(student):
    """Which row is nearest depends on p."""
    rows, labels = np.array([[5.0, 0.0], [4.2, 2.0], [3.4, 3.4]]), np.array([10, 20, 30])
    expect(student.knn_predict(rows, labels, np.zeros((1, 2)), 1, 1), [10])
    expect(student.knn_predict(rows, labels, np.zeros((1, 2)), 1, 3), [30])
    expect(student.knn_predict(TRAIN, LABELS, TEST, 5, 1), [3, 7, 3, 3, 7])


@core("knn_predict")
def test_predict_strings(student):
    """Labels may be strings, of different lengths."""
    names = np.array(["rabbit", "ox", "horse", "ox", "rabbit", "ox", "rabbit", "horse"])
    expect(student.knn_predict(TRAIN, names, TEST, 3), ["ox", "horse", "ox", "rabbit", "horse"])


@core("knn_predict")
def test_predict_a_long_label(student):
    """A label comes back whole, even if the first one is shorter."""
    rows, names = np.array([[0.0], [5.0]]), np.array(["ox", "rabbit"])
    expect(student.knn_predict(rows, names, np.array([[1.0], [4.0]]), 1), ["ox", "rabbit"])


@core("knn_predict")
def test_predict_from_every_row(student):
    """k may be the number of training rows. Labels 3 and 7 then tie everywhere."""
    expect(student.knn_predict(TRAIN, LABELS, TEST, 8), [3, 3, 3, 3, 3])


@core("knn_predict")
def test_predict_two_clusters(student, rng):
    """Two clusters, far apart: as large as any problem in grading."""
    labels = np.tile([10, 20], 35)
    rows = labels[:, None] + rng.normal(size=(70, 4))
    expect(student.knn_predict(rows[:40], labels[:40], rows[40:], 7), labels[40:])


@edge("knn_predict")
def test_predict_with_equal_distances(student, rng):
    """Of equally distant training rows, the earlier comes first."""
    # Ten places with four rows at each, of which only the earliest has label 8.
    places = [*rng.permutation(10), *rng.permutation(np.repeat(range(10), 3))]
    for train, labels, test, k, expected in [
        ([1, 5, 9], [8, 4, 6], [3, 7], 1, [8, 4]),
        ([0, 10, 4, 4, 4, 4], [2, 2, 8, 8, 4, 4], [3, 8], 2, [8, 2]),
        (places, [8] * 10 + [4] * 30, np.arange(10) + 0.25, 1, [8] * 10),
    ]:
        X_train, X_test = (np.array(column, dtype=float)[:, None] for column in (train, test))
        found = student.knn_predict(X_train, np.array(labels), X_test, k)
        found = numbers(found, (len(expected),)).astype(int).tolist()
        require(found == expected, f"{expected}, not {found}", "a vote of other neighbours")


@edge("knn_predict")
def test_predict_the_training_rows(student, rng):
    """A training row is its own nearest neighbour."""
    for rows in (TRAIN, rng.uniform(500, 900, (32, 4))):
        labels = np.resize(LABELS, len(rows))
        expect(student.knn_predict(rows, labels, rows, 1), labels)


# X_train, y_train, X_val and y_val. For k = 1 to 8, these get 3, 2, 3, 4, 2, 2, 1 and 1 rows right.
SPLIT = (
    np.array([[2.0, 4], [6, 7], [3, 12], [9, 11], [4, 17], [9, 5], [7, 19], [3, 3]]),
    np.array([3, 3, 7, 7, 3, 7, -1, -1]),
    np.array([[8.0, 11], [8, 14], [7, 18], [3, 16], [2, 9]]),
    np.array([7, 7, -1, 7, 3]),
)


@core("choose_k")
def test_choose_the_best(student):
    """k = 1, 2, 4 and 7 get 3, 2, 4 and 1 validation rows right."""
    expect(student.choose_k(*SPLIT, [1, 2, 4, 7]), 4)


@core("choose_k")
def test_choose_in_any_order(student):
    """k = 8, 3, 2 and 5 get 1, 3, 2 and 2 validation rows right."""
    expect(student.choose_k(*SPLIT, [8, 3, 2, 5]), 3)


@core("choose_k")
def test_choose_among_equals(student):
    """k = 6, 2 and 5 each get 2 validation rows right, so the smallest wins."""
    expect(student.choose_k(*SPLIT, [6, 2, 5]), 2)


@core("choose_k")
def test_choose_among_the_leaders(student):
    """k = 1, 8 and 3 get 3, 1 and 3 validation rows right."""
    expect(student.choose_k(*SPLIT, [1, 8, 3]), 1)


@core("choose_k")
def test_choose_when_none_is_right(student):
    """No candidate gets the one validation row right, so all tie."""
    rows, labels = np.array([[0.0], [1.0], [3.0], [9.0]]), np.array([6, 6, 6, 9])
    expect(student.choose_k(rows, labels, np.array([[0.2]]), np.array([9]), [4, 2, 3]), 2)


@core("choose_k")
def test_choose_with_strings(student):
    """Labels may be strings. The nearest row is an owl, but the next two are cats."""
    rows, labels = np.array([[0.0], [1.0], [3.0], [9.0]]), np.array(["owl", "cat", "cat", "owl"])
    expect(student.choose_k(rows, labels, np.array([[0.2]]), np.array(["cat"]), [1, 3]), 3)
