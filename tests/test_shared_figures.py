"""A figure that no student's code reaches is drawn once for a class, and nobody can tell."""

import pytest

from mlkata.grading.merge import merge_best
from mlkata.grading.replay import Replayer
from mlkata.grading.shared_figures import shared_figures
from mlkata.isolation.confinement import UNCONFINED
from mlkata.scoring.suite import Replay
from mlkata.worker.protocol import Skips
from support import ASSIGNMENT, MODULE, notebook

SET_UP = "import matplotlib.pyplot as plt\nfrom mlkata.notebook import load\nmy = load()\nX = [1]"
FIGURE = "# @title Figure\nax = plt.gca()\nax.plot(X)\nplt.show()"


def cell(source):
    origin = "student" if source.startswith("# mine") else "lesson"
    return {"cell_type": "code", "source": source, "metadata": {"mlkata": {"origin": origin}}}


@pytest.mark.parametrize(
    ("before", "after", "is_shared"),
    [
        ("", "", True),
        ("# mine\nimport matplotlib.pyplot as plt\nplt.plot(my.f(X))", "", True),
        ("", "if ready('f'):\n    ax = plt.gca()\n    ax.plot(my.f(X))", True),
        ("X = my.f(X)", "", False),
        ("def g():\n    return my.f()\nX = g()", "", False),
        ("if ready('f'):\n    X[0] = 2", "", False),
        ("# mine\nX = [2]", "", False),
        ("# mine\n%time 1\nX.append(2)", "", False),
        pytest.param("# mine\nX = " + "1 + " * 900 + "1", "", False, id="deep"),
        ("", "ax.plot(X)", False),
        ("", "# mine\nprint(ax)", False),
    ],
)
def test_only_a_figure_that_stands_apart_is_shared(before, after, is_shared):
    cells = list(map(cell, [SET_UP, before, FIGURE, after]))
    assert shared_figures(cells) == [cells[2]] * is_shared


def test_shared_pictures_are_those_that_a_student_would_draw():
    released = notebook()
    suite = ASSIGNMENT.suite()
    first, second = (merge_best(released, {}).notebook for _ in range(2))
    replayer = Replayer(released, suite, ASSIGNMENT, UNCONFINED)
    with replayer.launcher:
        code, known = {MODULE: ASSIGNMENT.reference}, Replay(suite.names, Skips())
        replayer.replay(first, code, known, share=False)
        replayer.replay(second, code, known, share=True)
    assert replayer._shared_outputs
    assert first == second
