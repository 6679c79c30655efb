"""Re-runs a notebook in a worker to give the marker fresh figures. No score depends on it."""

import ast
from contextlib import closing, suppress
from functools import cached_property
from typing import Any

import msgspec

from mlkata.authoring.assignment import Assignment
from mlkata.authoring.lesson import Cell, Notebook, is_test
from mlkata.authoring.releasing.questions import is_ask_cell
from mlkata.files import Files, sha256
from mlkata.grading.merge import merge_best
from mlkata.grading.shared_figures import shared_figures
from mlkata.isolation.confinement import Confinement
from mlkata.isolation.launch import Launcher
from mlkata.isolation.supervise import Died, Worker
from mlkata.markup import sanitise
from mlkata.scoring.suite import REPLAY_FILE, SUITE_FILE, Replay, Suite
from mlkata.work.magics import is_set_up, written_file
from mlkata.worker.protocol import Outputs, RunCell, Skips

_MAX_DEATHS = 2
_MAX_OUTPUT_CHARACTERS = 10_000_000
_CELLS_OF_TIME = 5  # a whole notebook may take as long as this many cells

Sent = dict[str, str]  # one output, as a worker sends it
Pictures = dict[str, Sent]  # by the digest of the calls that make each: see worker/sketches.py


class Replayer:
    """Re-runs the notebooks of one class."""

    def __init__(
        self, released: Notebook, suite: Suite, assignment: Assignment, confinement: Confinement
    ) -> None:
        self.released, self.suite, self.assignment = released, suite, assignment
        self.launcher = Launcher(_imported_by(released), confinement)

    def replay(self, notebook: Notebook, code: Files, known: Replay, *, share: bool) -> None:
        """Fill in the outputs. Sharing pictures pays only if more notebooks will follow."""
        cells = self._runnable(notebook)
        if share:
            self._run_cells(self._fill_in_shared(cells), code, known, self._reference_pictures)
        else:
            self._run_cells(cells, code, known, {})

    def _fill_in_shared(self, cells: list[Cell]) -> list[Cell]:
        """Give the figures that are the same for everyone their outputs, and return the rest."""
        for cell in shared_figures(cells):
            if cell["source"] in self._shared_outputs:
                cell["outputs"] = self._shared_outputs[cell["source"]]
                cells = [other for other in cells if other is not cell]
        return cells

    @cached_property
    def _shared_outputs(self) -> dict[str, list[dict[str, Any]]]:
        """By the cell's source. Drawn where no student's code is, so none can alter another's."""
        cells = self._runnable(merge_best(self.released, {}).notebook)
        self._run_cells(cells, {self.suite.module_file: b""}, Replay([], Skips()), {})
        return {
            cell["source"]: cell["outputs"]
            for cell in shared_figures(cells)
            if cell.get("outputs") and cell["outputs"][-1]["output_type"] != "error"
        }

    @cached_property
    def _reference_pictures(self) -> Pictures:
        """Right code mostly makes the reference's figures. No student's picture is ever kept."""
        cells = self._runnable(merge_best(self.released, {}).notebook)
        code = {self.suite.module_file: self.assignment.reference}
        sent = self._run_cells(cells, code, Replay(self.suite.names, Skips()), {})
        return {each["digest"]: each for each in sent if "digest" in each and "image/png" in each}

    def _runnable(self, notebook: Notebook) -> list[Cell]:
        return [cell for cell in notebook["cells"] if _is_worth_running(cell, self.suite)]

    def _run_cells(
        self, cells: list[Cell], code: Files, known: Replay, pictures: Pictures
    ) -> list[Sent]:
        """Give each cell its outputs. One that kills its worker is left out of a second try."""
        files = code | self.assignment.data
        files[SUITE_FILE] = msgspec.json.encode(self.suite)
        files[REPLAY_FILE] = msgspec.json.encode(known)
        seconds = self.suite.limits.cell_seconds
        all_sent: list[Sent] = []
        for _ in range(_MAX_DEATHS):
            with closing(Worker(self.launcher, files, self.suite.limits)) as worker:
                room = _MAX_OUTPUT_CHARACTERS
                for cell in cells:
                    worker.allow(min(seconds, max(_CELLS_OF_TIME * seconds - worker.lifetime, 0.1)))
                    try:
                        sent = _run(worker, cell, pictures)
                    except Died as death:
                        cell["outputs"] = [_output({"error": f"Stopped: this cell {death}"})]
                        cells = [other for other in cells if other is not cell]
                        break
                    room -= sum(len(text) for output in sent for text in output.values())
                    sent = sent if room > 0 or not sent else [{"stream": "(too much output)"}]
                    cell["outputs"] = list(map(_output, sent))
                    all_sent += sent
                else:
                    break
        return all_sent


def _imported_by(lesson: Notebook) -> list[str]:
    modules = ["mlkata.worker.shell", "mlkata.plots", "mlkata.lesson.sliders", "scipy.optimize"]
    for cell in lesson["cells"]:
        with suppress(SyntaxError):
            for node in ast.parse(cell["source"]).body if cell["cell_type"] == "code" else []:
                if isinstance(node, ast.Import):
                    modules += [alias.name for alias in node.names]
                elif isinstance(node, ast.ImportFrom) and node.module:
                    modules.append(node.module)
    return [*modules, "mlkata.grading.rehearsal"]


def _is_worth_running(cell: Cell, suite: Suite) -> bool:
    """The kit is there already, and so is the module, as it was graded."""
    if cell["cell_type"] != "code" or is_test(cell) or is_set_up(cell["source"]):
        return False
    if is_ask_cell(cell["source"]):  # nobody is there to answer
        return False
    written = written_file(cell["source"])
    return not (written and written.path.endswith(suite.module_file))


def _run(worker: Worker, cell: Cell, pictures: Pictures) -> list[Sent]:
    """The cell's outputs. The worker does not draw a figure whose picture we have."""
    drawn = [sha256(digest.encode()) for digest in pictures]
    reply = worker.exchange(RunCell(cell["source"], drawn))
    if not isinstance(reply, Outputs):
        raise worker.disown()
    return [pictures.get(output.get("digest", ""), output) for output in reply.outputs[:60]]


def _output(sent: Sent) -> dict[str, Any]:
    """What the worker sent, as a notebook's output."""
    if "stream" in sent:
        return sanitise.output({"output_type": "stream", "text": sent["stream"]})
    if "error" in sent:
        kind, _, detail = sent["error"].partition(": ")
        return sanitise.error_output(kind, detail)
    return sanitise.output({"data": sent})
