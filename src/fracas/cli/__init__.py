"""The `fracas` command. Input and output only: no rule of the game is here."""

import io
import sys

from fracas.cli.commands import app
from fracas.cli.output import complain
from fracas.model.errors import Malformed, Refused


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # an old console can't show every name
    try:
        app(prog_name="fracas")
    except Refused as refusal:
        complain(str(refusal))
        sys.exit(2 if isinstance(refusal, Malformed) else 1)
