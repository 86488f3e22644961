"""What one viewer may see of a fight. `docs/reference/python.md` describes each key."""

from typing import Any

import msgspec
from msgspec import Struct


class AttackView(Struct, frozen=True):
    name: str
    text: str


class AbilityView(Struct, frozen=True):
    name: str
    text: str
    left: int | None  # uses, or slots that would do
    ready: bool
    played: bool
    kind: str  # trait, or what it costs: action, bonus action, reaction, free, legendary or lair
    level: int | None  # of a spell
    preset: bool


class CombatantView(Struct, frozen=True, kw_only=True):
    """None stands for unknown or secret."""

    name: str
    side: str
    status: str
    health: str | None
    effects: list[str]
    effect_details: list[str]
    delaying: bool
    zone: str | None = None
    engaged: list[str] = []
    at_reach: list[str] = []
    beside: list[str] = []
    reaction: str | None = None
    defending: str | None = None
    actions_used: int | None = None
    declared: str | None = None
    holding: str | None = None
    queued: str | None = None
    standing_order: str | None = None
    away: bool = False
    hp: int | None = None
    max_hp: int | None = None
    temp_hp: int | None = None
    damage: int | None = None
    ac: int | None = None
    ac_text: str | None = None
    death_saves: list[int] | None = None
    flags: list[str] | None = None
    stats: dict[str, float | str] | None = None
    attacks: list[AttackView] | None = None
    counters: dict[str, list[int]] | None = None
    readied: str | None = None
    alias: str | None = None
    note: str | None = None
    stat_block: str | None = None
    effect_meanings: list[str] = []
    abilities: list[AbilityView] | None = None
    spell_slots: dict[str, list[int]] | None = None
    picture: str | None = None


class StepView(Struct, frozen=True):
    who: list[str]
    label: str
    mode: str  # one, any, pick or simultaneous
    when: str  # past, now or ahead


class ExitView(Struct, frozen=True):
    to: str
    move: str
    sight: str


class FixtureView(Struct, frozen=True):
    name: str
    cover: bool
    difficult: bool
    effect: str | None
    secret: bool | None
    who: list[str]


class ZoneView(Struct, frozen=True):
    name: str
    secret: bool | None
    exits: list[ExitView]
    fixtures: list[FixtureView]
    who: list[str]
    melees: list[list[str]]
    box: list[int] | None = None


class AskView(Struct, frozen=True):
    who: str
    text: str
    kind: str
    options: list[str]
    several: bool
    any_words: bool


class WaitView(Struct, frozen=True):
    """Times are in seconds since 1970."""

    who: str
    what: str
    since: int
    due: int | None


class Props(Struct, frozen=True, kw_only=True):
    """What the initiative system has on the table. Parts that it does not use are empty."""

    name: str
    mechanism: str
    bag: dict[str, int]
    faces: list[str]
    face: str | None
    questions: int | None
    object: str | None
    mishap: str | None
    phases: list[str]
    phase: str | None
    bearers: int = 0  # how many it takes to hold the object


class View(Struct, frozen=True, kw_only=True):
    system: str
    rules: str
    stage: str
    round: int
    up: list[str]
    acting: str | None
    order: list[list[str]]
    steps: list[StepView]
    drawn: bool
    props: Props
    dice: str
    deadline: int | None
    options: dict[str, str]
    notices: list[str]
    combatants: list[CombatantView]
    zones: list[ZoneView]
    asks: list[AskView]
    log: list[str] = []
    picture: str | None = None  # of the map

    def as_dict(self) -> dict[str, Any]:
        """The view as plain dicts and lists, ready for JSON."""
        plain: dict[str, Any] = msgspec.to_builtins(self)
        return plain
