"""The public checks: examples small enough to work by hand. Grading adds hidden ones."""

import numpy as np

from mlkata.checks import core, edge, expect, numbers, require

# Class 3 has mean 2 and variance 4. Class 7 has mean 5 and variance 2/3.
LINE_X = np.array([[4.0], [0.0], [5.0], [4.0], [6.0]])
LINE_Y = np.array([7, 3, 7, 3, 7])

TREE_Y = np.array(["oak", "birch", "oak", "elm", "birch", "elm", "oak"])
TREE_X = np.array([[1, 2], [0, 1], [2, 6], [2, 0], [3, 2], [3, 4], [6, 4]], dtype=float)
TREE_CODES = np.array([[0, 2], [1, 0], [0, 1], [1, 1], [0, 0], [1, 2], [1, 2]], dtype=float)

# Class 3 has code 0 twice. Class 7 has code 0 once and code 1 twice.
CODE_X = np.array([[1.0], [0.0], [0.0], [0.0], [1.0]])

# Classes 5 and -2 have the same rows, so they always tie.
TIED_X = np.array([[0.0], [0.0], [1.0], [1.0], [2.0], [3.0]])
TIED_Y = np.array([5, -2, 5, -2, -9, -9])


def fitted(model, X, y):
    model.fit(X, y)
    return model


def wide(*values):
    """One row for each value, which fills its 1,000 features."""
    return np.outer(values, np.ones(1000))


def require_fit_returns_self(model, X):
    returned = model.fit(X, LINE_Y)
    require(returned is model, "the model itself, self", returned)


def require_refit_starts_afresh(model, new_model, X):
    y = np.array([3, 7, 7, 3, 3])
    fresh = numbers(fitted(new_model, X, y).predict_proba(X), (5, 2))
    model.fit(X, LINE_Y)
    again = numbers(fitted(model, X, y).predict_proba(X), (5, 2))
    require(np.allclose(again, fresh), "a new model's probabilities for this data", "other ones")


def require_nothing_shared(model, other, X):
    before = numbers(fitted(model, X, LINE_Y).predict_proba(X), (5, 2))
    other.fit(X, np.array([3, 7, 7, 3, 3]))
    after = numbers(model.predict_proba(X), (5, 2))
    require(np.allclose(after, before), "the same probabilities as before", "other ones")


@core("posterior")
def test_posterior_of_two_hypotheses(student):
    """The products are 0.18 and 0.24, so the evidence is 0.42."""
    expect(student.posterior(np.array([0.2, 0.8]), np.array([0.9, 0.3])), [0.42857143, 0.57142857])


@core("posterior")
def test_posterior_of_three_hypotheses(student):
    """A likelihood of 0 rules a hypothesis out, and a density may be above 1."""
    expect(student.posterior(np.array([0.5, 0.3, 0.2]), np.array([0, 2.0, 1.0])), [0, 0.75, 0.25])


@core("posterior")
def test_posterior_of_tiny_evidence(student):
    """Only the ratio of the likelihoods matters, however small they are."""
    expect(student.posterior(np.array([0.4, 0.6]), np.array([6e-30, 1e-30])), [0.8, 0.2])


@core("class_priors")
def test_priors_of_two_classes(student):
    """Two of the five labels are 3, and three are 7."""
    expect(student.class_priors(LINE_Y), ([3, 7], [0.4, 0.6]))


@core("class_priors")
def test_priors_of_strings(student):
    """Strings are sorted too, and each prior stays with its class."""
    y = np.array(["oak", "birch", "oak", "elm", "birch", "oak", "oak", "oak"])
    expect(student.class_priors(y), (["birch", "elm", "oak"], [0.25, 0.125, 0.625]))


@core("class_priors")
def test_priors_of_negative_labels(student):
    """Integers are sorted by value, and may be negative."""
    y = np.array([10, -1, 2, -1, 10, -1])
    expect(student.class_priors(y), ([-1, 2, 10], [0.5, 0.16666667, 0.33333333]))


@core("gaussian_log_pdf")
def test_log_pdf_of_a_number(student):
    """x is 3 from the mean, and the variance is 4."""
    expect(student.gaussian_log_pdf(4.0, 1.0, 4.0), -2.73708571)


@core("gaussian_log_pdf")
def test_log_pdf_of_an_array(student):
    """Each entry is treated alone, and whole numbers still give fractions."""
    expect(
        student.gaussian_log_pdf(np.array([-1, 1, 2]), 1, 3),
        [-2.13491134, -1.46824468, -1.63491134],
    )


@core("gaussian_log_pdf")
def test_log_pdf_of_a_table(student):
    """A column of x broadcasts against a row of means and variances."""
    x, mean, variance = np.array([[0.0], [1.5]]), np.array([0, 1, 2.0]), np.array([1, 0.5, 9])
    expected = [[-0.91893853, -1.57236494, -2.23977304], [-2.04393853, -0.82236494, -2.03143971]]
    expect(student.gaussian_log_pdf(x, mean, variance), expected)


@core("gaussian_log_pdf")
def test_log_pdf_of_a_narrow_gaussian(student):
    """With a tiny variance, the density at the mean is far above 1."""
    expect(student.gaussian_log_pdf(0.0, 0.0, np.array([1e-12, 1e-20])), [12.89657202, 22.1069124])


@edge("gaussian_log_pdf")
def test_log_pdf_far_from_the_mean(student):
    """The density rounds to 0 here, but its logarithm is an ordinary number."""
    expect(
        student.gaussian_log_pdf(np.array([-99.0, 1001.0]), 1.0, 2.0),
        [-2501.26551212, -250001.26551212],
    )


@core("GaussianNB")
def test_gaussian_with_one_feature(student):
    """Class 3 has mean 2 and variance 4. Class 7 has mean 5 and variance 2/3."""
    model = fitted(student.GaussianNB(), LINE_X, LINE_Y)
    expect(model.predict_proba(np.array([[3.0]])), [[0.82830405, 0.17169595]])


@core("GaussianNB")
def test_gaussian_labels(student):
    """At 3.7 the prior tips the balance. At 8 the wider class wins again."""
    model = fitted(student.GaussianNB(), LINE_X, LINE_Y)
    expect(model.predict(np.array([[1.0], [3.7], [5.0], [8.0]])), [3, 7, 7, 3])


@core("GaussianNB")
def test_gaussian_with_three_classes(student):
    """The columns are birch, elm and oak, in that order, and each row sums to 1."""
    model = fitted(student.GaussianNB(), TREE_X, TREE_Y)
    expected = [[0.49292077, 0.39081017, 0.11626907], [0.01001824, 0.59688579, 0.39309596]]
    expect(model.predict_proba(np.array([[2.0, 2.0], [3.0, 3.0]])), expected)


@core("GaussianNB")
def test_gaussian_string_labels(student):
    """predict answers with the labels that fit was given."""
    model = fitted(student.GaussianNB(), TREE_X, TREE_Y)
    rows = np.array([[5.0, 4.0], [1.0, 1.5], [2.5, 3.0], [1.0, 4.0]])
    expect(model.predict(rows), ["oak", "birch", "elm", "oak"])


@core("GaussianNB")
def test_gaussian_with_a_constant_feature(student):
    """Class 3 is always 0, so its variance is the floor alone: 1e-9 times 9.6."""
    model = fitted(student.GaussianNB(), np.array([[2.0], [0], [5], [0], [8]]), LINE_Y)
    expect(model.predict_proba(np.array([[0.0005]])), [[0.22850878, 0.77149122]], tolerance=1e-4)


@core("GaussianNB")
def test_gaussian_on_mixed_scales(student):
    """The second column's variance, 1.664e9, makes a floor of 1.664 for both features."""
    X = np.array([[4, 8e4], [0, 0], [5, 10e4], [4, 8e4], [6, 12e4]])
    model = fitted(student.GaussianNB(), X, LINE_Y)
    expect(model.predict_proba(np.array([[3.0, 8e4]])), [[0.32618605, 0.67381395]])


@core("GaussianNB")
def test_gaussian_tie(student):
    """Classes 5 and -2 have the same rows, so they tie, and the smaller label wins."""
    model = fitted(student.GaussianNB(), TIED_X, TIED_Y)
    expect(model.predict(np.array([[1.0], [3.0]])), [-2, -9])


@core("GaussianNB")
def test_gaussian_fit_returns_self(student):
    """fit returns the model, so that calls can be chained."""
    require_fit_returns_self(student.GaussianNB(), LINE_X)


@core("GaussianNB")
def test_gaussian_refit(student):
    """A second fit forgets the first."""
    require_refit_starts_afresh(student.GaussianNB(), student.GaussianNB(), LINE_X)


@core("GaussianNB")
def test_gaussian_models_share_nothing(student):
    """Fitting a second model does not change the first one's answers."""
    require_nothing_shared(student.GaussianNB(), student.GaussianNB(), LINE_X)


def wide_gaussian(student):
    """A model of two classes with means 0 and 4 and variance 1 in every feature, and new rows."""
    rows = wide(2, 0, 4, 2)
    rows[3, 0] = 1.75
    return fitted(student.GaussianNB(), wide(-1, 1, 3, 5, 3, 5), np.repeat([3, 7], [2, 4])), rows


@edge("GaussianNB")
def test_gaussian_probabilities_with_many_features(student):
    """The class means are 0 and 4 in all 1,000 features. Rows: midway, 0, 4, nearly midway."""
    model, rows = wide_gaussian(student)
    expected = [[0.33333333, 0.66666667], [1, 0], [0, 1], [0.57611688, 0.42388312]]
    expect(model.predict_proba(rows), expected)


@edge("GaussianNB")
def test_gaussian_labels_with_many_features(student):
    """The class means are 0 and 4 in all 1,000 features. Rows: midway, 0, 4, nearly midway."""
    model, rows = wide_gaussian(student)
    expect(model.predict(rows), [7, 3, 7, 3])


@edge("GaussianNB")
def test_gaussian_with_tiny_densities(student):
    """Both densities are below 1e-80 at 20, but one is about 7 times the other."""
    model = fitted(student.GaussianNB(), np.array([[-1], [1], [-0.9], [1.1]]), np.repeat([3, 7], 2))
    expect(model.predict_proba(np.array([[20.0]])), [[0.11972889, 0.88027111]])


@core("CategoricalNB")
def test_categorical_with_one_feature(student):
    """alpha is 1 by default, so code 0 has probability 3/4 in class 3, and 2/5 in class 7."""
    model = fitted(student.CategoricalNB([2]), CODE_X, LINE_Y)
    expect(model.predict_proba(np.array([[0.0]])), [[0.55555556, 0.44444444]])


@core("CategoricalNB")
def test_categorical_with_unseen_codes(student):
    """Of four codes, training shows two. Code 3 gets 0.5/4 in class 3, and 0.5/5 in class 7."""
    model = fitted(student.CategoricalNB([4], 0.5), CODE_X, LINE_Y)
    expected = [[0.58139535, 0.41860465], [0.14285714, 0.85714286], [0.45454545, 0.54545455]]
    expect(model.predict_proba(np.array([[0.0], [1.0], [3.0]])), expected)


@core("CategoricalNB")
def test_categorical_labels(student):
    """Code 2 is a little likelier in class 3, but the prior tips the balance."""
    model = fitted(student.CategoricalNB([3], 0.5), CODE_X, LINE_Y)
    expect(model.predict(np.array([[0.0], [1.0], [2.0]])), [3, 7, 7])


@core("CategoricalNB")
def test_categorical_with_three_classes(student):
    """The columns are birch, elm and oak. One feature has 2 codes, and the other 5."""
    model = fitted(student.CategoricalNB([2, 5], 2.0), TREE_CODES, TREE_Y)
    expected = [[0.19361702, 0.19361702, 0.61276596], [0.44246353, 0.29497569, 0.26256078]]
    expect(model.predict_proba(np.array([[0.0, 2.0], [1.0, 0.0]])), expected)


@core("CategoricalNB")
def test_categorical_string_labels(student):
    """predict answers with the labels that fit was given."""
    model = fitted(student.CategoricalNB([2, 3], 0.5), TREE_CODES, TREE_Y)
    rows = np.array([[0.0, 2.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]])
    expect(model.predict(rows), ["oak", "birch", "elm", "oak"])


@core("CategoricalNB")
def test_categorical_tie(student):
    """Classes 5 and -2 have the same rows, so they tie, and the smaller label wins."""
    model = fitted(student.CategoricalNB([4]), TIED_X, TIED_Y)
    expect(model.predict(np.array([[1.0], [3.0]])), [-2, -9])


@core("CategoricalNB")
def test_categorical_fit_returns_self(student):
    """fit returns the model, so that calls can be chained."""
    require_fit_returns_self(student.CategoricalNB([2]), CODE_X)


@core("CategoricalNB")
def test_categorical_refit(student):
    """A second fit forgets the first."""
    require_refit_starts_afresh(student.CategoricalNB([2]), student.CategoricalNB([2]), CODE_X)


@core("CategoricalNB")
def test_categorical_models_share_nothing(student):
    """Fitting a second model does not change the first one's answers."""
    require_nothing_shared(student.CategoricalNB([2]), student.CategoricalNB([2]), CODE_X)


def wide_categorical(student):
    """A model in which class 3 always has code 0 and class 7 code 1, and new rows."""
    rows = wide(2, 0, 1, 2)
    rows[0, 0], rows[3, -1] = 1, 0
    model = student.CategoricalNB([10] * 1000, 0.5)
    return fitted(model, wide(0, 0, 0, 1, 1, 1), np.repeat([3, 7], 3)), rows


@edge("CategoricalNB")
def test_categorical_probabilities_with_many_features(student):
    """Class 3 has 1,000 zeros, and class 7 ones. Rows: twos but a 1, zeros, ones, twos but a 0."""
    model, rows = wide_categorical(student)
    expect(model.predict_proba(rows), [[0.125, 0.875], [1, 0], [0, 1], [0.875, 0.125]])


@edge("CategoricalNB")
def test_categorical_labels_with_many_features(student):
    """Class 3 has 1,000 zeros, and class 7 ones. Rows: twos but a 1, zeros, ones, twos but a 0."""
    model, rows = wide_categorical(student)
    expect(model.predict(rows), [7, 3, 7, 3])
