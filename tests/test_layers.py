"""Imports run one way, as docs/architecture.md says."""

import ast
import re

import pytest

from support import COURSE, ROOT

ENGINE = ROOT / "autograder/mlkata"
TABLE = re.findall(r"^\| (`.*?) \|.*\.py` \|$", (ROOT / "docs/architecture.md").read_text(), re.M)
LAYER = {name: n for n, row in enumerate(TABLE) for name in re.findall(r"`(\w+)/?`", row)}


@pytest.mark.parametrize("part", LAYER)
def test_a_part_imports_only_from_those_above_it(part):
    paths = [*ENGINE.glob(f"{part}.py"), *ENGINE.glob(f"{part}/*.py")]
    assert paths
    for path in paths:
        assert not [id for id in COURSE.ids if id in path.read_text()], path
        for node in ast.walk(ast.parse(path.read_text())):
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            for name in [node.module] if isinstance(node, ast.ImportFrom) else names:
                package, _, inner = name.partition(".")
                assert part == "adapter" or package not in ("nbgrader", "nbformat"), path
                assert package != "mlkata" or LAYER[inner.partition(".")[0]] <= LAYER[part], path


def test_the_table_names_every_part():
    parts = {path.stem for path in ENGINE.iterdir()} - {"py"}
    assert {part for part in parts if not part.startswith("__")} == set(LAYER)
