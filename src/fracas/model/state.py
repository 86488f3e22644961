"""Everything that is true of a fight at one moment."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, structs

from fracas.model.ability import Ability
from fracas.model.combatant import GM, Combatant, Status, seen_or_all
from fracas.model.commands import AnyJob, Wave
from fracas.model.creature import DEFAULT_RULES
from fracas.model.effect import Effect, effect_key
from fracas.model.meaning import Meaning
from fracas.model.order import Memory, Place, Step
from fracas.model.plan import Plan
from fracas.model.questions import Answer, Question
from fracas.model.system import Face, System
from fracas.model.zones import Border, Fixture, Link, Zone

Stage = Literal["ready", "declare", "die", "order", "turns", "over"]
FORMAT = 4  # of all that is stored
EDITIONS = ("2014", "2024")
FIRST_EDITION = EDITIONS[0]
DIE_SIZES = (4, 6, 8, 10, 12, 20)


class Task(Struct, frozen=True, omit_defaults=True):
    """Jobs to be done in order, of which the first waits for `asks`."""

    jobs: tuple[AnyJob, ...]
    by: str = GM
    answers: dict[str, Answer] = {}
    asks: tuple[Question, ...] = ()


class Line(Struct, frozen=True):
    """A line that waits behind an open question."""

    by: str
    text: str


class Declaration(Struct, frozen=True, omit_defaults=True):
    """What someone has declared for this round."""

    text: str
    commands: tuple[AnyJob, ...] = ()
    spell: Literal["declared", "lost", "cast", ""] = ""
    planned: bool = False  # declared for them, from a queued turn or a standing order


class Call(Struct, frozen=True, omit_defaults=True):
    """A reaction that was called out, and waits for its trigger while the step is played again."""

    who: str
    name: str
    level: int = 0
    other: str = ""  # whom it answers, if that was said
    regardless: bool = False  # even where it changes nothing


class Marker(Struct, frozen=True, omit_defaults=True):
    """The round and the turn as players last saw them."""

    round: int = 0
    up: tuple[str, ...] = ()


class Turns(Struct, frozen=True, omit_defaults=True):
    """Who is where in their turn."""

    up: tuple[str, ...] = ()
    acting: str = ""
    begun: tuple[str, ...] = ()  # started and not ended, which includes the delayed and the interrupted
    delayed: tuple[str, ...] = ()
    acted: tuple[str, ...] = ()  # those who have done something in a turn that has begun


class State(Struct, omit_defaults=True):
    """Only `apply` changes it. It changes in place only the dicts that `copy` copies, so a copy is cheap."""

    seed: int
    system: System
    next_system: System | None = None
    rules: str = DEFAULT_RULES
    options: dict[str, str] = {}
    dice: str = "auto"
    began_in: int = 1  # the stored format at its start
    rolls: dict[str, int] = {}  # how often each key of the dice has been used

    combatants: dict[str, Combatant] = {}
    labels: dict[str, str] = {}  # every label ever given, and whose it is
    numbered: dict[str, int] = {}  # how many of each kind players have been shown
    entered: int = 0
    stat_blocks: dict[str, str] = {}  # the text of each kind that came from the library, by its stock
    pictures: dict[str, str] = {}  # the key of each, by its bearer: see `model.pictures`
    waves: tuple[Wave, ...] = ()
    effects: dict[str, Effect] = {}
    abilities: dict[str, Ability] = {}  # the fight's own copy of each, which combatants refer to by key
    meanings: dict[str, Meaning] = {}  # by the plain label
    called: tuple[Call, ...] = ()
    falling: dict[str, Status] = {}  # those who drop when this simultaneous step ends
    morale: dict[str, int] = {}  # checks made by each side and passed by each kind
    amended: dict[int, int] = {}
    moved: dict[int, str] = {}  # whose each of those entries now is, if it was given to another

    zones: dict[str, Zone] = {}
    borders: dict[str, dict[str, Border]] = {}  # both ways round
    fixtures: dict[str, Fixture] = {}
    links: dict[str, dict[str, Link]] = {}  # from both ends

    stage: Stage = "ready"
    round: int = 0
    places: dict[str, tuple[Place, ...]] = {}
    order: tuple[Step, ...] = ()
    at: int = -1  # the latest step to have begun
    turns: Turns = Turns()
    marker: Marker = Marker()
    memory: Memory = Memory()
    declared: dict[str, Declaration] = {}
    locked: bool = False  # the foes' orders are final

    plans: dict[str, Plan] = {}
    deadline: int = 0  # seconds that a player may keep the fight waiting

    unwatched: bool = False  # a simulated fight, for which the busiest rules don't word what happens

    waiting: tuple[Task, ...] = ()
    held: tuple[Line, ...] = ()

    def copy(self) -> "State":
        return structs.replace(
            self,
            rolls=self.rolls.copy(),
            combatants=self.combatants.copy(),
            labels=self.labels.copy(),
            effects=self.effects.copy(),
            links=self.links.copy(),
            places=self.places.copy(),
            declared=self.declared.copy(),
        )

    @property
    def running(self) -> bool:
        return self.stage not in ("ready", "over")

    @property
    def labels_mean(self) -> bool:
        """Whether conditions are played. They were mere words in format 1, and a running game must not change."""
        return self.options.get("conditions", "labels" if self.began_in == 1 else "rules") == "rules"

    @property
    def edition(self) -> str:
        return self.options.get("edition", FIRST_EDITION)

    def abilities_of(self, who: Combatant) -> list[Ability]:
        return [self.abilities[key] for key in who.abilities if key in self.abilities]

    @property
    def step(self) -> Step | None:
        return self.order[self.at] if self.at >= 0 else None

    def those(self, ids: Iterable[str]) -> list[Combatant]:
        """Those of `ids` who are still on the roster."""
        return [self.combatants[who] for who in ids if who in self.combatants]

    def unseen(self, ids: tuple[str, ...]) -> bool:
        """Whether something that concerns only these is kept from players."""
        return bool(ids) and all(who.hidden for who in self.those(ids))

    def shows(self, question: Question) -> bool:
        return not question.secret and not self.unseen(question.members)

    def may_answer(self, sender: str, question: Question) -> bool:
        if sender == GM:
            return True
        return self.shows(question) and not question.for_gm and self.plays_any(sender, question.members)

    def plays_any(self, sender: str, ids: tuple[str, ...]) -> bool:
        return any(who.played_by(sender) for who in self.those(ids))

    def rolls_real_dice(self, who: Combatant) -> bool:
        mode = who.dice or self.dice
        return mode == "typed" or (mode == "players" and who.in_party)

    def plan(self, who: str) -> Plan:
        return self.plans.get(who, Plan())

    def has_effect(self, who: str, label: str) -> bool:
        return effect_key(who, label) in self.effects

    def has_turn(self, who: Combatant) -> bool:
        return who.takes_turns and not ("surprised" in who.flags and self.system.surprise == "skip")

    def with_turns(self, ids: Iterable[str]) -> tuple[str, ...]:
        found = []
        for each in ids:
            who = self.combatants.get(each)
            if not who or who.status == "dead":
                continue
            if (who.status == "up" and "surprised" not in who.flags) or self.has_turn(who):
                found.append(each)
        return tuple(found)

    @property
    def naming(self) -> bool:
        """Whether the fight waits for someone to name who goes next."""
        return any(question.kind == "name" for task in self.waiting for question in task.asks)

    @property
    def veils_foes(self) -> bool:
        return self.system.mechanism == "questions" and not self.memory.questions_over and self.stage != "over"

    def in_hidden_zone(self, who: Combatant) -> bool:
        return who.zone in self.zones and self.zones[who.zone].hidden

    def veils(self, who: Combatant) -> bool:
        return not who.in_party and (self.veils_foes or self.in_hidden_zone(who))

    @property
    def round_faces(self) -> list[Face]:
        """The round die as it now stands: its own faces, then the added ones, the last repeated to fill a real die."""
        faces = list(self.system.die.faces) if self.system.die else []
        added = [Face(each.text) for each in self.memory.added_faces if not each.of or self._in_sight(each.of)]
        if not faces or not added:
            return faces
        faces += added
        sides = next((sides for sides in DIE_SIZES if sides >= len(faces)), len(faces))
        return faces + faces[-1:] * (sides - len(faces))

    def _in_sight(self, who: str) -> bool:
        return any(each.standing and not each.hidden for each in self.those((who,)))

    @property
    def undeclared(self) -> list[Combatant]:
        if self.stage != "declare":
            return []
        able = (who for who in self.combatants.values() if who.standing and self.has_turn(who))
        return [who for who in able if who.id not in self.declared and not who.scenery]

    @property
    def simultaneous(self) -> bool:
        step = self.step
        if step is None or not step.together or not self.turns.up:
            return False
        members = seen_or_all([who for who in self.those(step.who) if self.has_turn(who)])
        return step.carries_on or len({who.side for who in members}) > 1
