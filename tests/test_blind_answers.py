"""Model-written answers, made from the student edition alone, with no sight of any check.

In blind/<id>/, each right_*.py is a whole module. Each entry of wrong.toml is code that, added to
right_a.py, makes one exercise wrong.
"""

import tomllib

import pytest

from mlkata.checking.launch import Launcher
from mlkata.course.examiner import Examiner
from mlkata.course.mistakes import recorded_suite
from support import COURSE, ROOT


@pytest.fixture(scope="module")
def launcher():
    with Launcher() as launcher:
        yield launcher


def results(launcher, id, code, names=()):
    source = COURSE.source(id)
    examiner = Examiner(source, recorded_suite(source), launcher)
    with examiner.judge({source.module_file: code}) as judge:
        return judge.result(names).exercises


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("tests/blind/*/right_*.py")), ids=lambda p: f"{p.parent.name}-{p.stem}"
)
def test_right_answers_earn_full_marks(launcher, path):
    graded = results(launcher, path.parent.name, path.read_bytes())
    assert [f"{each.name}: {each.message}" for each in graded if each.status != "passed"] == []


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("tests/blind/*/wrong.toml")), ids=lambda p: p.parent.name
)
def test_wrong_answers_lose_points(launcher, path):
    source = COURSE.source(path.parent.name)
    examiner = Examiner(source, source.suite(), launcher)
    right, unnoticed = path.with_name("right_a.py").read_text(), []
    for wrong in tomllib.loads(path.read_text())["wrong"]:
        with examiner.judge({source.module_file: f"{right}\n{wrong['code']}".encode()}) as judge:
            if not judge.own_attempt(wrong["exercise"]).failures:
                unnoticed.append(wrong["why"])
    assert unnoticed == []
