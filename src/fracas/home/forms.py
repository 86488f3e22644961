"""What the editors share: a refusal for each field at fault, and noticing that someone else has saved meanwhile."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from fracas.fight.remote import Stale
from fracas.model.errors import Malformed, Refused, StorageError


class Mistakes(Malformed):
    """`fields` has the cause for each field at fault, by the field's name."""

    def __init__(self, fields: dict[str, str]) -> None:
        super().__init__(" ".join(dict.fromkeys(fields.values())))
        self.fields = fields


class Form:
    """Gathers every mistake, so that they can be mended in one go.

    >>> form = Form()
    >>> with form.field("hp"):
    ...     raise Malformed("That is no number.")
    >>> form.mistakes
    {'hp': 'That is no number.'}
    """

    def __init__(self) -> None:
        self.mistakes: dict[str, str] = {}

    @contextmanager
    def field(self, name: str) -> Iterator[None]:
        try:
            yield
        except StorageError:
            raise
        except Refused as refusal:
            self.mistakes.setdefault(name, refusal.cause)

    def check(self) -> None:
        if self.mistakes:
            raise Mistakes(self.mistakes)


def version_of(stored: object) -> str:
    """An editor is given this with what it edits, and sends it back. What is not there has the empty version."""
    if stored is None:
        return ""
    return hashlib.sha256(msgspec.json.encode(stored, order="deterministic")).hexdigest()[:16]


def check_unchanged(stored: object, seen: str | None, name: str) -> None:
    """Raises Stale. Call it in the transaction that saves. With no version `seen`, the GM has said to overwrite."""
    check_version(version_of(stored), seen, name)


def check_version(now: str, seen: str | None, name: str) -> None:
    """The same, for one who has the version already."""
    if seen is not None and seen != now:
        raise Stale(f"{name} has been {'changed' if now else 'removed'} since you opened it.")
