"""Hidden checks. Sizes run from small to large, so that a student is shown the smallest failure."""

import numpy as np
import pytest

from mlkata.checks import core, edge, expect

INTEGERS = [-12, -3, -1, 0, 2, 7, 10, 105]
STRINGS = ["Yew", "ash", "b", "birch", "horse chestnut", "10", "9"]
CLEAR_LEAD = 1e-3  # by which the best class must win, for a label to be checked


def labels(rng, sizes, names=INTEGERS):
    """Shuffled labels, with one class of each size."""
    return rng.permutation(np.repeat(rng.choice(names, len(sizes), replace=False), sizes))


def fitted_pair(student, reference, name, X, y, *settings):
    """The student's model and the reference's, both fitted."""
    model = getattr(student, name)(*settings)
    model.fit(X, y)
    return model, getattr(reference, name)(*settings).fit(X, y)


def lead(right, rows):
    return np.diff(np.sort(right.predict_proba(rows)))[:, -1]


def expect_same_answers(model, right, rows, tolerance=1e-6):
    """predict gets other rows than predict_proba, in case a model remembers its last answer."""
    expect(model.predict_proba(rows), right.predict_proba(rows), tolerance=tolerance)
    clear = rows[lead(right, rows) > CLEAR_LEAD][::-1]
    if len(clear):
        expect(model.predict(clear), right.predict(clear))


def telling_rows(right, candidates, count):
    """Half are the closest contests, where any slip in predict changes the label."""
    closest = np.argsort(lead(right, candidates))
    return candidates[[*closest[: count // 2], *range(count - count // 2)]]


def measurements(rng, y, columns):
    """Overlapping classes, and 60 new rows among them. No product of densities underflows."""
    X = np.empty((len(y), columns))
    for label in np.unique(y):
        noise = rng.normal(size=(np.sum(y == label), columns))
        noise = (noise - noise.mean(axis=0)) / noise.std(axis=0)
        X[y == label] = rng.uniform(-1, 1, columns) + rng.uniform(0.7, 1.8, columns) * noise
    shift, scale = rng.uniform(-4, 4, columns), rng.uniform(0.5, 2, columns)
    new = rng.uniform(-2, 2, (60, columns))
    return (shift + scale * X).round(2), (shift + scale * new).round(2)


def codes(rng, y, n_categories):
    """Training rows that lack one code of most features, and 60 new rows that may have any."""
    sizes = np.array(n_categories)
    seen = rng.integers(0, np.maximum(sizes - (sizes > 2), 1), (len(y), len(sizes)))
    seen[:2, 0] = 0, 1  # some column varies
    X = (seen + rng.integers(0, 2, len(sizes))) % sizes
    return X.astype(float), rng.integers(0, sizes, (60, len(sizes))).astype(float)


def wide_rows(rng, right, first, second):
    """Two rows typical of the two classes, and the two blends of them nearest the boundary."""
    order, label = rng.permutation(len(first)), right.predict(first[np.newaxis])
    low, high = 0, len(first)
    while high - low > 1:
        middle = (low + high) // 2
        blend = np.where(order < middle, second, first)
        low, high = (middle, high) if right.predict(blend[np.newaxis]) == label else (low, middle)
    return np.array([np.where(order < count, second, first) for count in (low, 0, high, 1000)])


def expect_method(method, model, right, rows):
    if method == "predict":
        rows = rows[lead(right, rows) > CLEAR_LEAD]
    expect(getattr(model, method)(rows), getattr(right, method)(rows))


def expect_tie_to_smallest(model, rng):
    """Two of three classes have the same rows, so any order of arithmetic ties them exactly."""
    first, second, other = rng.choice(STRINGS, 3, replace=False)
    model.fit(np.array([[0.0], [1], [0], [1], [2], [3]]), np.repeat([first, second, other], 2))
    expect(model.predict(np.array([[0.0], [3]])), [min(first, second), other])


@core("posterior")
def test_posterior_of_any_length(student, reference, rng):
    """The posterior is right for any number of hypotheses, and for densities above 1."""
    for length in (2, 3, 1, 5, 40):
        prior, likelihood = rng.dirichlet(np.full(length, 3)), rng.uniform(0.05, 3, length).round(2)
        expect(student.posterior(prior, likelihood), reference.posterior(prior, likelihood))


@core("posterior")
def test_posterior_of_zeros_and_tiny_evidence(student, reference, rng):
    """Entries may be 0, and the evidence may be tiny."""
    prior = np.insert(rng.dirichlet([3, 3, 3]), 1, 0)
    for size in (1, 1e-7, 1e-30):
        likelihood = size * rng.uniform(0.1, 0.9, 4).round(2) * [1, 1, 0, 1]
        expect(student.posterior(prior, likelihood), reference.posterior(prior, likelihood))


@core("class_priors")
def test_priors_of_any_labels(student, reference, rng):
    """Classes and priors are right for any integers or strings, in any order."""
    for sizes in ([1, 2], [2, 2], [3, 1, 3], [4, 1, 2, 6], [1, 2, 3, 5, 8, 13, 290]):
        for names in (INTEGERS, STRINGS):
            y = labels(rng, sizes, names)
            expect(student.class_priors(y), reference.class_priors(y))


@core("gaussian_log_pdf")
def test_log_pdf_broadcasts(student, reference, rng):
    """The log density is right for numbers and for arrays of any shapes that broadcast."""
    for shapes in [
        [(), (), ()],
        [(1,), (), ()],
        [(), (3,), ()],
        [(), (), (3,)],
        [(3,), (3,), (3,)],
        [(2, 3), (3,), (3,)],
        [(3, 3), (3,), (3, 1)],
        [(4, 1, 3), (2, 3), (2, 3)],
    ]:
        x, mean, variance = (
            rng.uniform(low, high, shape).round(2)[()]
            for (low, high), shape in zip([(-1, 1), (-1, 1), (0.4, 4)], shapes)
        )
        expected = reference.gaussian_log_pdf(x, mean, variance)
        expect(student.gaussian_log_pdf(x, mean, variance), expected)


@core("gaussian_log_pdf")
def test_log_pdf_at_any_scale(student, reference, rng):
    """The log density is right for whole numbers, and for small and large variances."""
    cases = [(rng.integers(-2, 3, 4), 1, 3)]
    cases += [(size * rng.uniform(-1, 2, 3), size / 2, size**2) for size in (0.1, 1e-6, 30.0)]
    for case in cases:
        expect(student.gaussian_log_pdf(*case), reference.gaussian_log_pdf(*case))


@edge("gaussian_log_pdf")
def test_log_pdf_far_from_the_mean(student, reference, rng):
    """The log density is finite, and right, however far x is from the mean."""
    x = (rng.uniform(1, 2, 4) * [12, -60, 1e3, -1e6]).round()
    for variance in (round(rng.uniform(0.5, 2), 2), 1e-9):
        expected = reference.gaussian_log_pdf(x, 1.5, variance)
        expect(student.gaussian_log_pdf(x, 1.5, variance), expected)


@core("GaussianNB")
def test_gaussian_of_any_size(student, reference, rng):
    """Probabilities and labels are right for any numbers of rows, features and classes."""
    for sizes, columns, names, count in [
        ([2, 3], 1, INTEGERS, 1),
        ([3, 2, 4], 3, STRINGS, 3),
        ([2, 3], 7, STRINGS, 4),
        ([5, 5], 2, [0, 1], 8),
        ([3, 14, 6, 9, 4], 4, INTEGERS, 24),
    ]:
        y = labels(rng, sizes, names)
        X, new = measurements(rng, y, columns)
        model, right = fitted_pair(student, reference, "GaussianNB", X, y)
        expect_same_answers(model, right, telling_rows(right, new, count))


@core("GaussianNB")
def test_gaussian_on_any_scale(student, reference, rng):
    """The floor is added to every variance, and follows the column that varies most."""
    y = labels(rng, [3, 5, 4])
    X, new = measurements(rng, y, 3)
    for scales in ([1, 2e4, 5e3], [1e-5, 1e-6, 1e-5]):
        model, right = fitted_pair(student, reference, "GaussianNB", X * scales, y)
        expect_same_answers(model, right, telling_rows(right, new * scales, 6))


@core("GaussianNB")
def test_gaussian_without_spread(student, reference, rng):
    """A class may have one row, and a feature may be constant in a class or in all of X."""
    value = float(rng.integers(1, 4))
    X = np.array([[value + rng.integers(1, 4)], [value], [value - 2], [value + 0.5]])
    # Four or five of the floor's deviations from the lone row, either class may win.
    near = value + np.array([[0], [4], [-4.5], [5]]) * X.std() * 1e-9**0.5
    for train, y, rows in [
        (X, [4, -2, 4, 4], near),
        (np.insert(X[[0, 1, 1, 2, 3]], 0, 1, 1), [4, 9, 9, 4, 4], np.insert(near, 0, 1, 1)),
    ]:
        model, right = fitted_pair(student, reference, "GaussianNB", train, np.array(y))
        expect_same_answers(model, right, rows, tolerance=1e-4)


@core("GaussianNB")
def test_gaussian_starts_afresh(student, reference, rng):
    """A model answers from its own latest fit alone, whatever else has been fitted."""
    model, other = student.GaussianNB(), student.GaussianNB()
    for sizes, columns, names in [([3, 2, 4], 3, [1, 2, 5]), ([4, 2], 2, [2, 5])]:
        y = labels(rng, sizes, names)
        X, new = measurements(rng, y, columns)
        model.fit(X, y)
        other.fit(X[1:] * 3, y[:0:-1])
        expect_same_answers(model, reference.GaussianNB().fit(X, y), new[:4])


@core("GaussianNB")
def test_gaussian_ties(student, rng):
    """An exact tie goes to the smallest label, whichever comes first in y."""
    expect_tie_to_smallest(student.GaussianNB(), rng)


@edge("GaussianNB")
@pytest.mark.parametrize("method", ["predict_proba", "predict"])
def test_gaussian_with_many_features(student, reference, rng, method):
    """With 1,000 features, both close contests and clear wins come out right."""
    steps = np.array([[-1], [1.8], [1], [3], [4.2]]) + rng.uniform(-0.05, 0.05, (5, 1000))
    X, y = steps * rng.uniform(2, 5, 1000), np.array([8, -5, 8, -5, -5])
    model, right = fitted_pair(student, reference, "GaussianNB", X, y)
    expect_method(method, model, right, wide_rows(rng, right, (X[0] + X[2]) / 2, X[3]))


@edge("GaussianNB")
def test_gaussian_with_tiny_densities(student, reference, rng):
    """A row that is improbable in every class still gets the right answer."""
    gap = round(rng.uniform(0.05, 0.1), 2)
    X, y = np.array([[-1], [gap - 1], [1], [gap + 1], [-1], [1]]), np.array([6, 2, 6, 2, 6, 6])
    model, right = fitted_pair(student, reference, "GaussianNB", X, y)
    expect_same_answers(model, right, np.array([[-9.0], [21.0], [-20.0]]))


@core("CategoricalNB")
def test_categorical_of_any_size(student, reference, rng):
    """Probabilities and labels are right for any table and alpha, also for unseen codes."""
    for sizes, n_categories, names, alpha, count in [
        ([1, 3], [3], INTEGERS, [], 1),
        ([3, 1, 4], [4, 2, 3], STRINGS, [2], 3),
        ([2, 3], [2, 5, 1, 3, 3, 2, 4], STRINGS, [round(rng.uniform(0.02, 0.2), 2)], 6),
        ([6, 11], [3, 3], [0, 1], [round(rng.uniform(2.1, 9.9), 1)], 8),
        ([3, 14, 6, 9, 4], [3, 12, 2, 5], INTEGERS, [round(rng.uniform(0.3, 0.8), 2)], 24),
    ]:
        y = labels(rng, sizes, names)
        X, new = codes(rng, y, n_categories)
        model, right = fitted_pair(student, reference, "CategoricalNB", X, y, n_categories, *alpha)
        expect_same_answers(model, right, telling_rows(right, new, count))


@core("CategoricalNB")
def test_categorical_with_large_counts(student, reference, rng):
    """One code may occur hundreds of times, and the lowest and highest codes never."""
    y = labels(rng, [290, 9])
    X = np.where(rng.permutation(len(y)) < 10, 3.0, 1.0)[:, np.newaxis]
    model, right = fitted_pair(student, reference, "CategoricalNB", X, y, [5], 0.5)
    expect_same_answers(model, right, np.arange(5.0)[:, np.newaxis])


@core("CategoricalNB")
def test_categorical_starts_afresh(student, reference, rng):
    """A model answers from its own settings and latest fit alone, whatever else is fitted."""
    model, other = student.CategoricalNB([3, 4], 0.4), student.CategoricalNB([5, 6], 3.0)
    for sizes, names in [([3, 2, 4], [1, 2, 5]), ([5, 2], [2, 5])]:
        y = labels(rng, sizes, names)
        X, new = codes(rng, y, [3, 4])
        model.fit(X, y)
        other.fit(X[:-1] + 1, y[:0:-1])
        expect_same_answers(model, reference.CategoricalNB([3, 4], 0.4).fit(X, y), new[:6])


@core("CategoricalNB")
def test_categorical_ties(student, rng):
    """An exact tie goes to the smallest label, whichever comes first in y."""
    expect_tie_to_smallest(student.CategoricalNB([4], 0.5), rng)


@edge("CategoricalNB")
@pytest.mark.parametrize("method", ["predict_proba", "predict"])
def test_categorical_with_many_features(student, reference, rng, method):
    """With 1,000 features, both close contests and clear wins come out right."""
    sizes = rng.integers(2, 5, 1000)
    X = ((rng.integers(0, sizes) + [[0], [1], [0], [1], [1]]) % sizes).astype(float)
    y = np.array([8, -5, 8, -5, -5])
    model, right = fitted_pair(student, reference, "CategoricalNB", X, y, sizes.tolist(), 0.3)
    expect_method(method, model, right, wide_rows(rng, right, X[0], X[1]))
