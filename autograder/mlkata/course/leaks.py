"""Looks for a solution's lines and the model answers in what students are given."""

import re
from collections.abc import Iterator

import msgspec

from mlkata.checking.suite import Suite
from mlkata.checking.work import read_cells
from mlkata.course.edition import read_release, supporting_files
from mlkata.course.layout import Source
from mlkata.course.lesson import is_answer, prepare_lesson, read_lesson
from mlkata.course.stub import solution_regions
from mlkata.files import Files, decode

# Shorter lines, such as `return theta`, turn up by chance and give nothing away.
_MIN_CHARACTERS = 14
# Nor do comments, imports, headings, field types, and the opening or one keyword of a long call.
_NOT_SECRET = re.compile(
    r'\s*(#|"""|import |from |def |for \w+ in range|\w+: [^=]*$|[\w =]+\($|\w+=[\w."]+,$)'
)


def secrets(source: Source) -> list[str]:
    """The lines of the solution regions and of the model answers."""
    code = source.reference.decode().split("\n")
    lines = [code[index] for region in solution_regions(source) for index in region]
    lines = [line.partition("  #")[0] for line in lines if not _NOT_SECRET.match(line)]
    lines = [line.strip().removeprefix("return ") for line in lines]
    answers = (cell["source"] for cell in read_lesson(source)["cells"] if is_answer(cell))
    lines += [line for answer in answers for line in answer.splitlines() if len(line) > 40]
    return [line for line in lines if len(_squeezed(line)) >= _MIN_CHARACTERS]


def leaked(lines: list[str], files: Files) -> Iterator[tuple[str, str]]:
    """Each file's name with each of the lines that it holds, however spaced."""
    for name, data in files.items():
        text = decode(data)
        if name.endswith(".ipynb"):
            text = "\n".join(cell["source"] for cell in read_cells(data))
        text = _squeezed(text)
        yield from ((name, line) for line in lines if _squeezed(line) in text)


def find_leaks(source: Source, suite: Suite) -> Iterator[str]:
    """Search the edition as it would be built now, and as it stands in assignments/."""
    built = supporting_files(source, suite)
    built[source.notebook_file] = msgspec.json.encode(prepare_lesson(source))
    for files in (built, read_release(source.release_folder)):
        for name, line in leaked(secrets(source), files):
            yield f"the student edition's {name} holds a line of the solution: {line}"


def _squeezed(text: str) -> str:
    return re.sub(r"[\s\\]+", "", text)
