"""Tell an `amend` all that has been done to its combatant's hit points, so that the rules never read the log."""

from collections.abc import Sequence

from msgspec.structs import replace

from fracas.fight.history import History, played_again
from fracas.model import commands as do
from fracas.model import events as ev
from fracas.model.apply import apply
from fracas.model.combatant import Combatant
from fracas.model.errors import Illegal
from fracas.model.state import State
from fracas.rules.abilities.situation import Situation
from fracas.rules.combat.resistance import as_taken


def fill_in(history: History, state: State, job: do.Amend, so_far: Sequence[ev.AnyEvent]) -> do.Amend:
    """`so_far` is the step that is being made."""
    entry, event = history.last_harm() if job.entry is None else (job.entry, history.event_of(job.entry))
    if not isinstance(event, ev.Damaged | ev.Healed):
        raise Illegal(f"Entry {entry} is not damage or healing. `log` shows the entries with their numbers.")
    if isinstance(event, ev.Healed) and event.by_death_save:
        raise Illegal(f"Entry {entry} comes from a death save. Use `set` to change their hit points.")
    # From the first entry that was ever amended, since the log has the outcomes that were wrong after that.
    since, movable = min((entry, *state.amended)), {entry, *state.moved}
    job = replace(job, entry=entry, was=event.amount, healing=isinstance(event, ev.Healed))

    def for_one(who: str) -> do.Amend:
        wounds = _wounds_since(history, who, since, movable)
        for each in so_far:
            wounds.follow(each)
        return replace(job, who=who, footing=wounds.footing, before=wounds.before, deeds=tuple(wounds.deeds))

    return replace(for_one(state.moved.get(entry, event.who)), onto=for_one(job.to) if job.to else None)


def _wounds_since(history: History, who: str, entry: int, movable: set[int]) -> "Wounds":
    log = history.log
    first = log.step_of_entry(entry)
    wounds, told = Wounds(log.state_at(first - 1), who, movable), log.entry_count(first - 1, gm=True)
    replaced = played_again(log.steps(first, history.cursor), first)
    for at, step in enumerate(log.steps(first, history.cursor), first):
        numbers = {line.event: number for number, line in enumerate((e for e in step.entries if e.gm), told + 1)}
        told += len(numbers)
        if at not in replaced:
            for index, event in enumerate(step.events):
                wounds.follow(event, numbers.get(index, 0))
    return wounds


class Wounds:
    """Follows the events from a state on. Every `movable` entry is noted, in case it is or becomes theirs."""

    def __init__(self, state: State, who: str, movable: set[int]) -> None:
        self.state, self.who, self.movable = state.copy(), who, movable
        self.before: Combatant | None = None
        self.deeds: list[do.Deed] = []
        self.footing: do.Footing | None = None
        self._meant: do.Deed | None = None  # which the next change to the sheet only carries out

    def follow(self, event: ev.AnyEvent, entry: int = 0) -> None:
        state = self.state
        who = state.combatants.get(self.who)
        if who and entry in self.movable and isinstance(event, ev.Damaged | ev.Healed) and event.who != who.id:
            deeds = [self._as_if_theirs(event, who)]
        else:
            deeds = self._deeds_in(event, who) if who else []
        if deeds:
            self.before = self.before or who
            together = (state.round, state.at) if state.simultaneous else None
            self.deeds += [replace(deed, entry=entry, together=together) for deed in deeds]
        apply(state, event)

    def _as_if_theirs(self, event: ev.Damaged | ev.Healed, who: Combatant) -> do.Deed:
        if isinstance(event, ev.Healed):
            return do.Deed("heal", event.amount)
        shares = event.shares
        # The log does not say whether a blow was magical or silvered, but it shows how one just like them took it.
        if self._defences(who) != self._defences(self.state.combatants[event.who]):
            dealt = {each.damage_type: each.amount for each in shares} or {event.damage_type: event.amount}
            situation = Situation(frozenset(dealt), event.source, event.amount)
            shares = tuple(as_taken(self.state, who, dealt, situation)[0])
        return do.Deed("damage", event.amount, event.damage_type, event.critical, shares=shares)

    def _defences(self, who: Combatant) -> object:
        labels = {each.label for each in self.state.effects.values() if each.on == who.id}
        return [who.words.get(each) for each in ("resist", "immune", "vulnerable")], who.abilities, labels

    def _deeds_in(self, event: ev.AnyEvent, who: Combatant) -> list[do.Deed]:
        match event:
            case ev.Damaged() if event.who == who.id:
                if who.standing and who.hp and event.hp == 0:
                    self.footing = self._footing(who)
                return [
                    do.Deed(
                        "damage",
                        event.amount,
                        event.damage_type,
                        event.critical,
                        shares=event.shares,
                        floor=event.floor,
                    )
                ]
            case ev.Healed() if event.who == who.id and not event.by_death_save:
                return [do.Deed("heal", event.amount, forced=who.status == "dead")]
            case ev.Amended(hp=0) if event.who == who.id and who.standing and who.hp:
                self.footing = self._footing(who)
            case ev.StatusChanged(status="fled") if event.who == who.id:
                return [do.Deed("flee")]
            case ev.Meant() if event.who == who.id:
                return self._as_meant(event.deed, who)
            case ev.Changed() if event.who.id == who.id:
                return self._edits(who, event.who)
        return []

    def _as_meant(self, deed: do.Deed, who: Combatant) -> list[do.Deed]:
        if deed.what in ("hp", "maximum"):
            self._meant = deed  # it waits for the new maximum
            return []
        edits_hp = (deed.word == "up" and who.hp == 0) or (deed.word == "dead" and bool(who.hp))
        self._meant = deed if deed.what == "temp" or (deed.what == "status" and edits_hp) else None
        return [deed]

    def _edits(self, old: Combatant, new: Combatant) -> list[do.Deed]:
        meant, self._meant, deeds = self._meant, None, []
        if (old.max_hp, old.words, old.side) != (new.max_hp, new.words, new.side):
            deeds.append(do.Deed("sheet", sheet=new))
        if meant:
            return [*deeds, meant] if meant.what == "hp" else deeds
        if new.hp is not None and new.hp != old.hp:
            deeds.append(do.Deed("hp", new.hp))
        if new.temp_hp != old.temp_hp:
            deeds.append(do.Deed("temp", new.temp_hp))
        return deeds

    def _footing(self, who: Combatant) -> do.Footing:
        timed = tuple(each for each in self.state.effects.values() if each.until and each.until.who == who.id)
        return do.Footing(self.state.links.get(who.id, {}), who.reaction, timed)
