"""A message in a chat, with its buttons and menus, as plain data that can wait in an outbox."""

from msgspec import Struct


class Button(Struct, frozen=True, omit_defaults=True):
    id: str
    label: str
    main: bool = False


class Option(Struct, frozen=True, omit_defaults=True):
    value: str
    label: str
    note: str = ""


class Menu(Struct, frozen=True, omit_defaults=True):
    id: str
    label: str
    options: tuple[Option, ...]
    several: bool = False


class Chat(Struct, frozen=True, omit_defaults=True):
    text: str  # marked up, with users' text made inert
    menus: tuple[Menu, ...] = ()
    buttons: tuple[Button, ...] = ()  # one row
    mentions: tuple[str, ...] = ()  # the only users whom it may ping
