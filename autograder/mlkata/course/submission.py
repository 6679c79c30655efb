"""Finds the work in a submitted folder, however it was named or nested. It never guesses."""

import re
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from mlkata.checking.suite import Suite
from mlkata.checking.work import code_files, defined_in, import_name, imported_words, read_folder
from mlkata.errors import NotGraded
from mlkata.files import Files, decode, digest

# Written by nbgrader's exchange, which needs them back to deliver feedback.
EXCHANGE_FILES = ("timestamp.txt", "submission_secret.txt")
_ENDINGS = (".py", ".ipynb", ".py.txt", ".ipynb.txt", ".ipynb.json", *EXCHANGE_FILES)


@dataclass
class Submission:
    student: str
    choice: str | None  # the file that the instructor chose to grade
    files: Files = field(default_factory=dict)
    links: list[str] = field(default_factory=list)
    problem: str | None = None  # why the folder could not be read

    @classmethod
    def read(cls, student: str, folder: Path, choice: str | None) -> "Submission":
        if folder.is_symlink():
            return cls(
                student, choice, problem="the submission is a link, and links are not followed"
            )
        try:
            return cls(student, choice, *read_folder(folder, _ENDINGS))
        except (NotGraded, OSError) as error:
            return cls(student, choice, problem=f"the submission cannot be read: {error}")

    def digest(self) -> str:
        facts = repr((self.choice, self.links, self.problem)).encode()
        return digest(self.files | {"": facts})

    @property
    def notebooks(self) -> Files:
        return {name: data for name, data in self.files.items() if ".ipynb" in name.lower()}

    def code(self, suite: Suite) -> tuple[str, Files]:
        """The module's path in the submission, and the files that a worker is given."""
        if self.problem:
            raise NotGraded(self.problem)
        path = self._chosen_module() if self.choice else self._only_module(suite)
        return path, code_files(self.files, path, suite)

    def _chosen_module(self) -> str:
        if self.choice not in self.files:
            raise NotGraded(f"course.toml chooses {self.choice!r}, which is not in the submission")
        return self.choice

    def _only_module(self, suite: Suite) -> str:
        scripts = {
            n: data for n, data in self.files.items() if n.lower().endswith((".py", ".py.txt"))
        }
        imported = imported_words(scripts.values())
        candidates: dict[str, str] = {}  # text -> the first file that has it
        for path in sorted(scripts, key=lambda path: (path.count("/"), len(path))):
            name, text = PurePosixPath(path).name, decode(scripts[path])
            does_the_exercises = 2 * len(defined_in(text, suite.names)) >= len(suite.names)
            is_helper = import_name(name) in imported or import_name(path) in imported
            if _is_named_like(name, suite.module) or (does_the_exercises and not is_helper):
                candidates.setdefault("\n".join(text.strip().splitlines()), path)
        paths = list(candidates.values())
        if len(paths) > 1:
            raise NotGraded(
                f"{' and '.join(paths[:5])} differ, and either could be the work. The instructor "
                f"names one under [choices.{suite.id}] in course.toml"
            )
        if not paths:
            sent = "only a notebook was sent" if self.notebooks else "nothing like it was sent"
            sent = f"{self.links[0]} is a link, and links are not followed" if self.links else sent
            raise NotGraded(f"there is no {suite.module}.py: {sent}")
        return paths[0]


def _is_named_like(name: str, module: str) -> bool:
    """As a browser, an editor or an LMS might rename it: `KNN.py`, `knn (1).py`, `knn.py.txt`."""
    stem = re.escape(module).replace("_", "[ _-]?")
    copy_marks = r"([ _()\d-]|copy)*"
    return bool(re.fullmatch(rf"(copy of )?{stem}{copy_marks}(\.py)+(\.txt)?", name, re.IGNORECASE))
