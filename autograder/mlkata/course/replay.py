"""Re-runs a notebook in a worker to give the marker fresh figures. No score depends on it."""

import ast
from contextlib import closing, suppress
from typing import Any

import msgspec
import nh3

from mlkata.checking.launch import Launcher
from mlkata.checking.suite import REPLAY_FILE, SUITE_FILE, Replay, Suite
from mlkata.checking.supervise import Died, Worker
from mlkata.course.lesson import Cell, Notebook, is_test
from mlkata.course.merge import is_base64
from mlkata.files import Files, printable
from mlkata.worker.protocol import Outputs, RunCell

_MAX_DEATHS = 2
_MAX_OUTPUT_CHARACTERS = 10_000_000
_CELLS_OF_TIME = 5  # a whole notebook may take as long as this many cells


def lesson_launcher(released: Notebook, confine: bool) -> Launcher:
    """Its workers have imported whatever the lesson imports."""
    modules = ["mlkata.worker.shell", "mlkata.plots", "scipy.optimize"]
    for cell in released["cells"]:
        with suppress(SyntaxError):
            for node in ast.parse(cell["source"]).body if cell["cell_type"] == "code" else []:
                if isinstance(node, ast.Import):
                    modules += [alias.name for alias in node.names]
                elif isinstance(node, ast.ImportFrom) and node.module:
                    modules.append(node.module)
    return Launcher(modules, confine)


def replay(
    launcher: Launcher, suite: Suite, notebook: Notebook, files: Files, known: Replay
) -> None:
    """Fill in the outputs. A cell that kills its worker is left out of a second try."""
    files = files | {
        SUITE_FILE: msgspec.json.encode(suite),
        REPLAY_FILE: msgspec.json.encode(known),
    }
    cells = [
        cell for cell in notebook["cells"] if cell["cell_type"] == "code" and not is_test(cell)
    ]
    seconds = suite.limits.cell_seconds
    for _ in range(_MAX_DEATHS):
        with closing(Worker(launcher, files, suite.limits)) as worker:
            room = _MAX_OUTPUT_CHARACTERS
            for cell in cells:
                worker.allow(min(seconds, max(_CELLS_OF_TIME * seconds - worker.lifetime, 0.1)))
                try:
                    room -= _run(worker, cell, room)
                except Died as death:
                    cell["outputs"] = [_output({"error": f"Stopped: this cell {death}"})]
                    cells = [other for other in cells if other is not cell]
                    break
            else:
                return


def _run(worker: Worker, cell: Cell, room: int) -> int:
    """Run the cell, and keep its outputs if they fit. Gives their size."""
    reply = worker.exchange(RunCell(cell["source"]))
    if not isinstance(reply, Outputs):
        raise worker.disown()
    outputs = reply.outputs[:60]
    size = sum(len(text) for output in outputs for text in output.values())
    cell["outputs"] = list(
        map(_output, outputs if size < room else [{"stream": "(too much output)"}])
    )
    return size


def _output(sent: dict[str, str]) -> dict[str, Any]:
    """A notebook output that is safe to open, whatever the worker sent."""
    if "stream" in sent:
        return {
            "output_type": "stream",
            "name": "stdout",
            "text": printable(sent["stream"], 10_000),
        }
    if "error" in sent:
        text = printable(sent["error"])
        kind, _, detail = text.partition(": ")
        return {"output_type": "error", "ename": kind, "evalue": detail, "traceback": [text]}
    data = {"text/plain": printable(sent.get("text/plain", ""), 10_000)}
    if is_base64(picture := sent.get("image/png")):
        data["image/png"] = str(picture)
    if 0 < len(markup := sent.get("text/html", "")) < 100_000:
        data["text/html"] = nh3.clean(markup, tags=nh3.ALLOWED_TAGS - {"img", "a", "area"})
    return {"output_type": "display_data", "data": data, "metadata": {}}
