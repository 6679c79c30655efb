"""One worker, seen from outside: its scratch folder, its limits, and how it ended."""

import mmap
import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from mlkata.checking.launch import Launcher, can_fork
from mlkata.errors import KitFault
from mlkata.files import Files, write_files
from mlkata.worker import protocol

_TICK = 0.05
_MAX_THREADS = 64
_MAX_SCRATCH_FILES = 1000


class Died(Exception):
    """The worker is gone. The text completes the sentence "Your code ..."."""

    def __init__(self, what: str, timed_out: bool = False) -> None:
        super().__init__(what)
        self.timed_out = timed_out


class Worker:
    """Reads and writes block. A watchdog ends them by killing a worker that passes a limit."""

    def __init__(
        self, launcher: Launcher, files: Files, limits: protocol.Limits, modules: Sequence[str] = ()
    ) -> None:
        self.limits = limits
        self.exit_code: int | None = None
        self._verdict: Died | None = None
        self.lifetime = self._allowance = self._deadline = 0.0  # in seconds that count
        self._exchanges, self._waiting = 0, False
        self._cpu_seen, self._exchanges_seen = 0.0, -1
        self._max_files = len(files) + _MAX_SCRATCH_FILES
        self._closing = threading.Event()
        self._watchdog = threading.Thread(target=self._watch, daemon=True)
        self.folder = Path(tempfile.mkdtemp(dir=launcher.folder))
        write_files(self.folder, files)
        self._folders = {(self.folder / name).parent for name in files} | {self.folder}
        self._room = sum(map(len, files.values())) + limits.scratch_mb * 2**20
        self._process = launcher.start(modules)
        self._channel: protocol.Channel[protocol.Reply] = protocol.Channel(
            self._process.reader, self._process.writer, protocol.Reply
        )
        # No student's code has run yet, so any trouble is the machine's or the kit's.
        try:
            ready = self.exchange(protocol.Enter(str(self.folder), launcher.confine, limits))
        except Died:
            raise launcher.fault() from None
        if isinstance(ready, protocol.Ready) and ready.problem:
            self.close()
            raise KitFault(f"a worker process could not be set up ({ready.problem})")
        self.allow(limits.seconds)
        self._watchdog.start()

    def allow(self, seconds: float) -> None:
        """Start a new allowance of time."""
        self._deadline, self._allowance = self.lifetime + seconds, seconds

    def exchange(self, message: protocol.Message | None) -> protocol.Reply:
        """Send `message`, if there is one, and wait for the worker's next."""
        if self.exit_code is not None:
            raise self._death()
        self._exchanges, self._waiting = self._exchanges + 1, True
        try:
            if message is not None:
                self._channel.send(message)
            return self._channel.receive()
        except protocol.Garbled:
            raise self.disown() from None
        except (EOFError, OSError):
            self.close()
            raise self._death() from None
        finally:
            self._waiting = False

    def disown(self) -> Died:
        """End a worker whose reply makes no sense."""
        self._verdict = Died("interfered with the checker's connection")
        self.close()
        return self._verdict

    def close(self) -> None:
        if self.exit_code is not None:
            return
        self._closing.set()
        if self._watchdog.is_alive():
            self._watchdog.join()
        self.exit_code = -1
        try:
            self.exit_code = self._process.reap()
        finally:
            for pipe in (self._process.reader, self._process.writer):
                with suppress(OSError):
                    pipe.close()
            shutil.rmtree(self.folder, ignore_errors=True)

    def _death(self) -> Exception:
        code = self.exit_code or 0
        if self._verdict:
            return self._verdict
        if code < 0:
            return Died(f"crashed Python ({signal.strsignal(-code)})")
        return Died(f"ended Python with exit code {code}")

    def _watch(self) -> None:
        while not self._verdict and not self._closing.wait(_TICK):
            with suppress(OSError):  # the worker, or a file of its, went as we looked
                self._verdict = self._measure() or self._verdict
            if self.lifetime > self._deadline:
                what = f"was still running after {self._allowance:g} seconds"
                self._verdict = Died(what, timed_out=True)
        if self._verdict:
            with suppress(ProcessLookupError):
                self._process.kill()

    def _measure(self) -> Died | None:
        """Add one tick's time to `lifetime`, and look at the other limits."""
        if can_fork():
            cpu, asleep, threads, memory = _usage(self._process.pid)
            # Waiting for a core is free, so a busy machine changes no grade. Sleeping is not.
            # Between rapid messages a worker may be waiting for us, so that counts for less.
            is_silent = self._exchanges == self._exchanges_seen
            sleep = (_TICK if is_silent else _TICK / 5) if asleep and self._waiting else 0
            self.lifetime += max(cpu - self._cpu_seen, sleep)
            self._cpu_seen, self._exchanges_seen = cpu, self._exchanges
            if threads > _MAX_THREADS:
                return Died(f"started more than {_MAX_THREADS} threads")
            if memory > (self.limits.memory_mb + 512) * 2**20:  # only without the sandbox
                return Died(f"used more than {self.limits.memory_mb} MB of memory")
        elif self._waiting:
            self.lifetime += _TICK
        sizes = []
        for path in [path for folder in self._folders for path in folder.iterdir()]:
            with suppress(OSError):
                sizes.append(path.stat().st_size)
        if sum(sizes) > self._room or len(sizes) > self._max_files:
            return Died(f"filled its {self.limits.scratch_mb} MB scratch folder")
        return None


def _usage(pid: int) -> tuple[float, bool, int, int]:
    """CPU seconds, whether it is idle, threads and resident bytes. See proc_pid_stat(5)."""
    fields = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()
    seconds = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
    return seconds, fields[0] not in b"RD", int(fields[17]), int(fields[21]) * mmap.PAGESIZE
