"""Scratch courses for the benchmark: ours, and a plain nbgrader one with the same material."""

import json
import shutil
from pathlib import Path

from mlkata.course.layout import Course, Source
from mlkata.course.lesson import Notebook, prepare_lesson
from mlkata.course.samples import sample_class
from mlkata.files import Files, write_files

COURSE = Course(Path(__file__).parents[1])


def our_course(folder: Path, source: Source, size: int, seed: int) -> Path:
    COURSE.copy_to(folder)
    _submit(folder, source, _released(source.release_folder, source), size, seed)
    return folder


def plain_source(folder: Path, source: Source) -> Path:
    """Ready for `nbgrader generate_assignment`."""
    lesson = json.dumps(prepare_lesson(source)).replace("mlkata.notebook", "plain_lesson")
    files: Files = {
        source.notebook_file: lesson.encode(),
        "test_public.py": source.public_checks,
        "test_hidden.py": source.hidden_checks,
        "reference.txt": source.reference,
        **source.data,
    }
    write_files(folder / "source" / source.id, files)
    shutil.copy(Path(__file__).with_name("plain_lesson.py"), folder / "source" / source.id)
    (folder / "nbgrader_config.py").write_text("c = get_config()\n")
    return folder


def plain_class(folder: Path, source: Source, size: int, seed: int) -> None:
    _submit(folder, source, _released(folder / "release" / source.id, source), size, seed)


def _released(folder: Path, source: Source) -> Notebook:
    return json.loads((folder / source.notebook_file).read_bytes())


def _submit(folder: Path, source: Source, notebook: Notebook, size: int, seed: int) -> None:
    for number, sample in enumerate(sample_class(source, notebook, size, seed)):
        write_files(folder / "submitted" / f"s{number:04}" / source.id, sample)
