"""What a feedback page shows of a notebook. Any part of the JSON may be missing or misshapen."""

from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, Literal

from markupsafe import Markup

from mlkata.pages.markup import image_address, last_heading, lesson_markdown, markdown, output_html
from mlkata.pages.text import listing, tidy

MAX_CELLS = 500
MAX_SOURCE_CHARACTERS = 300_000  # of all cells together
MAX_OUTPUTS_A_CELL = 30
MAX_OUTPUT_CHARACTERS = 5_000


@dataclass
class Output:
    kind: Literal["image", "html", "text", "error"]
    content: str


@dataclass
class Answer:
    question: Markup
    parts: list[Markup] = field(default_factory=list)  # several if the cell was copied


@dataclass
class OwnCell:
    heading: Markup
    source: Markup
    outputs: list[Output]


@dataclass
class Work:
    answers: dict[str, Answer] = field(default_factory=dict)  # by the name of their Mark
    # By lesson heading: the images, and the errors that may explain a missing one.
    figures: dict[Markup, list[Output]] = field(default_factory=dict)
    own_cells: list[OwnCell] = field(default_factory=list)
    cells_left_out: int = 0


def read_work(notebook: dict[str, Any] | None) -> Work:
    cells = [_dict(cell) for cell in _list(_dict(notebook).get("cells"))]
    sizes = accumulate(len(_text(cell.get("source"))) for cell in cells[:MAX_CELLS])
    within_limits = sum(size <= MAX_SOURCE_CHARACTERS for size in sizes)
    work = Work(cells_left_out=len(cells) - within_limits)
    heading = Markup()
    lesson_text = ""
    questions: dict[str, str] = {}
    for cell in cells[:within_limits]:
        metadata = _dict(cell.get("metadata"))
        grading = _dict(metadata.get("nbgrader"))
        if grading.get("grade") and not grading.get("solution"):
            continue  # a test cell
        own = _dict(metadata.get("mlkata")).get("origin") == "student"
        source = _text(cell.get("source"))
        is_markdown = cell.get("cell_type") == "markdown"
        if _text(cell.get("id")).startswith("question-"):
            questions[_text(cell["id"]).removeprefix("question-")] = source

        if is_markdown and grading.get("solution"):
            name = _text(grading.get("grade_id"))
            question = lesson_markdown(questions.get(name, lesson_text))
            answer = work.answers.setdefault(name, Answer(question))
            if source.strip():
                answer.parts.append(markdown(source, _attachments(cell)))
        elif own:
            if source.strip():
                shown = markdown(source, _attachments(cell)) if is_markdown else listing(source)
                work.own_cells.append(OwnCell(heading, shown, _outputs(cell)))
        elif is_markdown:
            lesson_text = source
            heading = last_heading(source) or heading
        else:
            for output in _outputs(cell):
                if output.kind in ("image", "error"):
                    work.figures.setdefault(heading, []).append(output)
    return work


def _outputs(cell: dict[str, Any]) -> list[Output]:
    stored = _list(cell.get("outputs"))
    outputs = [_output(_dict(output)) for output in stored[:MAX_OUTPUTS_A_CELL]]
    if len(stored) > MAX_OUTPUTS_A_CELL:
        outputs.append(Output("error", f"Only the first {MAX_OUTPUTS_A_CELL} outputs are shown."))
    return [output for output in outputs if output.content.strip()]


def _output(output: dict[str, Any]) -> Output:
    if output.get("output_type") == "error":
        error = (
            f"This cell stopped with {_text(output.get('ename'))}: {_text(output.get('evalue'))}"
        )
        return Output("error", tidy(error.removesuffix(": "), MAX_OUTPUT_CHARACTERS))
    data = _dict(output.get("data"))
    if address := _image(data):
        return Output("image", address)
    if any(media_type.startswith("image/") for media_type in data):
        return Output("error", "An image is left out: it is too large, or not a PNG or JPEG.")
    if html := output_html(_text(data.get("text/html"))):
        return Output("html", html)
    text = _text(output.get("text")) or _text(data.get("text/plain"))
    return Output("text", tidy(text, MAX_OUTPUT_CHARACTERS))


def _attachments(cell: dict[str, Any]) -> dict[str, str]:
    return {name: _image(_dict(data)) for name, data in _dict(cell.get("attachments")).items()}


def _image(data: dict[str, Any]) -> str:
    addresses = (image_address(media_type, _text(value)) for media_type, value in data.items())
    return next(filter(None, addresses), "")


def _text(value: Any) -> str:
    """Notebooks store text as one string or as a list of lines."""
    if isinstance(value, str):
        return value
    return "".join(line for line in _list(value) if isinstance(line, str))


def _dict(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []
