"""The bodies that several routes take."""

from dataclasses import dataclass


@dataclass
class Named:
    name: str


@dataclass
class FromFight:
    name: str
    fight: str


@dataclass
class ToSave(FromFight):
    replace: bool = False
