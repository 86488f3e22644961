"""The bot's token and how its connection stands. Both are files beside the database, and so in no backup or export."""

import importlib.util
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from fracas.home.house import write_whole
from fracas.model.errors import Illegal, Malformed
from fracas.model.folder import home
from fracas.store import locks
from fracas.store.database import FILE, reported

VARIABLE = "FRACAS_DISCORD_TOKEN"
TOKEN = re.compile(r"[\w-]{10,}\.[\w-]{4,}\.[\w-]{10,}", re.ASCII)
PERMISSIONS = 1 << 10 | 1 << 11 | 1 << 38  # View Channel, Send Messages, Send Messages in Threads
WRONG_TOKEN = (
    "Discord refuses the bot's token. On the portal's Bot page, press Reset Token, and give Fracas the new one."
)
NO_LIBRARY = (
    "The Discord bot needs the extra `discord`. In Fracas's folder, install it as you installed Fracas, with "
    '".[fast,discord]" in place of ".[fast]".'
)


class Connection(Struct, frozen=True, omit_defaults=True):
    state: Literal["off", "connecting", "connected", "refused"] = "off"
    trouble: str = ""
    name: str = ""  # the bot's own, in Discord
    application: str = ""
    synced: str = ""  # a digest of the slash commands that Discord has

    @property
    def invitation(self) -> str:
        query = f"client_id={self.application}&scope=bot+applications.commands&permissions={PERMISSIONS}"
        return f"https://discord.com/oauth2/authorize?{query}" if self.application else ""


def is_installed() -> bool:
    return importlib.util.find_spec("discord") is not None


def check_installed() -> None:
    if not is_installed():
        raise Illegal(NO_LIBRARY)


def token() -> str:
    """The environment's, or else the one that was given. Empty if there is none."""
    if given := os.environ.get(VARIABLE, "").strip():
        return given
    with suppress(FileNotFoundError):
        return _file("token").read_text(encoding="ascii", errors="replace").strip()
    return ""


def keep_token(typed: str) -> None:
    """No refusal repeats it."""
    if os.environ.get(VARIABLE):
        raise Illegal(f"The token comes from {VARIABLE}, so change it there.")
    if not TOKEN.fullmatch(typed := typed.strip().strip("\"'").removeprefix("Bot ")):
        raise Malformed(
            "That is not a bot's token, which has three parts with dots between them. It is on the portal's Bot page, "
            "and is not the Application ID, the Public Key or the Client Secret."
        )
    write_whole(_file("token"), typed.encode())
    _file("token").chmod(0o600)
    note(state="off", trouble="", name="", application="")


def forget_token() -> None:
    if os.environ.get(VARIABLE):
        raise Illegal(f"The token comes from {VARIABLE}, so remove it there.")
    _file("token").unlink(missing_ok=True)
    note(state="off", trouble="", name="", application="")


def connection() -> Connection:
    """As any program sees it. One that was killed could not say that it had stopped."""
    found = last_noted()
    if found.state in ("connecting", "connected"):
        with only_bot() as nobody_runs_it:
            return replace(found, state="off", trouble="") if nobody_runs_it else found
    return found


def last_noted() -> Connection:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(_file("connection.json").read_bytes(), type=Connection)
    return Connection()


def note(**changes: str) -> None:
    write_whole(_file("connection.json"), msgspec.json.encode(replace(last_noted(), **changes)))


@contextmanager
def only_bot(patience: float = 0) -> Iterator[bool]:
    """False if another program runs the bot. Two would each answer every press."""
    _file("token")  # which makes the folders
    with locks.if_free(home() / FILE, "discord", patience) as free:
        yield free


def _file(name: str) -> Path:
    with reported(folder := home() / "discord"):
        home().mkdir(parents=True, exist_ok=True, mode=0o700)
        folder.mkdir(exist_ok=True, mode=0o700)
    return folder / name
