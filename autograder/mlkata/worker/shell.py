"""Runs notebook cells on an in-process IPython shell: for figures, never for a score."""

import ast
import base64
import sys
from collections.abc import Collection
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.formatters import DisplayFormatter
from IPython.core.interactiveshell import InteractiveShell
from matplotlib_inline.config import InlineBackend
from traitlets.config import Config

from mlkata.files import sha256
from mlkata.worker import sketches
from mlkata.worker.streams import Printed

_KINDS = ("text/plain", "text/html", "image/png", "digest")
_MAX_CELL_CHARACTERS = 2_000_000
_MAX_STREAM_CHARACTERS = 10_000


class Shell(InteractiveShell):
    """An IPython shell that gathers a cell's outputs."""

    outputs: list[dict[str, str]]
    drawn: Collection[str]  # as in `RunCell`

    def init_display_formatter(self) -> None:
        self.display_formatter = Formatter(parent=self)
        self.configurables.append(self.display_formatter)  # type: ignore[arg-type]

    def transform_cell(self, raw_cell: str) -> str:
        """Looking for magics is slow, and most cells have none."""
        return raw_cell if _is_plain_python(raw_cell) else super().transform_cell(raw_cell)

    def should_run_async(self, raw_cell: str, **known: Any) -> bool:
        """IPython finds this out by compiling the cell once more."""
        may_wait = "await" in raw_cell or "async" in raw_cell
        return may_wait and super().should_run_async(raw_cell, **known)

    def enable_gui(self, gui: str | None = None) -> None:
        pass

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        pass

    showsyntaxerror = showindentationerror = showtraceback

    def collect(self, data: dict[str, Any]) -> None:
        output = {
            kind: base64.b64encode(content).decode() if isinstance(content, bytes) else str(content)
            for kind, content in data.items()
            if kind in _KINDS
        }
        size = sum(len(text) for each in [*self.outputs, output] for text in each.values())
        if size < _MAX_CELL_CHARACTERS and len(self.outputs) < 50:
            self.outputs.append(output)


class Formatter(DisplayFormatter):
    """Makes and draws a sketched figure, unless the grader has its picture already."""

    def format(self, obj: Any, include: Any = None, exclude: Any = None) -> Any:
        if not (sketch := sketches.sketch_of(obj)):
            return super().format(obj, include, exclude)
        digest = sketch.digest(InlineBackend.instance().print_figure_kwargs)
        if sha256(digest.encode()) in SHELL.drawn:
            return {"digest": digest}, {}
        try:
            sketch.finish()
        except Exception as error:  # IPython would hide it, if the cell has ended
            SHELL.outputs.append(_failure(error))
            return super().format(obj, include, exclude)
        data, metadata = super().format(obj, include, exclude)
        return data | {"digest": digest}, metadata


class Publisher(DisplayPublisher):
    """Takes what a cell displays."""

    def publish(self, data: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        SHELL.collect(data)

    def clear_output(self, wait: bool = False) -> None:
        SHELL.outputs.clear()


class LastValue(DisplayHook):
    """Takes the value of a cell's last line."""

    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: dict[str, Any], md_dict: Any = None) -> None:
        SHELL.collect(format_dict)


class Stream(Printed):
    """Turns what a cell prints into its outputs."""

    room = _MAX_STREAM_CHARACTERS

    def write(self, text: str) -> int:
        if kept := text[: self.room]:
            self.room -= len(kept)
            if not (SHELL.outputs and "stream" in SHELL.outputs[-1]):
                SHELL.outputs.append({"stream": ""})
            SHELL.outputs[-1]["stream"] += kept
        return len(text)


def run_cell(source: str, drawn: Collection[str] = ()) -> list[dict[str, str]]:
    if "" not in sys.path:
        sys.path.append("")  # last, so that a student's file never hides a library
    SHELL.outputs, SHELL.drawn = [], drawn
    stream = Stream()
    with redirect_stdout(stream), redirect_stderr(stream):
        result = SHELL.run_cell(source)
    if error := result.error_before_exec or result.error_in_exec:
        SHELL.outputs.append(_failure(error))
    return [
        {kind: text.encode(errors="replace").decode() for kind, text in output.items()}
        for output in SHELL.outputs
    ]


def _is_plain_python(source: str) -> bool:
    try:
        ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return "\n" in source.strip()  # a single line, such as `pwd`, may be a magic without its %


def _failure(error: BaseException) -> dict[str, str]:
    return {"error": f"{type(error).__name__}: {error}"[:1000]}


# Made on import, before the fork, so that a class pays once for the shell.
SHELL = Shell.instance(
    config=Config({"HistoryManager": {"enabled": False}}),
    ipython_dir=str(Path.cwd()),
    display_pub_class=Publisher,
    displayhook_class=LastValue,
)
run_cell("%matplotlib inline")
# With this hook, a figure that is still open when its cell ends would be drawn twice.
run_cell("import matplotlib.pyplot as plt\nplt.uninstall_repl_displayhook()")
sketches.is_on = True
