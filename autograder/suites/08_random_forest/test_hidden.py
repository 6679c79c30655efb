"""Hidden checks. Sizes run from small to large, so that a student is shown the smallest failure.

A "False failure" comment bounds the chance that right code fails the check by bad luck.
"""

import numpy as np
import pytest

from mlkata.checks import core, edge, expect, numbers, require

# Each is out of order. The last sorts differently as text, as numbers and by length.
LABELS = {
    "binary": [1, 0],
    "signed": [1, -1],
    "sparse": [40, -7, 8, -2, 10**12],
    "words": ["pine", "ash", "willow", "Yew"],
    "digits": ["9", "10", "100"],
}


def row_numbers(value, shape, m, what=""):
    rows = numbers(value, shape, what)
    is_valid = (rows >= 0) & (rows < m) & (rows % 1 == 0)
    require(is_valid.all(), f"row numbers from 0 to {m - 1}", rows[~is_valid][:5])
    return rows.astype(int)


def require_fair_draws(samples, slack):
    """Rows are drawn evenly, and as many are distinct as independent draws would leave.

    False failure: 4 exp(-2 * samples.size * slack^2). Half of that is the Dvoretzky-Kiefer-
    Wolfowitz bound. Half is Hoeffding's, which holds since rows compete for the same draws.
    """
    m = samples.shape[1]
    counts = np.array([np.bincount(rows, minlength=m) for rows in samples])
    lean = np.abs(np.cumsum(counts.mean(axis=0) - 1)).max() / m
    require(lean < slack, "low and high row numbers drawn equally often", "uneven draws")
    distinct, usual = np.mean(counts > 0), 1 - (1 - 1 / m) ** m
    require(abs(distinct - usual) < slack, f"a share of distinct rows near {usual:.2f}", distinct)


def draws(student, rng, m, count):
    return np.array([row_numbers(student.bootstrap_indices(m, rng), (m,), m) for _ in range(count)])


@core("bootstrap_indices")
def test_samples_of_any_size(student, rng):
    """A sample is m row numbers for any m, and equal generators give equal samples."""
    for m in (1, 2, 3, 7, 64):
        seed = rng.integers(10**6)
        first, again = (draws(student, np.random.default_rng(seed), m, 1)[0] for _ in range(2))
        expect(again, first, "the sample from a second generator with the same seed")


@core("bootstrap_indices")
def test_draws_are_independent(student, rng):
    """In large samples the draws are spread evenly, and about 63% of the rows are drawn."""
    # False failure: 4 exp(-2 * 12000 * 0.027^2) < 2e-7.
    require_fair_draws(draws(student, rng, 400, 30), 0.027)


@core("bootstrap_indices")
def test_the_ends_are_as_likely_as_the_rest(student, rng):
    """The first and last rows are drawn as often as the others, and samples vary in full."""
    # False failure: binomial tails, 20 rows outside 60..190 and the ends outside 160..325, < 2e-7.
    samples = draws(student, rng, 20, 120)
    counts = np.bincount(samples.ravel(), minlength=20)
    is_even = counts.min() >= 60 and counts.max() <= 190 and 160 <= counts[0] + counts[-1] <= 325
    require(is_even, "each row about 120 times in 120 samples", counts)
    # No number of distinct rows has a chance above 0.3, so this adds 0.3^119.
    sizes = {len(set(rows)) for rows in samples.tolist()}
    require(len(sizes) > 1, "a number of distinct rows that varies", f"always {min(sizes)}")


@core("out_of_bag")
def test_out_of_bag_of_any_sample(student, reference, rng):
    """The rows not drawn are right, and ascending, for any number of rows and of draws."""
    for m, count in [(1, 1), (2, 1), (5, 5), (9, 3), (6, 11), (40, 40), (120, 300), (300, 300)]:
        indices = rng.integers(m, size=count)
        for drawn in (indices, m - 1 - indices, np.full(count, indices[0])):
            expect(student.out_of_bag(drawn, m), reference.out_of_bag(drawn, m))


@core("vote")
def test_votes_of_any_shape(student, reference, rng):
    """The vote is right for any labels and any number of trees and rows, with or without ties."""
    for shape in [(1, 3), (3, 1), (2, 5), (4, 4), (6, 40)]:
        for labels in LABELS.values():
            predictions = rng.choice(labels, shape)
            expect(student.vote(predictions), reference.vote(predictions))


@core("vote")
def test_votes_of_many_trees(student, reference, rng):
    """Every vote counts, with hundreds of trees or dozens of labels."""
    for predictions in (rng.choice([3, 11], (511, 12)), rng.integers(-15, 15, (9, 30))):
        expect(student.vote(predictions), reference.vote(predictions))


def problem(rng, rows, columns, labels):
    """Noise, so that trees disagree. With three classes or more, the smallest has just one row."""
    rare = [min(labels)] if len(labels) > 2 else []
    common = np.resize([label for label in labels if label not in rare], rows - len(rare))
    return rng.normal(2, 3, (rows, columns)).round(2), rng.permutation([*rare, *common])


def learnt_sample(tree, X, y, drawn):
    """Does each leaf hold just the drawn rows that reach it, each as often as it was drawn?"""
    nodes = tree.tree_
    weights = nodes.weighted_n_node_samples
    held = nodes.value[:, 0] * (weights / weights[0] * (nodes.children_left < 0))[:, None]
    due = np.zeros(held.shape)
    np.add.at(due, tree.apply(X[drawn]), (y[drawn, None] == tree.classes_) / len(drawn))
    return np.allclose(held, due)


@core("RandomForest")
@pytest.mark.parametrize(
    ("n_trees", "max_features", "tried", "max_depth", "labels"),
    [
        (1, None, 16, 1, "signed"),
        (2, "sqrt", 4, None, "digits"),
        (4, 7, 7, 2, "words"),
        (6, 1, 1, 3, "sparse"),
    ],
)
def test_any_forest(student, reference, rng, n_trees, max_features, tried, max_depth, labels):
    """Each tree has the given limits and learns its own sample, and the forest is their vote."""
    X, y = problem(rng, 33, 16, LABELS[labels])
    model = student.RandomForest(n_trees, max_features, max_depth, int(rng.integers(1, 10**4)))
    model.fit(X, y)
    trees, samples = model.trees_, row_numbers(model.samples_, (n_trees, 33), 33, "samples_")
    expect(len(trees), n_trees, "the number of trees")
    for tree in trees:
        require(tree.criterion in ("entropy", "log_loss"), "entropy trees", tree.criterion)
        limits = tree.max_features_, tree.max_depth
        expect(limits, (tried, max_depth), "a tree's features at each split, and its max_depth")
    learnt = [learnt_sample(tree, X, y, drawn) for tree, drawn in zip(trees, samples)]
    points = np.vstack([rng.normal(2, 3, (50, 16)).round(2), X])
    due = reference.vote([tree.predict(points) for tree in trees])
    # The forest is called last, so that its call is the one shown with a failure.
    expect(model.predict(points), due)
    require(all(learnt), "trees_[i] fitted on samples_[i]", "a tree fitted on something else")
    expect(model.predict(points[:1]), due[:1])


@core("RandomForest")
def test_the_forests_samples_are_bootstraps(student, rng):
    """Each tree gets a new sample, drawn evenly and with replacement from all the rows."""
    # False failure: 4 exp(-2 * 3200 * 0.052^2) + 6 * 800! / 800^800 < 2e-7.
    model = student.RandomForest(4, 1, 1, int(rng.integers(10**4)))
    model.fit(*problem(rng, 800, 1, LABELS["binary"]))
    samples = row_numbers(model.samples_, (4, 800), 800, "samples_")
    require_fair_draws(samples, 0.052)
    expect(len({np.sort(rows).tobytes() for rows in samples}), 4, "the number of different samples")


@core("RandomForest")
def test_the_forest_can_draw_every_row(student, rng):
    """Even in a tiny table, the forest's samples reach every row, the first and last included."""
    # False failure: 4 * (3/4)^60 < 2e-7.
    model = student.RandomForest(15, 1, None, int(rng.integers(10**4)))
    X, y = problem(rng, 4, 2, LABELS["signed"])
    model.fit(X, y)
    seen = np.unique(row_numbers(model.samples_, (15, 4), 4, "samples_"))
    expect(seen, [0, 1, 2, 3], "the rows in all the samples together")


@core("RandomForest")
def test_fitting_again_starts_afresh(student, rng):
    """A refitted forest equals a new one with its seed, whatever other forests do meanwhile."""
    # False failure: equal samples from different seeds, 30! / 30^30 < 2e-12.
    seed = int(rng.integers(1, 10**4))
    X, y = problem(rng, 30, 9, LABELS["words"])
    earlier = problem(rng, 12, 4, LABELS["sparse"])
    points = rng.normal(2, 3, (40, 9)).round(2)
    used, new, other = (student.RandomForest(2, "sqrt", None, s) for s in (seed, seed, seed + 1))
    used.fit(*earlier)
    used.predict(earlier[0])
    new.fit(X, y)
    samples, labels = new.samples_, new.predict(points)
    other.fit(X, y)
    require(not np.array_equal(other.samples_, samples), "a new seed to matter", "equal samples")
    used.fit(X, y)
    expect(used.samples_, np.array(samples), "samples_ after a second fit")
    expect(used.predict(points), np.array(list(labels)))
    other.fit(*earlier)
    expect(new.predict(points), np.array(list(labels)))


def bagged_problem(rng, trees, m, labels, always_drawn=()):
    """Every row but those in `always_drawn` is out of bag somewhere, and no tree draws all rows."""
    while True:
        samples = rng.integers(m, size=(trees, m))
        samples[:, : len(always_drawn)] = always_drawn
        # One tree in turn gives up each other row, for a row that it need not give up.
        free = np.setdiff1d(np.arange(m), always_drawn)
        for tree, rows in enumerate(samples):
            is_spared = np.zeros(m, dtype=bool)
            is_spared[free[tree % len(free) :: trees]] = True
            rows[is_spared[rows]] = rng.choice(np.flatnonzero(~is_spared))
        y = rng.choice(labels, m)
        if len(set(y)) > 1:
            guesses = rng.choice(labels, (trees, m))
            predictions = np.where(rng.random((trees, m)) < 0.3, y, guesses)
            return predictions, rng.permuted(samples, axis=1), y


@core("oob_accuracy")
def test_oob_accuracy_of_any_forest(student, reference, rng):
    """The accuracy is right for any labels and any number of trees and rows, ties included."""
    for trees, m in [(2, 3), (4, 4), (12, 5), (6, 31)]:
        for labels in LABELS.values():
            given = bagged_problem(rng, trees, m, labels)
            expect(student.oob_accuracy(*given), reference.oob_accuracy(*given))


@core("oob_accuracy")
def test_oob_accuracy_at_its_limits(student, rng):
    """Trees that are always right score 1, and trees that only know their own rows score 0."""
    _, samples, y = bagged_problem(rng, 3, 6, LABELS["signed"])
    expect(student.oob_accuracy(np.tile(y, (3, 1)), samples, y), 1)
    memorised = np.array([np.where(np.isin(range(6), rows), y, -y) for rows in samples])
    expect(student.oob_accuracy(memorised, samples, y), 0)


@edge("oob_accuracy")
def test_rows_without_voters_are_left_out(student, reference, rng):
    """Rows that every tree drew count as neither right nor wrong, even if only one row remains."""
    for trees, m, always in [(2, 3, 2), (1, 6, 3), (3, 17, 6)]:
        for labels in LABELS.values():
            given = bagged_problem(rng, trees, m, labels, rng.permutation(m)[:always])
            expect(student.oob_accuracy(*given), reference.oob_accuracy(*given))
