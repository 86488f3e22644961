"""Reading the files that people bring."""

import sys
from pathlib import Path

from fracas.language.source import decode
from fracas.model.errors import Malformed, StorageError


def read_text(name: str, most: int) -> str:
    """A file, or standard input for `-`, in whichever encoding it was saved. `most` is in characters."""
    room = 4 * most + 4  # bytes, in the widest encoding
    try:
        if name == "-":
            data = sys.stdin.buffer.read(room + 1)
        else:
            with Path(name).open("rb") as file:
                data = file.read(room + 1)
    except OSError as error:
        raise StorageError(f"Can't read {name}: {error.strerror}.") from None
    if len(data) > room or len(text := decode(data)) > most:
        what = "Standard input" if name == "-" else name
        raise Malformed(f"{what} is too large: the limit is {most / 1_000_000:g} MB.")
    return text
