"""Writes feedback pages to their files, on several cores when there are many."""

import json
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from mlkata.files import decode_source, write_atomically
from mlkata.pages.feedback import feedback_page
from mlkata.parallel import cores, in_parallel
from mlkata.results import GradeRow

PAGES_FOR_A_PROCESS = 50  # fewer are written in the time that another process takes to start


class FeedbackFile(NamedTuple):
    """Where one page goes, and what it is made from."""

    path: Path
    row: GradeRow
    title: str
    module: Path  # as it was graded, with its helper files beside it
    notebook: Path


def write_all(files: list[FeedbackFile], processes: int | None = None) -> None:
    worthwhile = max(1, len(files) // PAGES_FOR_A_PROCESS)
    processes = min(processes or cores(), worthwhile)
    with in_parallel(_writer, files, processes) as written:
        list(written)


def _writer() -> nullcontext[Callable[[FeedbackFile], None]]:
    return nullcontext(_write)


def _write(file: FeedbackFile) -> None:
    graded = file.module.parent
    paths = sorted(graded.rglob("*.py"), key=lambda path: path != file.module)
    code = {path.relative_to(graded).as_posix(): decode_source(path.read_bytes()) for path in paths}
    notebook = json.loads(file.notebook.read_bytes()) if file.notebook.exists() else None
    html = feedback_page(file.row, file.title, code, notebook)
    write_atomically(file.path, html.encode(errors="replace"))
