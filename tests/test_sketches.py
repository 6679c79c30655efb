"""Grading puts off making a figure, and uses the reference's picture only for the same figure."""

from contextlib import closing
from copy import deepcopy

import pytest

from mlkata.files import sha256
from mlkata.grading.merge import merge_best
from mlkata.grading.replay import Replayer
from mlkata.isolation.confinement import UNCONFINED
from mlkata.isolation.supervise import Worker
from mlkata.scoring.suite import Replay
from mlkata.worker.protocol import RunCell, Skips
from support import ASSIGNMENT, MODULE, RIGHT, notebook

SUITE = ASSIGNMENT.suite()
START = """import matplotlib.pyplot as plt, numpy as np, pandas as pd
from mlkata import plots
from mlkata.worker import sketches
plots.use_style()
y = np.array([0.1, 0.5, 0.3])
"""
FIGURE = "ax, lower = plots.panels(2)\n{}\nplt.show()"


@pytest.fixture(scope="module")
def replayer():
    replayer = Replayer(notebook(), SUITE, ASSIGNMENT, UNCONFINED)
    with replayer.launcher:
        yield replayer


@pytest.fixture
def run(replayer):
    def run(source, drawn=()):
        with closing(Worker(replayer.launcher, {}, SUITE.limits)) as worker:
            return worker.exchange(RunCell(START + source, list(drawn))).outputs

    return run


@pytest.mark.parametrize(
    ("drawing", "is_put_off"),
    [
        ("ax.plot(y, label='a'); plots.legend_below(ax); lower.set(title='b')", True),
        ("ax.plot(y); y[0] = 9", True),
        ("ax.set_axis_off()", True),
        ("ax.plot(y); (line,) = lower.plot(y); line.set_color('red')", False),
        ("ax.bar_label(ax.bar([0, 1, 2], y))", False),
        ("ax.plot(y); ax.text(*ax.get_xlim(), 'a')", False),
        ("ax.plot(y); ax.xaxis.set_visible(False)", False),
        ("ax.axison = False", False),
        ("ax.add_patch(plt.Circle((0, 0), 1))", False),
        ("lower.plot(y); plt.plot(1 - y); plt.suptitle('a')", False),
        ("ax.plot(y); plt.sca(ax); plt.xlabel('a')", False),
        ("pd.Series(y).plot(ax=ax)", False),
        ("ax.sharex(lower); lower.plot(y)", False),
        ("ax.plot(y)\nwith plt.rc_context({'lines.linewidth': 9}): lower.plot(y)", False),
    ],
)
def test_a_sketch_ends_as_the_ordinary_figure(run, drawing, is_put_off):
    (sketched,) = run(FIGURE.format(drawing))
    (ordinary,) = run("sketches.is_on = False\n" + FIGURE.format(drawing))
    assert bool(sketched.pop("digest", None)) == is_put_off
    assert "image/png" in sketched and sketched == ordinary


@pytest.mark.parametrize(
    ("drawing", "is_same"),
    [
        ("ax.plot(y * (1 + 1e-14))", True),
        ("ax.plot(y.tolist())", True),
        ("ax.plot(y * (1 + 1e-7))", False),
        ("ax.plot(y[None])", False),
        ("ax.plot(y, color='red')", False),
        ("ax.semilogy(y)", False),
        ("lower.plot(y)", False),
        ("ax.plot(y); plt.rcParams['text.antialiased'] = False", False),
    ],
)
def test_only_the_same_figure_goes_undrawn(run, drawing, is_same):
    digest = run(FIGURE.format("ax.plot(y)"))[0]["digest"]
    (output,) = run(FIGURE.format(drawing), [sha256(digest.encode())])
    assert (output == {"digest": digest}) if is_same else ("image/png" in output)


def test_an_undrawn_figure_is_never_made(run):
    source = FIGURE.format("ax.plot(y)") + "\nprint(bool(sketches.sketch_of(ax)))"
    digest = run(source)[0]["digest"]
    assert run(source, [sha256(digest.encode())])[1] == {"stream": "True\n"}


@pytest.mark.parametrize("ending", ["pass", "plt.show()"])
def test_an_error_that_was_put_off_is_shown(run, ending):
    outputs = run("(ax,) = plots.panels()\nax.plot(y, y[:2])\n" + ending)
    assert "must have same first dimension" in outputs[0]["error"]


def test_each_student_gets_the_figures_of_their_own_code(replayer):
    def pictures(code, share=True):
        own = merge_best(notebook(), {}).notebook
        replayer.replay(own, {MODULE: code.encode()}, Replay(SUITE.names, Skips()), share=share)
        outputs = (output for cell in own["cells"] for output in cell.get("outputs", []))
        return [
            each["data"]["image/png"] for each in outputs if "image/png" in each.get("data", {})
        ]

    wrong = RIGHT + "\ndef logit(p):\n    return np.log(p)\n"
    drawn_in_full = pictures(wrong, share=False)
    right = pictures(RIGHT)
    kept = deepcopy(replayer._reference_pictures)
    assert pictures(wrong) == drawn_in_full
    assert sum(one != other for one, other in zip(right, drawn_in_full, strict=True)) == 1
    assert len(kept) == len(right) and replayer._reference_pictures == kept
