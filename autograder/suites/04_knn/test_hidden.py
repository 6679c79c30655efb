"""Hidden checks. Sizes run from small to large, so that a student is shown the smallest failure."""

import numpy as np

from mlkata.checks import core, edge, expect, numbers

# Sorted as text, 10 comes before 9. By length or by last letter, the strings change order too.
CLASSES = [
    np.array([-12, -1, 9, 10]),
    np.array(["cat", "horse", "ox", "rabbit"]),
    np.array([0, 1]),
    np.array([2, 30, 100]),
]


def points(rng, rows, columns):
    """Columns with different centres and spreads, so that scaling them changes the neighbours."""
    return (rng.normal(0.5, 1, (rows, columns)) * np.resize([1, 3, 0.5], columns)).round(3)


def problem(reference, rng, classes, shape, test_rows, p=2):
    """Training rows, their labels, and test rows whose distances from them are clearly unequal."""
    while True:
        X_train, pool = points(rng, *shape), points(rng, 3 * test_rows, shape[1])
        distances = np.sort(reference.pairwise_distances(pool, X_train, p))
        clear = (np.diff(distances).min(axis=1, initial=1) > 1e-4) & (distances[:, 0] > 0.01)
        if clear.sum() >= test_rows:
            return X_train, rng.choice(classes, shape[0]), pool[clear][:test_rows]


@core("pairwise_distances")
def test_distances_of_any_size(student, reference, rng):
    """Distances are right for any p, and any numbers of rows and columns."""
    for rows, others, columns in [(2, 3, 2), (1, 4, 3), (3, 1, 1), (3, 3, 3), (12, 20, 6)]:
        B, _, A = problem(reference, rng, [0], (others, columns), rows)
        expect(student.pairwise_distances(A, B), reference.pairwise_distances(A, B))
        for p in (1, 2.0, int(rng.integers(3, 7)), round(rng.uniform(1.1, 2.9), 2)):
            expect(student.pairwise_distances(A, B, p), reference.pairwise_distances(A, B, p))


@core("pairwise_distances")
def test_distances_far_from_the_origin(student, reference, rng):
    """Distances are right for rows far from the origin, and for a large p."""
    A, B = rng.uniform(200, 201, (2, 3)).round(2), rng.uniform(202, 203, (3, 3)).round(2)
    for p in (2, 1, 12, 60):
        expect(student.pairwise_distances(A, B, p), reference.pairwise_distances(A, B, p))


@edge("pairwise_distances")
def test_distances_between_equal_rows(student, reference, rng):
    """Equal rows are at distance 0 wherever they stand, for any p and any scale."""
    for rows, scale, p in [(3, 5, 1), (3, 5, 3), (3, 5, 2), (40, 5, 2), (40, 1e5, 2)]:
        A = rng.uniform(-scale, scale, (rows, 4))
        B = np.roll(A, 1, axis=0)
        found = numbers(student.pairwise_distances(A, B, p), (rows, rows))
        due = reference.pairwise_distances(A, B, p)
        expect(found[due == 0], np.zeros(rows), "equal rows", tolerance=1e-6 * np.abs(A).max())
        expect(found[due > 0], due[due > 0], "unequal rows")


def distinct_distances(rng, rows, columns):
    return np.array([rng.choice(3 * columns, columns, replace=False) for _ in range(rows)]) / 4


@core("nearest_neighbors")
def test_neighbors_for_any_k(student, reference, rng):
    """The columns are right for any table, and any k up to the number of columns."""
    for rows, columns, k in [(2, 4, 2), (1, 1, 1), (5, 3, 3), (4, 4, 3), (1, 9, 1), (7, 40, 11)]:
        distances = distinct_distances(rng, rows, columns)
        expect(student.nearest_neighbors(distances, k), reference.nearest_neighbors(distances, k))


@core("nearest_neighbors")
def test_neighbors_at_any_scale(student, reference, rng):
    """The columns are right for distances that are tiny, huge or close together."""
    table = distinct_distances(rng, 3, 7)
    for distances in (table * 1e-4, table * 1e12, 50 + table * 1e-4):
        expect(student.nearest_neighbors(distances, 5), reference.nearest_neighbors(distances, 5))


@core("nearest_neighbors")
def test_neighbors_in_a_long_row(student, reference, rng):
    """The columns come nearest first, however long the row."""
    distances = distinct_distances(rng, 2, 300)
    expect(student.nearest_neighbors(distances, 250), reference.nearest_neighbors(distances, 250))


@edge("nearest_neighbors")
def test_neighbors_with_many_ties(student, reference, rng):
    """Of equal distances the lower index comes first, also where only some of them fit in k."""
    for rows, columns, k in [(2, 5, 2), (4, 8, 8), (4, 20, 1), (6, 40, 5), (2, 300, 20)]:
        distances = rng.integers(0, 4, (rows, columns)) / 2
        expect(student.nearest_neighbors(distances, k), reference.nearest_neighbors(distances, k))


@core("majority_vote")
def test_vote_with_any_labels(student, rng):
    """The commonest label wins, whichever it is and wherever its votes stand."""
    for classes in CLASSES:
        for winner in classes:
            votes = np.append(np.repeat(classes, rng.integers(1, 6)), winner)
            expect(student.majority_vote(rng.permutation(votes)), winner)
        expect(student.majority_vote(np.repeat(classes[-1], 3)), classes[-1])


@core("majority_vote")
def test_vote_with_any_tie(student, rng):
    """A tie goes to the smallest of the tied labels, in whatever order they come."""
    for classes in CLASSES:
        for first in range(len(classes) - 1):
            votes = np.append(np.repeat(classes[first:], rng.integers(1, 4)), classes)
            for order in (np.sort(votes), np.sort(votes)[::-1], rng.permutation(votes)):
                expect(student.majority_vote(order), classes[first])


@core("knn_predict")
def test_predict_for_any_k_and_p(student, reference, rng):
    """Labels are right for any data, k and p, with integers or strings as labels."""
    for number, (shape, test_rows, k, p) in enumerate(
        [
            ((5, 2), 1, 3, 2),
            ((4, 1), 4, 2, 1),
            ((1, 2), 2, 1, 2),
            ((6, 3), 9, 6, 2),
            ((15, 3), 24, 4, 1),
            ((20, 4), 24, 3, 3),
            ((20, 2), 24, 1, 1.5),
            ((30, 4), 24, 12, 2),
        ]
    ):
        data = problem(reference, rng, CLASSES[number % 4], shape, test_rows, p)
        expect(student.knn_predict(*data, k, p), reference.knn_predict(*data, k, p))


@core("knn_predict")
def test_predict_with_the_defaults(student, reference, rng):
    """By default, five neighbours vote and p is 2."""
    data = problem(reference, rng, CLASSES[0], (25, 3), 30)
    expect(student.knn_predict(*data), reference.knn_predict(*data))


@core("knn_predict")
def test_predict_in_any_unit(student, reference, rng):
    """Labels are right when every feature is tiny, and when every feature is huge."""
    X_train, y_train, X_test = problem(reference, rng, CLASSES[3], (12, 2), 12)
    expected = reference.knn_predict(X_train, y_train, X_test, 3)
    for unit in (0.01, 1e7):
        expect(student.knn_predict(X_train * unit, y_train, X_test * unit, 3), expected)


@edge("knn_predict")
def test_predict_with_repeated_rows(student, reference, rng):
    """Of equally distant training rows the earlier comes first, even at distance 0."""
    # Whole numbers keep equal distances exactly equal, however they are computed.
    places = np.array([[0.0, 0.0], [1.0, 2.0], [8.0, 3.0], [3.0, 19.0]])
    X_test = np.vstack([places, places + [0, 1]])
    for rows, k, p in [(6, 1, 2), (12, 2, 1), (40, 1, 1), (40, 3, 2), (40, 5, 2)]:
        data = rng.choice(places, rows), rng.choice(CLASSES[0], rows), X_test
        expect(student.knn_predict(*data, k, p), reference.knn_predict(*data, k, p))


@core("choose_k")
def test_choose_from_any_candidates(student, reference, rng):
    """The best k is found for any data and labels, and for candidates in any order."""
    for number, candidates in enumerate([2, 1, 3, 3, 4, 4, 4, 4, 5, 5]):
        classes = CLASSES[number % 4]
        data = *problem(reference, rng, classes, (11, 3), 7), rng.choice(classes, 7)
        ks = (rng.permutation(11)[:candidates] + 1).tolist()
        expect(student.choose_k(*data, ks), reference.choose_k(*data, ks))


@core("choose_k")
def test_choose_by_a_single_row(student, rng):
    """One more right row decides, even among many and with a worse k in between."""
    # Near 0, only k = 5 answers 6. Near 100, only k = 1 does. Near 200, every k does.
    X_train = np.add.outer([0.0, 100, 200], np.arange(1, 6)).reshape(-1, 1)
    y_train = np.array([9, 9, 6, 6, 6] + [6, 9, 9, 9, 9] + [6] * 5)
    places = np.repeat([0, 100, 200], [3, 2, 245])
    X_val = (places + rng.uniform(0, 0.9, 250).round(2))[:, None]
    expect(student.choose_k(X_train, y_train, X_val, np.full(250, 6), [1, 3, 5]), 5)
