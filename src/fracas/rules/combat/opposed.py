"""An exchange in which both roll 2d6 and their skill, and the higher deals the damage."""

from typing import NamedTuple

from msgspec.structs import replace

from fracas.books.catalog import rule_set_of
from fracas.books.weapons import in_hand, listed_as
from fracas.dice.formula import signed_term
from fracas.model.ability import Act
from fracas.model.combatant import Combatant, Weapon
from fracas.model.events import Changed, Noted
from fracas.model.marks import private
from fracas.model.questions import Question
from fracas.model.rule import Rule, ask_all, roll_of
from fracas.model.state import State
from fracas.model.zones import COVER
from fracas.rules.abilities import triggers
from fracas.rules.abilities.figures import Figures
from fracas.rules.abilities.game_stats import figure
from fracas.rules.abilities.modifiers import Given, Modifiers, for_attack
from fracas.rules.abilities.natural import make_up, rolled_apart
from fracas.rules.abilities.situation import Situation, hindrance
from fracas.rules.combat import harm, proving
from fracas.rules.combat.exchange import Exchange, Hit, Swing, which_of_two

SKILL = "skill"
MIGHTY, FUMBLE = 12, 2  # a double 6 and a double 1
UNAWARE = 2  # added to the damage roll
BEAST_HURT = "d6"  # where a weapon would have shattered


class Side(NamedTuple):
    who: Combatant
    weapon: Weapon
    modifiers: Modifiers
    bonus: int  # all that is added to the 2d6, but for dice
    text: str


class Thrown(NamedTuple):
    natural: int
    total: int
    working: str

    @property
    def rank(self) -> tuple[int, int]:
        """A double 6 wins and a double 1 loses, whatever the totals."""
        return {MIGHTY: (1, 0), FUMBLE: (-1, 0)}.get(self.natural, (0, self.total))


def exchange(state: State, swing: Swing) -> Rule[Exchange]:
    mine, theirs = sides(state, swing)
    if theirs is None:
        return (yield from _unawares(state, swing, mine))
    attack, defence = yield from _throw((mine, theirs), swing.reacting)
    if swing.modifiers.spare and attack.rank[0] == defence.rank[0] == 0:
        more = yield from make_up(state, swing.who, swing.modifiers, defence.total - attack.total + 1)
        attack = Thrown(attack.natural, attack.total + more, attack.working + (f" and {more} more" if more else ""))
    shown = private(attack.working) if swing.who.hidden else attack.working
    against = private(f" against {defence.working}") if swing.target.hidden else f" against {defence.working}"
    return replace((yield from _settle(state, swing, theirs.weapon, attack, defence)), working=f"{shown}{against}, ")


def sides(state: State, swing: Swing) -> tuple[Side, Side | None]:
    """The second is None if the target gets no roll."""
    who, target, modifiers = swing.who, swing.target, swing.modifiers
    modifiers = replace(modifiers, edge=swing.edge)
    bonus = figure(state, who, SKILL) + (swing.weapon.bonus or 0) + swing.bonus
    mine = Side(who, swing.weapon, modifiers, bonus, f"attack on {target}{modifiers.why}")
    unready = not target.standing or "surprised" in target.flags or target.id == who.id
    if unready or hindrance(state, target, "no reactions", "no actions"):
        return mine, None
    weapon = in_hand(target.weapons, rule_set_of(state))
    own = for_attack(state, target, who, frozenset(("melee", "weapon")), Given())
    bonus = (
        figure(state, target, SKILL)
        + (weapon.bonus or 0)
        + own.bonus
        + modifiers.armour
        + (COVER if swing.cover else 0)
    )
    return mine, Side(target, weapon, own, bonus, f"defence against {who}{own.why}")


def _throw(both: tuple[Side, ...], reacting: bool) -> Rule[list[Thrown]]:
    """With advantage, as from aiming, the dice are thrown twice."""

    def asked(side: Side) -> list[Question]:
        dice = f"2d6{signed_term(side.bonus)}"
        return [roll_of(side.who, "attack", dice, side.text, True, reacting)] * (2 if side.modifiers.edge else 1)

    results = iter((yield from ask_all([each for side in both for each in asked(side)])))
    thrown = []
    for side in both:
        tries = sorted((next(results) for _ in asked(side)), key=lambda each: each.total)
        kept = tries[0 if side.modifiers.edge < 0 else -1]
        working = kept.working + which_of_two(side.modifiers.edge)
        added = 0
        if dice := side.modifiers.dice:
            added, more = yield from rolled_apart(side.who, dice)
            working += f" and {more} more"
        thrown.append(Thrown(int(kept.total) - side.bonus, int(kept.total) + added, working))
    return thrown


def _settle(state: State, swing: Swing, defending: Weapon, attack: Thrown, defence: Thrown) -> Rule[Exchange]:
    blow = Hit(swing.who, swing.target, swing.weapon, attack.natural == MIGHTY, int(defence.natural == FUMBLE))
    answer = Hit(swing.target, swing.who, defending, defence.natural == MIGHTY, int(attack.natural == FUMBLE))
    possible = (blow,) if swing.weapon.range else (blow, answer)
    if attack.natural == defence.natural == MIGHTY and not swing.weapon.range:
        return Exchange((), outcome="two mighty blows", broken=possible)
    if attack.natural == defence.natural == FUMBLE:
        return Exchange(possible, outcome="two fumbles")
    if attack.rank == defence.rank:
        if attack.rank[0] == 0:
            for hit in possible:
                if (yield from _tipped(state, hit)) is not None:
                    return Exchange((hit,), outcome=f"a tie, which {hit.who} wins")
        return Exchange((), outcome="a tie")
    won = blow if attack.rank > defence.rank else answer
    if won not in possible:
        return Exchange(())
    won = replace(won, added=won.added + ((yield from _tipped(state, won)) or 0))
    how = ("a mighty blow" if won.critical else "a hit") + ("" if won.who.id == swing.who.id else f" by {won.who}")
    return Exchange((won,), outcome=f"a fumble, and {how}" if FUMBLE in (attack.natural, defence.natural) else how)


def _unawares(state: State, swing: Swing, mine: Side) -> Rule[Exchange]:
    skill = mine.bonus - swing.modifiers.armour - (COVER if swing.cover else 0)
    text = mine.text + private(f", at or under {skill}", swing.who.id)
    [roll] = yield from _throw((mine._replace(bonus=0, text=text),), swing.reacting)
    working = f"{roll.working}{private(f', needing {skill} or less', swing.who.id)}, "
    working = private(working) if swing.who.hidden else working
    if not catches_unaware(roll, skill):
        return Exchange((), working)
    hit = Hit(swing.who, swing.target, swing.weapon)
    added = UNAWARE + ((yield from _tipped(state, hit)) or 0)
    return Exchange((replace(hit, added=added),), working, outcome="a hit on the unaware")


def catches_unaware(roll: Thrown, skill: int) -> bool:
    return roll.natural != MIGHTY and 2 * roll.natural - roll.total <= skill  # added dice raise the skill


def _tipped(state: State, hit: Hit) -> Rule[int | None]:
    """What luck or the like adds to the damage roll, if its owner tries it and it holds."""
    for found in triggers.due(state, hit.who.id, "in an exchange", Situation(other=hit.target.id)):
        yield from triggers.fire(state, found)
        if (yield from proving.passes(state, found.ability, found.doing)):
            tips = (each for each in found.ability.steps if isinstance(each, Act))
            return sum(Figures(hit.who, found.doing).number(each.amount) for each in tips)
    return None


def shatter(state: State, blow: Hit, reacting: bool) -> Rule[None]:
    """What is part of its owner can't shatter, and hurts them instead."""
    who, rules = state.combatants[blow.who.id], rule_set_of(state)
    entry = listed_as(blow.weapon, rules)
    if blow.weapon in who.weapons and not (entry and rules.weapons and entry.name in rules.weapons.natural):
        yield Changed(replace(who, weapons=tuple(each for each in who.weapons if each != blow.weapon)))
        yield Noted(f"{who}'s {blow.weapon.name} shatters.", (who.id,))
        return
    amount = yield from harm.roll_damage(
        state, roll_of(who, "damage", BEAST_HURT, "harm from the clash", False, reacting)
    )
    yield from harm.take(state, who, harm.Blow(amount, amount, cause="the clash"))
