"""Which of a student's code counts. The check at home, the upload and grading all agree on it."""

import re
import sys
from collections.abc import Iterable

from mlkata.errors import NotGraded
from mlkata.files import Files
from mlkata.scoring.suite import Suite
from mlkata.work.cells import read_cells
from mlkata.worker.definitions import definitions
from mlkata.worker.imported import MAX_CODE_BYTES, imported_words, statements_of
from mlkata.worker.syntax import parse


def code_files(files: Files, module_path: str, suite: Suite) -> Files:
    """The module under its proper name, and the helper files beside it that it imports."""
    # A planted numpy.py or random.py must not stand in for the real one.
    taken = {suite.module, *sys.stdlib_module_names, *(n.partition(".")[0] for n in suite.allowed)}
    helpers = python_beside(module_path, files)
    code: Files = {}
    new = {f"{suite.module}.py": files[module_path]}
    while new:
        code |= new
        if sum(map(len, code.values())) > MAX_CODE_BYTES:
            raise NotGraded(f"the code comes to more than {MAX_CODE_BYTES >> 10} KB")
        wanted = imported_words(new.values()) - taken
        taken |= wanted
        new = {name: data for name, data in helpers.items() if import_name(name) in wanted}
    return code


def python_beside(path: str, files: Files) -> Files:
    """The Python files in this file's folder and below it, by their paths from that folder."""
    prefix = path[: path.rfind("/") + 1]
    return {
        name.removeprefix(prefix): data
        for name, data in files.items()
        if name.startswith(prefix) and name.endswith(".py")
    }


def import_name(path: str) -> str:
    return path.partition("/")[0].removesuffix(".py")


def defined_in(source: str, names: Iterable[str]) -> list[str]:
    defined = dict(definitions(parse(source[:MAX_CODE_BYTES])))
    return [name for name in names if name in defined]


def written_in(sources: Iterable[bytes], names: list[str]) -> list[str]:
    """Which of these exercises the sources define with more than a stub."""
    found = (each for source in sources if names for each in definitions(statements_of(source)))
    written = {name for name, is_written in found if is_written}
    return [name for name in names if name in written]


def written_in_notebooks(files: Files, names: list[str]) -> list[str]:
    """Which of these exercises stand in any cell of a notebook, even one that is never run."""
    notebooks = (data for name, data in files.items() if ".ipynb" in name.lower() and names)
    sources = (cell["source"] for data in notebooks for cell in read_cells(data))
    # Most cells are prose, which is slow to salvage as code.
    name = "|".join(names)
    defines = re.compile(rf"\b(?i:def|class)[\s\\]+({name})\b|\b({name})\s*=[\s(\\]*lambda\b")
    keyword = re.compile(r"def\b|class\b|lambda")  # far quicker to look for
    likely = (each for each in sources if keyword.search(each.lower()) and defines.search(each))
    return written_in((source.encode() for source in likely), names)
