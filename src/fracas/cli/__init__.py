"""The `fracas` command. Input and output only: no rule of the game is here."""

import io
import sys

from fracas.cli.do import apply_commands
from fracas.cli.output import complain
from fracas.model.errors import Malformed, Refused


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # an old console can't show every name
    try:
        _dispatch(sys.argv[1:])
    except Refused as refusal:
        complain(str(refusal))
        sys.exit(2 if isinstance(refusal, Malformed) else 1)


def _dispatch(words: list[str]) -> None:
    # Scripts call `do` once for each command, and loading Typer would take as long as all the rest.
    if len(words) > 2 and words[0] == "do" and not any(word.startswith("--") for word in words):
        apply_commands(words[1], words[2:])
    else:
        from fracas.cli.commands import app

        app(words, prog_name="fracas")  # given the words, it expands no wildcards on Windows
