"""One swing or shot, from the roll to the damage."""

from msgspec.structs import replace

from fracas.dice.formula import doubled, plus
from fracas.dice.notation import Dice, reparse, write
from fracas.initiative.cards import joker_bonus
from fracas.initiative.scope import Reader
from fracas.model import commands as do
from fracas.model.combatant import Combatant, Weapon
from fracas.model.errors import Ambiguous, Illegal, suggest
from fracas.model.events import Changed, Noted
from fracas.model.questions import Question
from fracas.model.rule import Rule, ask, find, forbid, roll_of, ruling
from fracas.model.state import State
from fracas.model.stats import stat
from fracas.model.text import listed, private
from fracas.rules import harm, holding, phases, round_die, turns

UNARMED = Weapon("")  # with no attack on the sheet, the GM is asked


def attack(state: State, job: do.Attack) -> Rule[None]:
    who, target = turns.check_able(state, job), find(state, job.target)
    if target.gone:
        forbid(job, f"{target} {'is dead' if target.status == 'dead' else 'has fled'}.")
    if target.id == who.id:
        forbid(job, f"{who} is the one attacking. Name another target.")
    weapon = find_weapon(who, job.weapon)
    phase = phases.MISSILES if weapon.range else phases.MELEE
    holding.check_truce(state, job)
    phases.check(state, job, phase)
    if (yield from turns.step_in(state, who)):
        yield job
        return
    yield from phases.enter(state, who.id, phase)
    edge = max(-1, min(1, job.edge + who.aiming))
    if who.aiming or weapon.swings > 1:
        yield Changed(replace(who, aiming=False, swung=who.swung + (weapon.swings > 1)))
    count = private(f" ({who.swung + 1} of {weapon.swings})", who.id) if who.swung < weapon.swings > 1 else ""
    yield from strike(state, who, target, weapon, edge, job.bonus, count)


def aim(state: State, job: do.Aim) -> Rule[None]:
    who = turns.check_able(state, job)
    if state.system.mechanism != "bag":
        forbid(job, f"There is no aiming under {state.system.id}. Use `attack NAME adv`.")
    if (yield from turns.step_in(state, who)):
        yield job
        return
    yield Changed(replace(who, aiming=True))
    yield Noted(f"{who} takes aim, and will roll the next attack twice.", (who.id,))


def find_weapon(who: Combatant, name: str) -> Weapon:
    if not name:
        return who.weapons[0] if who.weapons else UNARMED
    wanted = name.casefold()
    fitting = [weapon for weapon in who.weapons if weapon.name.casefold() == wanted]
    fitting = fitting or [weapon for weapon in who.weapons if weapon.name.casefold().startswith(wanted)]
    if len(fitting) > 1:
        raise Ambiguous(f"'{name}' could be {listed((weapon.name for weapon in fitting), 'or')}.")
    if not fitting:
        hint = suggest(name, [weapon.name for weapon in who.weapons]) or "Leave out `with`, and the GM is asked."
        raise Illegal(f"{who} has no attack called '{name}'. {hint}")
    return fitting[0]


def strike(
    state: State, who: Combatant, target: Combatant, weapon: Weapon, edge: int = 0, bonus: int = 0, note: str = ""
) -> Rule[bool]:
    """Roll to hit, and on a hit for damage. Returns whether it hit."""
    both = (who.id, target.id)
    if not weapon.range:
        yield from round_die.note_swing(state, *both)
    using = f" with {weapon.name}" if weapon.name else ""
    deed = f"{who} attacks {target}{private(using) if who.hidden else using}{note}"
    by_ruling = state.rules == "freeform" or weapon is UNARMED
    critical, working = False, ""
    if state.options.get("auto_hit") == "true":
        hit = True
    elif by_ruling:
        how = {1: ", keeping the better of two rolls", 0: "", -1: ", keeping the worse of two rolls"}[edge]
        hit = (yield from ask(ruling(f"{deed}{how}: hit or miss?", ("hit", "miss"), both))).option == "hit"
    else:
        bonus += int(19 - who.stats.get("thac0", 19)) if weapon.bonus is None else weapon.bonus
        bonus += joker_bonus(state, who)
        dice = write(plus(Dice(2 if edge else 1, 20, edge), bonus))
        roll = yield from ask(roll_of(who, "attack", dice, f"attack on {target}", retold=True))
        natural, armour = roll.total - bonus, int(stat(target, "ac"))
        hit = natural == 20 or (natural != 1 and roll.total >= armour)
        critical = natural == 20 and state.rules == "5e"
        against = private(f" against AC {armour}{'' if 'ac' in target.stats else ' (none was given)'}", target.id)
        working = private(f"{roll.working}{against}, ") if who.hidden else f"{roll.working}{against}, "
    yield Noted(f"{deed}: {working}{'a critical hit' if critical else 'a hit' if hit else 'a miss'}.", both)
    if not hit:
        return False

    dice = write(Reader(state).bound(state.system.weapon_damage, who)) if state.system.weapon_damage else weapon.damage
    dice = write(doubled(reparse(dice))) if critical and dice else dice
    text = f"{'critical ' if critical else ''}damage to {target}"
    if dice and (not by_ruling or state.options.get("max_damage") == "true"):
        amount = yield from harm.roll_damage(state, roll_of(who, "damage", dice, text))
    else:
        question = Question("amount", who.id, "damage", "gm", f"how much {text}?", both, dice, for_gm=True)
        amount = max(0, int((yield from ask(question)).total))
    if shaken := (yield from harm.hurt(state, target.id, amount, weapon.damage_type, who.id, critical=critical)):
        yield do.KeepConcentration(shaken)
    return True
