"""Run `fracas` as a program of its own, quickly: forked from a Python that has already imported it.

Imports would otherwise take a third of the suite's time. A test that changes the environment gets a Python that starts
from nothing, and so does every test where there is no fork.
"""

import io
import multiprocessing
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

OF_EACH_TEST = ("FRACAS_HOME", "PYTEST_CURRENT_TEST")
USUAL = dict(os.environ)  # conftest.py imports this once it has set the environment up
CAN_FORK = sys.platform == "linux"

if CAN_FORK:
    FORKS = multiprocessing.get_context("forkserver")
    FORKS.set_forkserver_preload(["fracas.cli.commands", "fracas.web.server", "programs"])


class Program:
    """Its standard input, output and errors are the files `0`, `1` and `2` of a folder."""

    def __init__(self, arguments, folder, env):
        self.folder, environment = folder, os.environ | env
        if CAN_FORK and _shared(environment) == _shared(USUAL):
            self._forked = FORKS.Process(target=_main, args=(arguments, folder, environment))
            self._forked.start()
            return
        with _streams(folder) as (stdin, stdout, stderr):
            self._forked, command = None, [sys.executable, "-m", "fracas", *arguments]
            environment = {"PYTHONIOENCODING": "utf-8"} | environment
            self._started = subprocess.Popen(command, stdin=stdin, stdout=stdout, stderr=stderr, env=environment)

    @property
    def status(self):
        """None while it runs."""
        return self._forked.exitcode if self._forked else self._started.poll()

    def wait(self):
        self._forked.join() if self._forked else self._started.wait()

    def kill(self):
        (self._forked or self._started).kill()
        self.wait()

    def read(self, stream):
        return (self.folder / str(stream)).read_bytes()


@contextmanager
def running(arguments, stdin=b"", env=None):
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "0").write_bytes(stdin)
        program = Program(list(map(str, arguments)), Path(folder), env or {})
        try:
            yield program
        finally:
            program.kill()


def _shared(environment):
    return {name: value for name, value in environment.items() if name not in OF_EACH_TEST}


@contextmanager
def _streams(folder):
    with (folder / "0").open("rb") as stdin, (folder / "1").open("wb") as stdout, (folder / "2").open("wb") as stderr:
        yield stdin, stdout, stderr


def _main(arguments, folder, environment):
    from fracas.cli import main

    os.environ.update(environment)
    with _streams(folder) as streams:
        for number, stream in enumerate(streams):
            os.dup2(stream.fileno(), number)
    sys.stdin = io.TextIOWrapper(os.fdopen(0, "rb", closefd=False), encoding="utf-8")
    sys.argv[1:] = arguments
    main()
