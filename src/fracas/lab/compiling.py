"""Compile the kernel in a process that outlives the command that wanted it, so that no compile is lost half done."""

import os
import pickle
import sqlite3
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

Call = Callable[[], object]  # of a function that Numba keeps on disk, and it has to bear pickling
APART: int = getattr(subprocess, "CREATE_NO_WINDOW", 0) | getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
LOW_PRIORITY: int = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)
NICENESS = 5  # as a worker's


class _NotCompiled(Exception):
    pass


def lock_for(call: Call) -> Path | None:
    """Make the call if that takes no compiling. Otherwise give the lock, beside the cache, that its compiler holds."""
    from numba.core import event

    class Halt(event.Listener):  # type: ignore[misc]
        """Numba announces a compile only after it has looked in its cache."""

        def on_start(self, started: Any) -> None:
            if threading.get_ident() == mine and (function := started.data["dispatcher"]).stats.cache_path:
                raise _NotCompiled(Path(function.stats.cache_path) / f"{function.py_func.__qualname__}.lock")

        def on_end(self, ended: Any) -> None:
            pass

    mine = threading.get_ident()
    try:
        with event.install_listener("numba:compile", Halt()):
            call()
    except _NotCompiled as missing:
        return Path(missing.args[0])
    return None


def start(call: Call, lock: Path, hurry: bool) -> None:
    """Unless one is at work already. It keeps no terminal or pipe of ours, so Ctrl-C spares it and `| less` ends."""
    if under_way(lock):
        return
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, str(lock), str(0 if hurry else NICENESS)],
        stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
        start_new_session=True, creationflags=APART | (0 if hurry else LOW_PRIORITY),
    )  # fmt: skip
    assert process.stdin and process.stdout
    with suppress(OSError), process.stdout:
        with process.stdin:
            process.stdin.write(pickle.dumps(call))
        process.stdout.read(1)  # it has the lock, or has left it to another
    threading.Thread(target=process.wait, daemon=True).start()


def under_way(lock: Path) -> bool:
    try:
        with _holding(lock, 0.01):
            return False
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY


def failure(lock: Path) -> str:
    """Why the last compile failed, if it did."""
    with suppress(OSError):
        return lock.with_suffix(".failed").read_text(encoding="utf-8")
    return ""


def in_brief(error: Exception) -> str:
    return " ".join(str(error).split())[:200].rstrip(".") or type(error).__name__


@contextmanager
def _holding(lock: Path, patience: float) -> Iterator[None]:
    """SQLite's lock works on every platform, and goes with the process that held it."""
    with closing(sqlite3.connect(lock, patience, isolation_level=None)) as database:
        database.execute("PRAGMA journal_mode = OFF")
        database.execute("BEGIN EXCLUSIVE")
        yield


def _compile(lock: Path, niceness: int) -> None:
    call = sys.stdin.buffer.read()
    with _holding(lock, 1):
        os.write(sys.stdout.fileno(), b"!")
        if hasattr(os, "nice"):
            os.nice(niceness)
        try:
            pickle.loads(call)()
        except Exception as error:  # nobody is there to read a traceback
            lock.with_suffix(".failed").write_text(in_brief(error), encoding="utf-8")
        else:
            lock.with_suffix(".failed").unlink(missing_ok=True)


if __name__ == "__main__":
    _compile(Path(sys.argv[1]), int(sys.argv[2]))
