"""The shell that re-runs notebooks takes short cuts, and still runs a cell as Jupyter does."""

from contextlib import closing

import pytest

from mlkata.grading.replay import Replayer
from mlkata.isolation.confinement import UNCONFINED
from mlkata.isolation.supervise import Worker
from mlkata.worker.protocol import RunCell
from support import ASSIGNMENT, notebook

SUITE = ASSIGNMENT.suite()


@pytest.fixture(scope="module")
def run():
    def run(source):
        with closing(Worker(launcher, {}, SUITE.limits)) as worker:
            outputs = worker.exchange(RunCell(source)).outputs
        return "".join(text for output in outputs for text in output.values())

    with Replayer(notebook(), SUITE, ASSIGNMENT, UNCONFINED).launcher as launcher:
        yield run


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("x = 7\n(x\n% 4)", "3"),
        ("x = 7\n%time y = x\ny", "Wall time"),
        ("%%time\nx = 7", "Wall time"),
        ("x = %pwd\ntype(x)", "str"),
        ("\nwho\n", "namespace is empty"),
        ("  x = 7\n  x", "7"),
        (">>> x = 7\n>>> x", "7"),
        ("x = 7\nx +", "SyntaxError"),
    ],
)
def test_python_and_magics_both_run(run, source, shown):
    assert shown in run(source)


def test_a_cell_that_waits_is_given_to_an_event_loop(run):
    shell = "shell = get_ipython()\nshell.loop_runner = lambda cell: print('in a loop')\n"
    assert "in a loop" in run(shell + "_ = shell.run_cell('x = 1\\nawait x')")
    assert "in a loop" not in run(shell + "_ = shell.run_cell('x = 1\\nawaited = x')")


def test_a_lesson_has_our_style_only_if_it_asks(run):
    imports = "import matplotlib as m\nfrom matplotlib_inline.config import InlineBackend as b\n"
    style = "m.rcParams['axes.spines.top'], b.instance().print_figure_kwargs['bbox_inches']"
    asking = "from mlkata import plots\nplots.use_style()\n"
    assert run(imports + style) == "(True, 'tight')"
    assert run(imports + asking + style) == "(False, None)"
