"""Hidden checks. Sizes run from small to large, so that a student is shown the smallest failure."""

import numpy as np
import pytest

from mlkata.checks import core, edge, expect, numbers, require

SHAPES = [(3, 2), (1, 3), (2, 4), (5, 1), (4, 4), (41, 5)]


def problem(rng, rows, columns):
    """Weights, features with their column of ones, and labels."""
    X = rng.normal(0.3, 1, (rows, columns)).round(2)
    X[:, 0] = 1
    return rng.uniform(-1, 1, columns).round(2), X, rng.integers(0, 2, rows)


def far_problem(rng, size):
    """Rows that score about +size and -size, with each label."""
    x = np.array([1, 1, -1, -1, 0.001]) * rng.uniform(0.9, 0.99, 5) * size / 2
    return (
        np.array([0.5, 2.0]),
        np.column_stack([np.ones(5), x.round(1)]),
        np.array([0, 1, 0, 1, 1]),
    )


def of_every_shape(rng, low, high):
    shapes = [(3,), (1,), (2, 3), (3, 1), (2, 2, 3), (60,)]
    scalars = [round(rng.uniform(low, high), 3) for _ in range(2)]
    return scalars + [rng.uniform(low, high, shape).round(3) for shape in shapes]


@core("sigmoid")
def test_sigmoid_of_any_shape(student, reference, rng):
    """The sigmoid is right for a number and for an array of any shape."""
    for z in [*of_every_shape(rng, -6, 6), rng.integers(-9, 9, 5), np.linspace(-30, 30, 13)]:
        expect(student.sigmoid(z), reference.sigmoid(z))


@edge("sigmoid")
def test_sigmoid_is_never_nan(student, rng):
    """Every finite score gives a number, however large it is."""
    for size in (rng.integers(750, 5000) * 1.0, 1e300):
        expect(student.sigmoid(np.array([-size, 0, size])), [0, 0.5, 1])


@core("sigmoid_gradient")
def test_sigmoid_gradient_of_any_shape(student, reference, rng):
    """The slope is right for a number and for an array of any shape."""
    for z in [*of_every_shape(rng, -6, 6), rng.integers(-9, 9, 5), np.linspace(-30, 30, 13)]:
        expect(student.sigmoid_gradient(z), reference.sigmoid_gradient(z))


@edge("sigmoid_gradient")
def test_sigmoid_gradient_is_finite(student, rng):
    """The slope is finite for every z from -1000 to 1000."""
    z = rng.uniform([-1000, -700, 400, 750], [-750, -400, 700, 1000]).round()
    expect(student.sigmoid_gradient(z), np.zeros(4))


@core("logit")
def test_logit_of_any_shape(student, reference, rng):
    """The log-odds are right for a number and for an array of any shape."""
    for p in of_every_shape(rng, 0.02, 0.98):
        expect(student.logit(p), reference.logit(p))


@edge("logit")
def test_logit_near_the_ends(student, reference, rng):
    """The log-odds are right within 1e-12 of 0 and of 1."""
    distances = 2.0 ** -np.array([rng.integers(14, 30), 40, 42])  # exact in binary, as is 1 - each
    for p in (distances, 1 - distances):
        expect(student.logit(p), reference.logit(p))


@core("add_intercept")
def test_add_intercept_to_any_table(student, reference, rng):
    """A table of any size gains one first column, of ones."""
    for X in [rng.normal(size=shape).round(2) for shape in SHAPES] + [problem(rng, 3, 2)[1]]:
        expect(student.add_intercept(X), reference.add_intercept(X))


@core("cost")
def test_cost_of_any_size(student, reference, rng):
    """The cost is right for any number of rows and columns, even if all labels are equal."""
    for shape in SHAPES:
        theta, X, y = problem(rng, *shape)
        for labels in (y, 1 - y, np.ones(len(y))):
            expect(student.cost(theta / 2, X, labels), reference.cost(theta / 2, X, labels))


@edge("cost")
def test_cost_is_exact_for_large_scores(student, reference, rng):
    """The cost is exact for scores from -1000 to 1000, whether they are right or wrong."""
    for size in (50, 1000):
        theta, X, y = far_problem(rng, size)
        expect(student.cost(theta, X, y), reference.cost(theta, X, y))


@core("gradient")
def test_gradient_of_any_size(student, reference, rng):
    """The gradient is right for any number of rows and columns."""
    for shape in SHAPES:
        theta, X, y = problem(rng, *shape)
        expect(student.gradient(theta, X, y), reference.gradient(theta, X, y))


@edge("gradient")
def test_gradient_for_large_scores(student, reference, rng):
    """The gradient is finite, and right, for scores from -1000 to 1000."""
    theta, X, y = far_problem(rng, 1000)
    expect(student.gradient(theta, X, y), reference.gradient(theta, X, y))


@core("gradient_descent")
def test_descent_takes_the_steps_asked_for(student, reference, rng):
    """Theta and the history are right for any data, learning rate and number of steps."""
    for shape, steps in [((3, 2), 2), ((2, 4), 1), ((5, 1), 4), ((14, 3), 25)]:
        _, X, y = problem(rng, *shape)
        rate = round(rng.uniform(0.1, 0.5), 2)
        expected = reference.gradient_descent(X, y, rate, steps)
        expect(student.gradient_descent(X, y, rate, steps), expected)


@core("gradient_descent")
def test_descent_does_not_stop_early(student):
    """The history has an entry for every step, even once the cost has stopped falling."""
    X, y = np.array([[1.0, 2.0], [1.0, 2.0]]), np.array([0, 1])
    expect(student.gradient_descent(X, y, 0.3, 4), ([0, 0], [np.log(2)] * 4))


@core("gradient_descent")
def test_descent_keeps_its_learning_rate(student, reference, rng):
    """Every step uses the learning rate given, even if that makes the cost rise."""
    X, y, rate = np.ones((3, 1)), np.array([0, 1, 0]), round(rng.uniform(10.5, 11), 2)
    expect(student.gradient_descent(X, y, rate, 4), reference.gradient_descent(X, y, rate, 4))


def overlapping_problem(reference, rng, rows, columns):
    """Data whose cost is curved in every direction, so that plain descent converges quickly."""
    while True:
        theta, X, _ = problem(rng, rows, columns)
        y = (rng.random(rows) < reference.sigmoid(X @ (1.5 * theta))).astype(int)
        best = reference.fit(X, y)
        curvature = (X.T * reference.sigmoid_gradient(X @ best)) @ X / rows
        if np.linalg.eigvalsh(curvature)[0] > 0.05 and np.abs(best).min() > 0.2:
            return X, y, reference.cost(best, X, y)


@core("fit")
@pytest.mark.parametrize(("rows", "columns"), [(9, 2), (12, 3)])
def test_fit_reaches_the_least_cost(student, reference, rng, rows, columns):
    """The fitted theta costs at most 1e-4 more than the best one."""
    X, y, least = overlapping_problem(reference, rng, rows, columns)
    reached = reference.cost(numbers(student.fit(X, y), (columns,)), X, y)
    require(reached <= least + 1e-4, f"a cost within 1e-4 of {least:.6f}", reached)


@core("predict")
def test_predict_at_any_threshold(student, reference, rng):
    """Labels are right for any data, at the default threshold and at others."""
    for shape in SHAPES:
        theta, X, _ = problem(rng, *shape)
        theta[0] += 0.00005  # no score of exactly 0: that is the edge case
        expect(student.predict(theta, X), reference.predict(theta, X))
        threshold = round(rng.uniform(0.15, 0.85), 2)
        expect(student.predict(theta, X, threshold), reference.predict(theta, X, threshold))


@core("predict")
def test_predict_close_to_the_threshold(student, reference, rng):
    """Scores just either side of the threshold get different labels."""
    X = np.array([[1, -0.001], [1, 0.001]])
    expect(student.predict(np.array([0.0, 1.0]), X), [0, 1])
    threshold = round(rng.uniform(0.55, 0.9), 2)
    expect(student.predict(np.array([reference.logit(threshold), 1]), X, threshold), [0, 1])


@edge("predict")
def test_predict_a_score_of_zero(student, rng):
    """A score of exactly 0 gets label 1 at threshold 0.5."""
    x = float(rng.integers(2, 9))
    X = np.array([[1, x - 1], [1, x], [1, x + 1]])
    expect(student.predict(np.array([x, -1]), X, 0.5), [1, 1, 0])


@core("odds_ratios")
def test_odds_ratios_of_any_length(student, reference, rng):
    """There is one right factor for each feature, however many there are."""
    for length in (2, 3, 7):
        theta = rng.normal(size=length).round(2)
        expect(student.odds_ratios(theta), reference.odds_ratios(theta))
