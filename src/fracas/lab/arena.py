"""An encounter as the bots get it: in the open, before its first round, and with nobody to ask."""

from msgspec.structs import replace

from fracas.books.catalog import rule_set_of
from fracas.dice.keyed import GOLDEN, MASK, mix, seed_number
from fracas.initiative.catalog import find_system
from fracas.initiative.definition import resolve
from fracas.lab.routines import usable
from fracas.lab.waves import UNSEEN, as_bots_meet_them
from fracas.model import commands as do
from fracas.model.ability import LEGENDARY
from fracas.model.apply import apply
from fracas.model.combatant import PARTY, Combatant, Spent
from fracas.model.effect import Effect
from fracas.model.errors import Illegal, Malformed
from fracas.model.order import Memory
from fracas.model.state import State
from fracas.model.text import in_runs, listed
from fracas.rules.abilities.meanings import copies_of
from fracas.rules.actions.using import is_violent
from fracas.rules.play import Play
from fracas.rules.rounds.setup import OPTIONS

MOST_ROUNDS = 50
SPEND = "bots_spend"  # the option
AFRESH = "The order is settled afresh, and rounds are counted from here."


def fight_seed(seed: int, number: int) -> int:
    """Each fight has a seed of its own, so it goes the same whichever thread plays it, and again at the table."""
    return mix((seed_number(seed) + number * GOLDEN) & MASK) >> 11


def fighters(state: State) -> list[Combatant]:
    """A lair may strike, but it is no target and wins no fight."""
    return [who for who in state.combatants.values() if not who.scenery]


def heroes(state: State) -> list[Combatant]:
    party = [who for who in state.combatants.values() if who.side == PARTY and not who.scenery]
    return [who for who in party if "pc" in who.flags] or party


def arena_of(state: State, spend: str = "") -> tuple[State, list[str]]:
    """With a note of each thing that is not modelled. Raises Illegal if bots can't fight it."""
    _check(state)
    ways = OPTIONS[SPEND].values
    if spend and spend not in ways:
        raise Malformed(f"Bots spend {listed(ways, 'or')}, not '{spend}'.")
    past, stand_in = max(0, state.round - 1), rule_set_of(state).lab
    options = state.options | (stand_in.options if stand_in else {})
    if spend:
        options[SPEND] = spend
    arena = State(
        0,
        state.next_system or state.system,
        rules=stand_in.played_as if stand_in else state.rules,
        options=options,
        combatants={who.id: _in_the_open(who) for who in state.combatants.values()},
        labels=state.labels,
        numbered=state.numbered,
        entered=state.entered,
        stat_blocks=state.stat_blocks,
        waves=tuple(replace(wave, round=wave.round - past) for wave in state.waves),
        effects={key: _earlier(effect, past) for key, effect in state.effects.items()},
        abilities=state.abilities,
        meanings=state.meanings,
        began_in=state.began_in,
        morale=state.morale,
        zones={key: replace(zone, hidden=False) for key, zone in state.zones.items()},
        borders=state.borders,
        fixtures={key: replace(fixture, hidden=False) for key, fixture in state.fixtures.items()},
        links=state.links,
        memory=Memory(holders=state.memory.holders),
    )
    for who, status in state.falling.items():
        arena.combatants[who] = replace(arena.combatants[who], status=status)
    # Rules that stand in for others may give a label a meaning, and the books are slow to ask in every turn.
    fallen = [rule_set_of(arena).zero.label] if arena.abilities else []
    apply(arena, copies_of(arena, (*fallen, *(each.label for each in arena.effects.values()))))
    arena.waves = as_bots_meet_them(arena)
    return arena, _not_modelled(state)


def under(arena: State, wanted: str) -> State:
    """`wanted` is a system's id, and then any options, each after a colon: `side:ties=party:auto_hit=true`."""
    name, *settings = (part.strip().casefold() for part in wanted.split(":"))
    if not all("=" in each for each in settings):
        raise Malformed(f"Write options after the system as KEY=VALUE, as in side:reroll=never, not '{wanted}'.")
    play = Play(arena)
    if name != arena.system.id:  # its own may be a house system whose file is gone
        play.send([do.UseSystem(find_system(name).id)], "gm", "")
    if settings:
        options = dict(each.split("=", 1) for each in settings)
        play.send([do.SetOptions(options)], "gm", "")
    state = play.state
    state.combatants, state.system = arena.combatants.copy(), resolve(state.system.source, state.options)
    if not state.system.object or len(state.memory.holders) != state.system.object.bearers:
        state.memory = Memory()
    return state


def quicker(arena: State) -> State:
    """With +1 initiative for each of the party, which is +2 Dex where that is given."""
    state = arena.copy()
    party = [who for who in arena.combatants.values() if who.in_party]
    for who in party:
        raised = {name: who.stats[name] + more for name, more in (("init", 1), ("dex", 2)) if name in who.stats}
        state.combatants[who.id] = replace(who, stats=who.stats | (raised or {"init": 1.0}))
    return state


def derived_stats(played: State) -> list[tuple[str, str]]:
    """Each stat that a fight had to derive, with the kind that lacked it."""
    told = [each.rpartition(" ") for each in played.memory.told]
    lacking = [(stat, played.combatants[who].kind) for who, _, stat in told if who in played.combatants]
    return lacking + [("ac", who.kind) for who in fighters(played) if "ac" not in who.stats]


def _check(state: State) -> None:
    standing = [who for who in fighters(state) if who.standing and who.id not in state.falling]
    if not any(who.in_party for who in standing) or all(who.in_party for who in standing):
        raise Illegal("The lab needs a party and foes, with someone standing on each side. `add Ada pc` adds a PC.")
    if lacking := [who for who in standing if who.hp is None]:
        raise Illegal(f"The lab needs hit points for {_names(lacking)}. Give them with `hp=`.")
    for side, in_party in (("the party", True), ("the foes", False)):
        if not any(_can_fight(state, who) for who in standing if who.in_party == in_party):
            raise Illegal(f'Nobody of {side} has an attack for bots to make. Give one, as in attack="sword +5 1d8+3".')
    if state.zones and (lacking := [who for who in standing if not who.zone]):
        raise Illegal(f"The fight has a map, but no zone for {_names(lacking)}. Use `place`.")


def _can_fight(state: State, who: Combatant) -> bool:
    return bool(usable(state, who)) or any(is_violent(each) for each in state.abilities_of(who) if each.played)


def _in_the_open(who: Combatant) -> Combatant:
    flags = tuple(flag for flag in who.flags if flag not in UNSEEN)
    uses = {name: each.full() if each.spent_in else each for name, each in who.uses.items()}
    return replace(
        who, flags=flags, veiled=False, member=None, dice="", readied="", aiming=False, spent=Spent(), reacted=(0, 0),
        uses=uses, blows={}, charged=False,
    )  # fmt: skip


def _earlier(effect: Effect, rounds: int) -> Effect:
    until = effect.until
    if not until or not until.round:
        return effect
    return replace(effect, until=replace(until, round=max(1, until.round - rounds)))


def _not_modelled(state: State) -> list[str]:
    present = [who for who in state.combatants.values() if not who.gone]
    unarmed = [who for who in present if not _can_fight(state, who)]
    stand_in = rule_set_of(state).lab
    hit_dice = any(who.hp_dice for who in present)
    notes = {
        "Bots weigh one turn at a time, and cast with the lowest slot that will do.": state.abilities,
        AFRESH: state.round > 0,
        stand_in.note if stand_in else "": stand_in,
        f"With no attack that has damage, these do nothing: {_names(unarmed)}.": unarmed,
        "Those who are hidden fight in the open from the start.": any(who.hidden for who in present),
        "Hit dice are not rolled anew: a stored fight keeps its rolls, and an encounter gets typical ones.": hit_dice,
        "Counters that no ability spends are never spent.": any(who.counters.keys() - {LEGENDARY} for who in present),
        "Faces added to the round's die are left out.": state.memory.added_faces,
        "Bots take no cover, and leave no melee.": state.zones,
    }
    return [note for note, applies in notes.items() if applies]


def _names(people: list[Combatant]) -> str:
    return listed(in_runs(who.name for who in people))
