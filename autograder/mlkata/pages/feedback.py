"""One student's feedback page."""

from typing import Any

from mlkata.pages.notebook import read_work
from mlkata.pages.render import render
from mlkata.pages.text import listing
from mlkata.pages.wording import checked_exercises, is_graded
from mlkata.results import Mark, Standing


def feedback_page(
    standing: Standing, title: str, code: dict[str, str], notebook: dict[str, Any] | None
) -> str:
    """A self-contained page. `code` maps file names to source; `notebook` is nbformat 4 JSON."""
    work = read_work(notebook)
    marks = _marks_to_show(standing)
    written = {mark.name: mark for mark in marks if mark.written}
    return render(
        "feedback.html",
        title=title,
        standing=standing,
        marks=[mark for mark in marks if not mark.written],
        exercises={exercise.name: exercise for exercise in checked_exercises(standing)},
        written=written,
        questions=list(dict.fromkeys([*written, *work.answers])),
        notes=standing.result.notes if standing.result else [],
        work=work,
        code={name: listing(source, name.endswith(".py")) for name, source in code.items()},
    )


def _marks_to_show(standing: Standing) -> list[Mark]:
    if is_graded(standing):
        return standing.marks
    # Work that was not graded has no automatic scores, whatever the gradebook still holds.
    return [mark for mark in standing.marks if mark.by_hand]
