"""A process of low priority that calls what it is sent.

`multiprocessing` would run the caller's script again on Windows and macOS, unless it guarded itself against that.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, TypeVar

from fracas.model.errors import Illegal, Refused

T = TypeVar("T")
LOW_PRIORITY: int = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)


class Worker:
    def __init__(self) -> None:
        # -P, so that a file in the current folder can't stand in for a module.
        command = [sys.executable, "-P", "-m", "fracas.lab.worker"]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, creationflags=LOW_PRIORITY
        )

    def call(self, function: Callable[..., T], *given: object, progress: Callable[..., None] | None = None) -> T:
        """With `progress`, the function gets one more argument, and each call of that is passed on here."""
        assert self.process.stdin and self.process.stdout
        try:
            _send(self.process.stdin, (function, given, bool(progress)))
            kind, reply = pickle.load(self.process.stdout)
            while progress and kind == "progress":
                progress(*reply)
                kind, reply = pickle.load(self.process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            raise Illegal("The run was stopped.") from None
        if isinstance(reply, Refused):
            raise reply
        result: T = reply
        return result

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        for pipe in filter(None, (self.process.stdin, self.process.stdout)):
            with suppress(OSError):
                pipe.close()


def _send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _serve() -> None:
    """Until whoever started it goes away."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    out = sys.stdout.buffer

    def progress(*news: Any) -> None:
        _send(out, ("progress", news))

    with suppress(EOFError, BrokenPipeError):
        while True:
            function, given, reports = pickle.load(sys.stdin.buffer)
            try:
                _send(out, ("result", function(*given, progress) if reports else function(*given)))
            except Refused as refusal:
                _send(out, ("result", refusal))
    os._exit(0)  # with nobody left to flush its output to


if __name__ == "__main__":
    _serve()
