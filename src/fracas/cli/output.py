"""Plain lines and JSON. Nothing that a user typed reaches the terminal as an escape."""

import re
import sys
from collections.abc import Iterable

import msgspec

from fracas.language.source import printable
from fracas.model.view import View


def say(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(line))
    sys.stdout.flush()


def complain(message: str) -> None:
    print(f"fracas: {printable(message)}", file=sys.stderr)


def say_json(value: object) -> None:
    say_ascii(msgspec.json.format(msgspec.json.encode(value)).decode())


def say_ascii(json_text: str) -> None:
    """With other letters as escapes, because Windows PowerShell garbles the UTF-8 that it redirects."""
    import json

    say_bytes(re.sub(r"[^\0-\x7f]+", lambda run: json.dumps(run[0])[1:-1], json_text).encode())


def say_bytes(data: bytes, end: bytes = b"\n") -> None:
    """Posts and CSV are UTF-8 whatever the console's encoding is."""
    sys.stdout.flush()
    sys.stdout.buffer.write(data + end)
    sys.stdout.flush()


def waiting_for(view: View) -> list[str]:
    """The open questions, with those that ask the same thing on one line."""
    alike: dict[str, list[str]] = {}
    for ask in view.asks:
        alike.setdefault(ask.text + (f" [{' | '.join(ask.options)}]" if ask.options else ""), []).append(ask.who)
    return [
        f"Waiting for {', '.join('the GM' if w == 'gm' else w for w in who)}: {text}" for text, who in alike.items()
    ]
