"""Results as HTML for a notebook. Text takes the theme's colour, so light and dark both read."""

import re
from html import escape

from mlkata.results import ExerciseResult
from mlkata.student.terminal import points, verdict

_STYLES = {
    "PASS": ("#009e73", "&#10003; {} passes"),
    "PART": ("#e69f00", "&#9680; {} is nearly there"),
    "FAIL": ("#d55e00", "&#10007; {} is not right yet"),
    "TODO": ("#56b4e9", "&#9675; {} is not started"),
}


def prose(text: str) -> str:
    marked = re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))
    return f'<div style="margin-top: 0.3em">{marked}</div>'


def box(content: str, colour: str = "#999999") -> str:
    style = f"border-left: 4px solid {colour}; background: {colour}18; padding: 0.5em 0.9em"
    # The classes stop MathJax from reading a student's dollar signs as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{content}</div>'


def exercise_box(exercise: ExerciseResult, notes: list[str]) -> str:
    colour, heading = _STYLES[verdict(exercise)]
    pieces = [f"<b>{heading.format(escape(exercise.name))}</b> &nbsp; {points(exercise)} points"]
    if exercise.advice:
        pieces.append(prose(exercise.advice))
    if exercise.evidence:
        style = "margin: 0.6em 0; padding: 0; background: none; overflow-x: auto"
        pieces.append(f'<pre style="{style}">{escape(exercise.evidence)}</pre>')
    pieces += [prose(f"Note: {note}") for note in notes]
    if exercise.status != "passed":
        pieces.append(prose(f'Stuck? Run `hint("{exercise.name}")` in a new cell.'))
    return box("".join(pieces), colour)
