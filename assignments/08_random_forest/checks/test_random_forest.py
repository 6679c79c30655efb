"""The public checks: small examples, and properties of random draws. Grading adds hidden ones.

A "False failure" comment bounds the chance that right code fails the check by bad luck.
"""

import numpy as np

from mlkata.checks import core, edge, expect, numbers, require


def row_numbers(value):
    """The value as a flat array of integers, which may be empty."""
    require(isinstance(value, list | tuple | np.ndarray), "an array", type(value).__name__)
    rows = numbers(value, (len(value),))
    kind = np.array(list(value)).dtype
    require(kind.kind in "iu" or not len(rows), "integer row numbers", f"entries of type {kind}")
    return rows.astype(int)


def sample_of(value, m):
    rows = row_numbers(value)
    require(len(rows) == m, f"a sample of {m} row numbers", "fewer" if len(rows) < m else "more")
    return rows.tolist()


def draw(student, m, seed):
    return sample_of(student.bootstrap_indices(m, np.random.default_rng(seed)), m)


@core("bootstrap_indices")
def test_a_sample_has_repeats(student):
    """Among 20 draws from 20 rows, some row comes up more than once."""
    # False failure: 20! / 20^20 < 3e-8.
    distinct = len(set(draw(student, 20, 1)))
    require(distinct < 20, "a sample with repeats", "20 different rows")


@core("bootstrap_indices")
def test_the_generator_decides_the_sample(student):
    """Generators with equal seeds give equal samples, and others give other samples."""
    # False failure: no sample, even sorted, is likelier than 30! / 30^30 < 2e-12.
    first, again, other = (draw(student, 30, seed) for seed in (2, 2, 3))
    require(first == again, "one sample from equal generators", "two different samples")
    require(first != other, "two samples from different generators", "the same sample twice")


@core("bootstrap_indices")
def test_every_row_can_be_drawn(student):
    """Over 20 samples of four rows, each of the rows 0 to 3 turns up, and nothing else."""
    # False failure: 4 * (3/4)^80 + (24/256)^19 < 1e-9.
    samples = [draw(student, 4, seed) for seed in range(20)]
    require(samples != samples[:1] * 20, "samples that vary", "the same sample 20 times")
    seen = np.unique(samples).tolist()
    require(seen == [0, 1, 2, 3], "the rows [0, 1, 2, 3], in all the samples together", seen)


@core("out_of_bag")
def test_rows_never_drawn(student):
    """Rows 1, 3 and 4 were drawn, out of six."""
    rows = student.out_of_bag(np.array([4, 1, 4, 3, 1, 4]), 6)
    expect(rows, [0, 2, 5])
    row_numbers(rows)


@core("out_of_bag")
def test_rows_are_ascending(student):
    """The smaller row number comes first."""
    expect(student.out_of_bag(np.array([9, 0, 2, 7, 3, 3, 5, 4, 6, 0]), 10), [1, 8])


@core("out_of_bag")
def test_few_draws(student):
    """There are m rows, however few draws were made."""
    expect(student.out_of_bag(np.array([2, 0, 2]), 5), [1, 3, 4])


@core("out_of_bag")
def test_every_row_drawn(student):
    """No row is left when all were drawn."""
    expect(student.out_of_bag(np.array([2, 0, 1]), 3), [])


@core("vote")
def test_three_trees_on_four_rows(student):
    """Each column holds the three trees' votes on one row."""
    expect(student.vote(np.array([[1, 9, 4, 9], [1, 4, 9, 9], [9, 4, 9, 9]])), [1, 4, 9, 9])


@core("vote")
def test_the_winner_needs_no_half(student):
    """Two votes of five win if no other label has two. Labels may be negative."""
    expect(student.vote(np.array([[3, -2], [7, 0], [-2, 3], [0, 7], [7, -2]])), [7, -2])


@core("vote")
def test_tied_votes(student):
    """A tie goes to the smallest of the tied labels, whichever tree named it first."""
    predictions = np.array([[8, 2, 5], [8, 5, 8], [2, 2, 2], [2, 5, 8], [1, 8, 5]])
    expect(student.vote(predictions), [2, 2, 5])


@core("vote")
def test_votes_for_strings(student):
    """Labels may be strings of any length."""
    predictions = np.array([["oak", "elm"], ["oak", "willow"], ["elm", "willow"]])
    expect(student.vote(predictions), ["oak", "willow"])


def noise(rng, rows, columns):
    """Features that say nothing about the labels, so that trees disagree."""
    return rng.normal(size=(rows, columns)).round(2), np.resize([7, -3, 20], rows)


def grow(model, X, y, n_trees):
    """Fit the model, check what every forest must have, and return its trees and samples."""
    model.fit(X, y)
    trees, samples = model.trees_, model.samples_
    for name, items in (("trees_", trees), ("samples_", samples)):
        require(isinstance(items, list | tuple | np.ndarray), f"{name} to be a list", items)
        require(len(items) == n_trees, f"{n_trees} items in {name}", len(items))
    require(all(hasattr(tree, "type_name") for tree in trees), "only trees in trees_", trees)
    require(len(set(map(id, trees))) == n_trees, "separate trees", "one object, stored again")
    width, labels = trees[0].n_features_in_, trees[0].classes_.tolist()
    require(width == X.shape[1], f"trees fitted on all {X.shape[1]} columns", "another number")
    require(set(labels) <= set(y.tolist()), "trees fitted on the labels in y", "other labels")
    # False failure: with 24 rows or more, each of these two is below 24! / 24^24 < 5e-10.
    samples = [sample_of(rows, len(y)) for rows in samples]
    require(len(set(samples[0])) < len(y), "repeats in samples_[0]", "every row once")
    require(samples[0] != samples[1], "a new sample for each tree", "the same sample again")
    return trees, samples


@core("RandomForest")
def test_three_clear_groups(student):
    """fit returns the model. Ashes are below 8, oaks from 20 to 27, and willows from 40 up."""
    # False failure: two trees must miss the same group, 9 * (2/3)^48 < 4e-8.
    X = np.r_[0.0:8, 20:28, 40:48].reshape(24, 1)
    model = student.RandomForest(3)
    returned = model.fit(X, np.repeat(["ash", "oak", "willow"], 8))
    require(returned is model, "fit to return self", returned)
    # Rounding in fractional sample weights can split a pure node, so only mixed ones count.
    each_tree = [tree.tree_ for tree in model.trees_]
    splits = max(np.sum(nodes.impurity[nodes.children_left >= 0] > 1e-6) for nodes in each_tree)
    require(splits <= 2, "trees that separate the groups in two splits", "more splits")
    labels = model.predict(np.array([[43.0], [3.0], [23.0], [44.5]]))
    expect(labels, ["willow", "ash", "oak", "willow"])


@core("RandomForest")
def test_the_settings_reach_the_trees(student, rng):
    """Trees use entropy and the forest's two limits, and scikit-learn's defaults otherwise."""
    # False failure: only in grow, < 1e-9.
    (_, tree), _ = grow(student.RandomForest(2, 2, 3), *noise(rng, 24, 9), 2)
    require(tree.criterion in ("entropy", "log_loss"), "the criterion 'entropy'", tree.criterion)
    expect(tree.max_features_, 2, "how many features a tree tries at a split")
    expect(tree.max_depth, 3, "a tree's max_depth")
    defaults = {
        "splitter": "best",
        "min_samples_split": 2,
        "min_samples_leaf": 1,
        "min_weight_fraction_leaf": 0,
        "min_impurity_decrease": 0,
        "max_leaf_nodes": None,
        "class_weight": None,
        "ccp_alpha": 0,
    }
    for name, default in defaults.items():
        expect(getattr(tree, name), default, f"a tree's {name}")


@core("RandomForest")
def test_each_tree_learns_its_own_sample(student):
    """Row j has feature j and label 100 + j, so a tree's labels show which rows it was given."""
    # False failure: only in grow, < 1e-9.
    X, y = np.arange(24.0).reshape(24, 1), np.arange(100, 124)
    for tree, rows in zip(*grow(student.RandomForest(2), X, y, 2)):
        nodes = tree.tree_
        shares = nodes.value[:, 0]  # of each class, in each node; the root is first
        left_to_right = shares[nodes.children_left < 0].argmax(axis=1)
        require(all(np.diff(left_to_right) > 0), "rows with their own labels", "mixed-up pairs")
        used = np.zeros(24)
        used[tree.classes_.astype(int) - 100] = 24 * shares[0]
        times_drawn = np.array([rows.count(row) for row in range(24)])
        require(np.ptp(used) > 1e-6, "trees_[i] fitted on samples_[i]", "a tree fitted on all rows")
        require(np.array_equal(used > 0, times_drawn > 0), "the rows of samples_[i]", "other rows")
        got = "each drawn row once" if np.ptp(used[used > 0]) < 1e-6 else "other weights"
        require(np.allclose(used, times_drawn), "each row as often as it was drawn", got)


@core("RandomForest")
def test_the_seed_decides_the_forest(student, rng):
    """Equal seeds give equal forests, as does fitting again. The default seed is 0."""
    # False failure: grow four times, and equal samples by chance, < 1e-8.
    X, y = noise(rng, 24, 9)

    def grown(model):
        trees, samples = grow(model, X, y, 2)
        return samples, [tree.tree_.feature.tolist() for tree in trees]

    model = student.RandomForest(2, 1)
    samples, splits = grown(model)
    twin_samples, twin_splits = grown(student.RandomForest(2, 1, None, 0))
    require(twin_samples == samples, "equal samples from equal seeds", "different samples")
    require(twin_splits == splits, "equal trees from equal seeds", "different splits")
    other_samples, _ = grown(student.RandomForest(2, 1, None, 5))
    require(other_samples != samples, "different samples from seeds 0 and 5", "equal samples")
    require(np.array_equal(model.samples_, samples), "models that share nothing", "changed samples")
    require(grown(model) == (samples, splits), "the same forest from a second fit", "another")


@core("RandomForest")
def test_the_trees_vote(student, rng):
    """Of three trees, two that agree decide a row. If all differ, the smallest label does."""
    # False failure: grow, or a tree that misses a class, < 1e-9.
    X, y = noise(rng, 60, 4)
    model = student.RandomForest(3, 2, 2)
    trees, _ = grow(model, X, y, 3)
    opinions = np.array([tree.predict(X) for tree in trees])
    likeliest = trees[0].classes_[sum(tree.predict_proba(X) for tree in trees).argmax(axis=1)]
    low, middle, high = np.sort(opinions, axis=0)
    due = np.where(middle == high, high, low)

    labels = model.predict(X)
    require(np.shape(labels) == (60,), "60 labels", f"shape {np.shape(labels)}")
    if wrong := np.flatnonzero(numbers(labels, (60,)) != due).tolist():
        row = wrong[0]
        wanted = f"{due[row]} for row {row}, where the trees say {opinions[:, row].tolist()}"
        require(not np.all(opinions == labels, axis=1).any(), wanted, "one tree's labels")
        require(np.any(likeliest != labels), wanted, "the labels of highest mean probability")
        require(False, wanted, labels[row])


@core("RandomForest")
def test_the_default_forest(student, rng):
    """By default there are 100 trees, of any depth, that try 5 of 25 features at a split."""
    # False failure: only in grow, < 1e-9.
    trees, _ = grow(student.RandomForest(), *noise(rng, 24, 25), 100)
    expect(trees[-1].max_features_, 5, "how many features a tree tries at a split")
    expect(trees[-1].max_depth, None, "a tree's max_depth")


@core("oob_accuracy")
def test_one_voter_a_row(student):
    """Tree 0 alone votes on rows 2, 3 and 4, and tree 1 alone on rows 0 and 1."""
    predictions = np.array([[0, 1, 1, 0, 0], [1, 1, 1, 0, 1]])
    samples = np.array([[0, 1, 1, 0, 1], [4, 2, 3, 2, 4]])
    expect(student.oob_accuracy(predictions, samples, np.array([0, 1, 1, 0, 1])), 3 / 5)


# Rows 0 to 6 are out of bag for the trees (0, 1, 2), (0, 3), (1, 2, 3), (2), (0, 1), (3), (1, 3).
SAMPLES = np.array(
    [[2, 3, 5, 6, 6, 2, 3], [1, 5, 3, 3, 1, 5, 5], [6, 1, 4, 5, 4, 1, 6], [4, 0, 0, 3, 4, 3, 0]]
)


@core("oob_accuracy")
def test_several_voters_a_row(student):
    """The out-of-bag votes, with ties to the smallest label, are 5, 2, 9, 2, -1, 9 and 5."""
    predictions = np.array(
        [
            [9, 5, 9, 5, 9, -1, 5],
            [5, 2, 9, 5, -1, -1, 5],
            [5, 2, 9, 2, -1, -1, 5],
            [5, 2, 2, 5, -1, 9, 9],
        ]
    )
    y = np.array([5, 2, 9, 5, -1, -1, 5])
    expect(student.oob_accuracy(predictions, SAMPLES, y), 5 / 7)


@core("oob_accuracy")
def test_out_of_bag_strings(student):
    """The out-of-bag votes are elm (tied with oak), willow and elm."""
    predictions = np.array([["oak", "willow", "oak"], ["elm", "oak", "elm"], ["elm", "oak", "elm"]])
    samples = np.array([[2, 2, 2], [0, 1, 0], [1, 1, 1]])
    expect(student.oob_accuracy(predictions, samples, np.array(["elm", "willow", "oak"])), 2 / 3)


@core("oob_accuracy")
def test_a_tie_can_be_lost(student):
    """Row 0's voters tie between 4 and 8, so its vote is 4, which is wrong. Row 1 is right."""
    predictions, samples = np.array([[8, 4], [4, 4], [8, 4]]), np.array([[1, 1], [1, 1], [0, 0]])
    expect(student.oob_accuracy(predictions, samples, np.array([8, 4])), 1 / 2)


@edge("oob_accuracy")
def test_rows_that_every_tree_drew(student):
    """Both trees drew rows 0, 1 and 2. The votes on the other four are 4, 8, 4 and 8."""
    predictions = np.array([[8, 8, 4, 4, 8, 4, 8], [8, 8, 4, 4, 8, 8, 8]])
    samples = np.array([[0, 1, 2, 3, 0, 1, 2], [2, 1, 0, 5, 6, 5, 0]])
    expect(student.oob_accuracy(predictions, samples, np.array([8, 8, 4, 4, 8, 8, 8])), 3 / 4)
