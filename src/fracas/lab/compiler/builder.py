"""Turn an arena into the kernel's template. Every size is checked here, since the kernel checks none."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from fracas.books.catalog import has_death_saves
from fracas.dice.keyed import key_number
from fracas.dice.notation import reparse
from fracas.lab.arena import heroes
from fracas.lab.compiler.guard import check_covered
from fracas.lab.compiler.programs import Programs
from fracas.lab.compiler.survey import Survey
from fracas.lab.compiler.tables import TOO_MUCH, Tables, bits, fill
from fracas.lab.compiler.vocabulary import Vocabulary
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.fields import Array, Key, Mask, Program
from fracas.lab.kernel.template import Template
from fracas.lab.uncovered import Uncovered
from fracas.model.combatant import FOES, PARTY, Combatant
from fracas.model.state import State
from fracas.rules.turns.phases import MORALE

T = TypeVar("T")
TO = {"all": k.TO_ALL, "party": k.TO_PARTY, "foes": k.TO_FOES, "melee": k.TO_MELEE}
PAST_A_D20 = 21
FOES_ROLLER = f"side {FOES}"
NTH_BIT = [[bit for bit in range(8) if byte >> bit & 1] for byte in range(256)]


class Builder:
    """Fills in what every fight needs. `mechanisms` adds its order, and `short` or `full` its turns."""

    def __init__(self, arena: State, tactic: str) -> None:
        check_covered(arena)
        self.t, self.survey, self.system = Template(), Survey(arena), arena.system
        self.state, self.people = self.survey.state, self.survey.people
        self.sides = list(dict.fromkeys((PARTY, FOES, *(who.side for who in self.people))))
        self.tables, self.words = Tables(self.t, self.people), Vocabulary(self.survey)
        self.programs = Programs(self.t, self.survey, self.words)
        self.index, self.mask = self.programs.index, self.tables.mask
        self.keys: dict[str, Key] = {}
        for who in self.people:
            for purpose in ("target", "attack", "damage"):  # at the places where the short way looks for them
                self.key(who.id, purpose)
        self.t.focus, self.t.in_full = tactic == "focus", self.survey.needs_playing_in_full()
        for byte, members in enumerate(NTH_BIT):
            fill(self.t.nth_bit[byte], members)
        self._rules()
        self._roster()
        self._morale()
        self._round_die()
        self._object()

    def key(self, roller: str, purpose: str) -> Key:
        index = self.keys.setdefault(f"{roller}/{purpose}", len(self.keys))
        if index == k.KEYS:
            raise Uncovered(TOO_MUCH)
        self.t.key[index], self.t.keys = key_number(f"{roller}/{purpose}"), len(self.keys)
        return index

    def read_levels(self) -> None:
        """Before anything is worked out from them. One that was not given follows from the hit point maximum."""
        if self.survey.shifts_maximums and any("level" not in who.stats and who.max_hp for who in self.people):
            raise Uncovered("a change to the hit point maximum of one whose level follows from it")

    def masks(self, groups: Iterable[T], group_of: Callable[[Combatant], T]) -> list[Mask]:
        """Of the members of each group."""
        own = list(enumerate(map(group_of, self.people)))
        return [bits(index for index, each in own if each == group) for group in groups]

    def each(self, array: Array[T], value: Callable[[Combatant], T]) -> None:
        fill(array, [value(who) for who in self.people])

    def side(self, name: str) -> list[Combatant]:
        """An empty name is everyone outside the party."""
        return [who for who in self.people if (who.side == name if name else not who.in_party) and not who.scenery]

    def formulas(self, array: Array[Program], formula: str, *given: str) -> None:
        self.each(array, lambda who: self.programs.of(formula, who, self.side(who.side), *given))

    def rollers(self, purpose: str, *rows: list[str]) -> None:
        """Each row has every combatant's roller."""
        known = list(dict.fromkeys((FOES_ROLLER, *(name for row in rows for name in row))))
        self.t.foes_roller = known.index(FOES_ROLLER)
        for at, row in enumerate(rows):
            fill(self.t.roller[at], [known.index(name) for name in row])
            fill(self.t.score_key[at], [self.key(name, purpose) for name in row])

    def _rules(self) -> None:
        t, options, rules = self.t, self.state.options, self.survey.rules
        t.auto_hit, t.max_damage = options.get("auto_hit") == "true", options.get("max_damage") == "true"
        t.death_saves, t.least_damage = has_death_saves(self.state), rules.damage.least
        t.critical = 20 if rules.attacks.criticals and not t.auto_hit else PAST_A_D20
        t.joker_bonus = self.system.cards.joker_bonus if self.system.cards else 0
        t.aims = bool(self.system.declare and self.system.declare.carry_out)
        self.formulas(t.swings_program, self.system.swings)

    def _roster(self) -> None:
        t = self.t
        t.size, t.sides = len(self.people), len(self.sides)
        t.party, t.fighters = self.mask(lambda who: who.in_party), self.mask(lambda who: not who.scenery)
        t.heroes, t.apart = self.mask(heroes(self.survey.arena).__contains__), self.mask(lambda who: who.apart)
        t.pcs, t.surprised = self.mask(lambda who: "pc" in who.flags), self.mask(lambda who: "surprised" in who.flags)
        t.standing, t.down, t.stable, t.dead = self.masks(("up", "down", "stable", "dead"), lambda who: who.status)
        t.to_come = self.mask(lambda who: who.id in self.survey.arrivals)
        t.standing &= ~t.to_come
        t.party_hp, t.foes_hp = (sum(who.max_hp or 0 for who in self.side(name)) for name in (PARTY, ""))
        fill(t.side_members, self.masks(self.sides, lambda who: who.side))
        for index, who in enumerate(self.people):
            t.hp[index], t.max_hp[index], t.temp_hp[index] = who.hp or 0, who.max_hp or 0, who.temp_hp
            t.successes[index], t.failures[index] = who.successes, who.failures
            t.entry[index], t.side[index], t.is_foe[index] = who.entry, self.sides.index(who.side), not who.in_party
            if who.in_party and t.death_saves:
                t.death_key[index] = self.key(who.id, "death save")
        self.each(t.others, lambda who: self.mask(lambda other: other.side != who.side))
        self.each(t.enemies, lambda who: self.mask(lambda other: other.side != who.side and not other.scenery))
        self.each(t.kin, lambda who: self.mask(lambda other: other.kind_key == who.kind_key))

    def _morale(self) -> None:
        t, state, morale = self.t, self.state, self.survey.rules.morale
        t.has_morale = self.mask(lambda who: "morale" in who.stats and not who.in_party and morale.dice)
        if not t.has_morale:
            return
        t.morale_at_deaths = morale.at_losses and MORALE not in self.system.phases
        t.morale_in_phase = self.system.phases[:1] == (MORALE,)
        t.morale_dice = self.programs.add(reparse(morale.dice))
        kinds = list(dict.fromkeys(who.kind_key for who in self.people))
        self.each(t.kind, lambda who: kinds.index(who.kind_key))
        self.each(t.morale, lambda who: who.stats.get("morale", 0))
        self.each(t.morale_key, lambda who: self.key(who.kind_key, "morale"))
        fill(t.kind_passes, [state.morale.get(kind, 0) for kind in kinds])
        fill(t.side_checks, [state.morale.get(side, 0) for side in self.sides])

    def _round_die(self) -> None:
        t, faces = self.t, self.survey.faces
        if self.system.die is None:
            return
        if len(faces) > k.FACES:
            raise Uncovered(f"a die with more than {k.FACES} faces")
        t.faces, t.die_key = len(faces), self.key("round", "die")
        t.only_if = self.programs.of(self.system.die.only_if, None, self.side(""))
        for index, chain in enumerate(faces):
            t.face_first[index] = TO.get(last_of(part.first for part in chain), k.NONE)
            t.face_moves[index] = any(part.first or part.later_if for part in chain)

    def _object(self) -> None:
        t, thing, holders = self.t, self.system.object, self.state.memory.holders
        t.holder = self.index[holders[0]] if holders else k.NONE
        if thing:
            t.has_object, t.object_key, t.risk_at_most = True, self.key("bots", "object"), thing.risk_at_most
            t.risk = self.programs.add(reparse(thing.risk)) if thing.when_hurt else k.NONE
            self.each(t.grip_key, lambda who: self.key(who.id, "grip"))


def last_of(words: Iterable[str]) -> str:
    """Of those that are not empty."""
    given = [each for each in words if each]
    return given[-1] if given else ""
