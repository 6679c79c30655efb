"""One zip with an assignment and the engine, for students who must not see the course."""

import json
from importlib.metadata import distribution
from pathlib import Path

from mlkata.course.layout import Source
from mlkata.files import Files, zipped

_STUDENTS_NEED = ("*.py", "py.typed", "checking/*.py", "worker/*.py", "student/*.py", "cli/*.py")

_PYPROJECT = """\
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "mlkata"
version = "{version}"
requires-python = ">=3.11"
dependencies = {dependencies}
scripts = {{ mlkata = "mlkata.cli:main" }}
"""

_README = """\
{title}

You need Python 3.11 or later. In a terminal, in this folder, install once:

    macOS or Linux                       Windows
    python3 -m venv .venv                py -m venv .venv
    source .venv/bin/activate            .venv\\Scripts\\activate
    pip install ./kit                    pip install .\\kit

In each new terminal, run the second line again. Then:

    cd {id}
    mlkata lab            opens the lesson, {module}.ipynb
    mlkata check          checks {module}.py, where your code goes; add --watch to keep checking
    mlkata hint NAME      gives the next hint for an exercise
    mlkata pack           makes the zip to upload

Only {module}.py, and files of yours that it imports, are graded.
Written answers go in the notebook.
"""


def handout(source: Source, edition: Files) -> bytes:
    engine, installed = Path(__file__).parents[1], distribution("mlkata")
    paths = (path for pattern in _STUDENTS_NEED for path in engine.glob(pattern))
    files = {
        f"kit/mlkata/{path.relative_to(engine).as_posix()}": path.read_bytes() for path in paths
    }
    dependencies = [each for each in installed.requires or [] if "extra ==" not in each]
    project = _PYPROJECT.format(version=installed.version, dependencies=json.dumps(dependencies))
    readme = _README.format(
        title=source.described.title, id=source.id, module=source.described.module
    )
    files |= {"kit/pyproject.toml": project.encode(), "README.txt": readme.encode()}
    files["kit/LICENSE"] = (installed.read_text("licenses/LICENSE") or "").encode()
    for name, data in edition.items():
        # The second copy is what `mlkata start` restores a deleted file from.
        files[f"{source.id}/{name}"] = files[f"kit/mlkata/edition/{source.id}/{name}"] = data
    return zipped(files)
