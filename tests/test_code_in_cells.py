"""Code in a notebook's cells is found as IPython would leave it, and the lesson costs nothing."""

import ast
import json
import shutil
import sys

import pytest

from mlkata.authoring.releasing.stub import make_stub
from mlkata.errors import NotGraded
from mlkata.files import write_files
from mlkata.grading.draws import code_digests
from mlkata.grading.submission import Submission
from mlkata.results import CellPlace, ExerciseResult
from mlkata.student.kernel.session import _forget, _load_module
from mlkata.student.workspace import Workspace
from mlkata.work.places import without_headings
from mlkata.work.statements import lesson_file
from mlkata.worker.protocol import Skips
from support import ASSIGNMENT, COURSE, MODULE, NOTEBOOK, RIGHT, STUB


def code(source):
    return {"cell_type": "code", "source": source}


def ipynb(*cells):
    return json.dumps({"cells": [code(c) if isinstance(c, str) else c for c in cells]}).encode()


def work(files, assignment=ASSIGNMENT, choice=None):
    files = {name: data.encode() if isinstance(data, str) else data for name, data in files.items()}
    return Submission("", choice, files).work(assignment.suite(), assignment.lesson)[1]


@pytest.fixture
def loaded(tmp_path, monkeypatch):
    def load(files):
        found = work(files)
        write_files(tmp_path, found.code)
        monkeypatch.setitem(sys.modules, ASSIGNMENT.config.module, None)
        _forget(found.code)
        return _load_module(tmp_path, ASSIGNMENT.suite(), Skips())

    return load


SEVEN, WRONG = "def logit(p):\n    return 7", "def logit(p):\n    return 0"
USES_K = "def logit(p):\n    return K"
LESSON = json.loads(ASSIGNMENT.lesson)["cells"]
SET_UP = "#@title Set up\nimport math, os\n%pip install mlkata\nK = os.abort()"
# In each, logit(1) is 7.
NOTEBOOKS = {
    "last-wins": [WRONG, SEVEN],
    "stub-below": [SEVEN, "def logit(p):\n    raise NotImplementedError"],
    "raise-left-below-return": [SEVEN + "\n    raise NotImplementedError"],
    "prose": [
        SEVEN,
        {"cell_type": "markdown", "source": WRONG},
        {"cell_type": "raw", "source": WRONG},
        f"'''\n{WRONG}\n'''\n# def logit(p): return 0",
    ],
    "constant-below": ["K = 1", USES_K, "K = 7"],
    "default-at-its-time": ["K = 7", "def logit(p, k=K):\n    return k", "K = 1"],
    "call-at-its-time": ["N = 7\ndef f(): return N", "K = f()", "N = 1", USES_K],
    "built-up": ["K = 1", "K += 2", "for i in range(4):\n    K += 1", USES_K],
    "table": ["T = {}; T['a'] = []", "T['a'].append(7)", "logit = lambda p: T['a'][0]"],
    "global": ["def init():\n    global K\n    K = 7", "init()", USES_K],
    "base-class": [
        "class A:\n    k = 7",
        "class B(A): pass",
        "def get(self): return self.k\nB.get = get",
        "def logit(p): return B().get()",
    ],
    "decorated": ["import functools", "@functools.cache\n" + SEVEN],
    "wrapped": ["import numpy as np", SEVEN, "logit = np.vectorize(logit)"],
    "alias": ["def mine(p): return 7", "logit = mine"],
    "experiment": [SEVEN, "logit = logit(0.5)", "import os\nos.abort()", "while True: pass"],
    "loop-variable": ["K = 7", USES_K, "for K in [1, 2]:\n    print(logit(1))"],
    "library-import-below": [SEVEN, "from scipy.special import logit"],
    "star-import": ["from math import *", "def logit(p): return floor(7.5)"],
    "dotted-imports": [
        "import xml.dom\nimport xml.sax",
        "def logit(p): return xml.dom.Node.PROCESSING_INSTRUCTION_NODE",
    ],
    "fallback": ["try:\n    from nowhere import K\nexcept ImportError:\n    K = 7", USES_K],
    "main-guard": ['if __name__ == "__main__":\n    K = 7', USES_K],
    "under-ready": ['if ready("sigmoid"):\n    def logit(p):\n        return 7'],
    "magics": [f"%matplotlib inline\n!echo don't (\nfiles = !ls\nlen?\n{SEVEN}\n%timeit logit(1)"],
    "magic-inside": ["def logit(p):\n    !ls\n    %time k = 7\n    return k"],
    "modulo": ["K = (15\n% 8)", USES_K],
    "timed": [f"%%time\n{SEVEN}", f"%%timeit\n{WRONG}", f"%%bash\n{WRONG}"],
    "indented": ["\n    K = 7\n    def logit(p):\n        return K"],
    "prompts": [">>> def logit(p):\n...     return 7"],
    "error-nearby": [f"def cost(:\n    pass\n\n{SEVEN}\nprint 'a'", 'def fit():\n    """oops'],
    "error-in-later-version": [SEVEN, "def logit(p)\n    return 0"],
    "error-in-other-method": [
        "class A:\n    def f(self): return 7\n    def g(self):\n        return (",
        "def logit(p): return A().f()",
    ],
    "my": ["def cost(): return 7", "def logit(p):\n    cost = my.cost()\n    return cost"],
    "module-by-name": [
        "import logistic_regression as lr\nfrom logistic_regression import *",
        "def cost(): return 7",
        "def logit(p): return lr.cost()",
    ],
    "lesson-below": ["steps = 3\nline = 4\ndef logit(p): return steps + line", *LESSON],
    "lesson-imports": [*LESSON, "def logit(p): return np.sum([3, 4])"],
    "set-up-cell": ["K = 7.5", SET_UP, "def logit(p): return math.floor(K)"],
    "writefile": [
        f"%%writefile {MODULE}\n{WRONG}",
        f"%%writefile {MODULE}\nK = 7\n{USES_K}",
        "K=1",
    ],
    "writefile-wins": [f"%%writefile /content/{MODULE}\n{SEVEN}", WRONG],
    "writefile-appends": [
        "import math",
        f"%%writefile -a {MODULE}\nK = math.floor(7.5)",
        f"%%writefile {MODULE} --append\n{USES_K}",
    ],
    "writefile-helper": [
        "%%writefile tools.py\nA = 3",
        "%%writefile -a tools.py\nK = A + 4",
        "from tools import K",
        USES_K,
    ],
    "run-helper": ["%%writefile tools.py\nK = 7", "%run tools.py", USES_K],
    "helper-in-written-module": [
        f"%%writefile {MODULE}\nK = 7\ndef cost(): return 0",
        "def logit(p): return my.K",
    ],
    "display": ["def logit(p):\n    display(p)\n    return 7"],
    "exercise-in-helper": [f"%%writefile tools.py\n{SEVEN}", "from tools import *"],
}


@pytest.mark.parametrize("module", [{}, {MODULE: STUB}], ids=["alone", "stub"])
@pytest.mark.parametrize("name", NOTEBOOKS)
def test_the_definition_that_counts(loaded, name, module):
    assert loaded({NOTEBOOK: ipynb(*NOTEBOOKS[name]), **module}).logit(1) == 7


def test_module_and_notebook_call_each_other_and_keep_their_own_helpers(loaded):
    module = "# coding: cp1252\nK = 1\ndef _h(): return len('é')\n"
    module += "def cost(): return logit(0) + K + _h() + max(0, 0)\ndef sigmoid(): return 100\n"
    cells = [
        "K = 10\ndef _h(K=K): return K\ndef max(a, b): return 1000",
        "def logit(p): return sigmoid() + _h() + K + max(0, 0)",
        "def sigmoid(): return 0",
    ]
    files = {MODULE: module.encode("cp1252"), NOTEBOOK: ipynb(*cells)}
    assert loaded(files).cost() == 1122
    used, other = work(files).notes
    assert used == f"The code for logit is from {NOTEBOOK}. The rest is from {MODULE}."
    assert "another version of sigmoid" in other


def test_a_library_function_never_passes_for_an_exercise(loaded):
    cells = ["from math import floor as cost", "def logit(p): return cost(7.5)"]
    module = loaded({NOTEBOOK: ipynb(*cells)})
    assert module.logit(1) == 7 and not hasattr(module, "cost")


def test_a_file_is_written_only_beside_the_module():
    found = work({NOTEBOOK: ipynb("%%writefile ../../tools.py\nK = 7", "import tools", USES_K)})
    assert list(found.code) == [MODULE]
    cells = ["%%writefile ../../tools.py\nK = 7", "from tools import K", USES_K]
    assert list(work({NOTEBOOK: ipynb(*cells)}).code) == [MODULE, "tools.py"]


@pytest.mark.parametrize("id", COURSE.ids)
def test_nothing_of_a_lesson_comes_along_with_the_reference(id):
    assignment = COURSE.assignment(id)
    lesson, reference = json.loads(assignment.lesson)["cells"], assignment.reference.decode()
    stub = {assignment.module_file: make_stub(assignment)}
    assert work(stub | {"a.ipynb": assignment.lesson}, assignment).code == stub
    found = work({"a.ipynb": ipynb(reference, *lesson)}, assignment)
    assert found.taken == assignment.suite().names
    statements = ast.parse(found.code[assignment.module_file]).body
    others = [each for each in statements if not isinstance(each, ast.Import | ast.ImportFrom)]
    assert set(map(ast.dump, others)) <= set(map(ast.dump, ast.parse(reference).body))


def test_a_finished_module_is_graded_byte_for_byte():
    files = {MODULE: RIGHT, "a.ipynb": ipynb(SEVEN), "b.ipynb": ipynb(WRONG)}
    assert work(files).code == {MODULE: RIGHT.encode()}


def test_notebooks_that_differ_in_code_need_a_choice():
    files = {"a.ipynb": ipynb(SEVEN), "copy.ipynb": ipynb("1 + 1", SEVEN), "new.ipynb": ipynb(STUB)}
    assert work(files).notebook == "a.ipynb"
    files["b.ipynb"] = ipynb(WRONG)
    with pytest.raises(NotGraded, match="a.ipynb and b.ipynb differ"):
        work(files)
    assert work(files, choice="b.ipynb").notebook == "b.ipynb"


def test_another_assignments_notebook_is_not_the_work():
    other = COURSE.assignment("03_regularization")
    with pytest.raises(NotGraded, match="only a notebook"):
        work({"a.ipynb": ipynb(*json.loads(other.lesson)["cells"], other.reference.decode())})


def test_digests_follow_the_code_and_not_its_place():
    def digests(*cells):
        found = work({NOTEBOOK: ipynb(*cells)})
        return code_digests(without_headings(found.code), ASSIGNMENT.suite())

    first = digests("K = 7", USES_K)
    assert digests("print(1)", "\nK = 7", "other = 2", USES_K) == first
    assert digests("K = 8", USES_K)["logit"] != first["logit"]


def test_home_knows_the_lesson_as_grading_does(tmp_path):
    bayes = COURSE.assignment("06_naive_bayes")
    own = "def encode(x): return x\ndef posterior(x): return encode(x)"
    files = {bayes.notebook_file: ipynb(own, *json.loads(bayes.lesson)["cells"])}
    folder = shutil.copytree(bayes.release_folder, tmp_path / bayes.id)
    (folder / bayes.module_file).unlink()
    write_files(folder, files | lesson_file(bayes.lesson))
    (module,) = Workspace(folder).code().values()
    assert module == work(files, bayes).code[bayes.module_file]
    assert module.count(b"def encode") == 1 and b"def encode(x): return x" in module


def test_only_the_modules_lines_are_traced_to_cells():
    found = work({NOTEBOOK: ipynb("1", f"%%time\n{SEVEN}")})
    place = "3 of the cell that defines logit (cell 2)"
    assert found.reworded(f"Line 3, or {MODULE}, line 3.") == f"Line {place}, or line {place}."
    others = "tools.py, line 3, line 3 of pack/tools.py, and line 30"
    assert found.reworded(others) == others
    result = ExerciseResult(name="cost", status="failed", score=0, max_score=1, line=3)
    assert found.located(result).cell == CellPlace(NOTEBOOK, 2, 3, "logit")


def test_a_call_to_an_unstarted_exercise_stays_a_call_to_that_exercise(loaded):
    cells = [STUB, "cost = my.cost(1, 2, 3)", "def logit(p): return cost()"]
    module = loaded({MODULE: STUB, NOTEBOOK: ipynb(*cells)})
    module.cost = lambda: 7  # as a substitute is put in
    assert module.logit(1) == 7


def test_a_misspelt_exercise_comes_along_for_its_diagnosis(loaded):
    assert loaded({NOTEBOOK: ipynb(SEVEN, "def sigmod(z): return 1")}).sigmod(0) == 1


def test_methods_can_be_added_to_a_stub_in_later_cells():
    trees = COURSE.assignment("07_decision_trees")
    stub = make_stub(trees)
    cells = [stub.decode(), "def grow(self, X, y): return self\nDecisionTree.fit = grow"]
    found = work({trees.module_file: stub, "a.ipynb": ipynb(*cells)}, trees)
    assert found.taken == ["DecisionTree"] and b"def grow" in found.code[trees.module_file]
