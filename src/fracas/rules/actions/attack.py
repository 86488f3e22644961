"""Whether an attack may be made, what it costs, and the reactions around it."""

from msgspec.structs import replace

from fracas.model import commands as do
from fracas.model.combatant import UNARMED, Combatant, Spent, Weapon
from fracas.model.events import Changed, Noted
from fracas.model.links import melee_of, opponents
from fracas.model.marks import mention, private
from fracas.model.rule import Rule, ask, find, forbid, roll_of
from fracas.model.state import State
from fracas.rules.abilities.modifiers import typed
from fracas.rules.actions import costs, legendary
from fracas.rules.combat import reactions
from fracas.rules.combat.exchange import Swing
from fracas.rules.combat.reactions import Provoking, Struck, Swinging, Targeting
from fracas.rules.combat.strike import PLAINLY, Manner, strike, swing_of
from fracas.rules.engine.weapons import find_weapon
from fracas.rules.space.reach import into_melee, out_of_reach
from fracas.rules.turns import holding, phases, taking
from fracas.rules.turns.swings import all_parried, swings_with


def attack(state: State, job: do.Attack) -> Rule[object]:
    is_legendary = legendary.is_one(state, job)
    who = legendary.check(state, job) if is_legendary else taking.check_able(state, job)
    target = find(state, job.target)
    if target.status != "up" and target.gone:
        forbid(job, f"{target} {'is dead' if target.status == 'dead' else 'has fled'}.")
    if target.id == who.id:
        forbid(job, f"{who} is the one attacking. Name another target.")
    weapon = find_weapon(who, job.weapon) if job.weapon else _likeliest(state, who, target)
    if state.memory.mishap:
        holding.check_truce(state, job)
    if state.zones and (cause := out_of_reach(state, who, target, weapon)):
        forbid(job, cause)
    if job.free:
        return swing(state, who.id, target.id, weapon, manner_of(job))
    if is_legendary:
        return _legendary_swing(state, job, who, weapon)
    if all_parried(state, who):
        forbid(job, f"{who} has no attack left in this turn, having parried.")
    return _pay_and_swing(state, job, who, weapon)


def _legendary_swing(state: State, job: do.Attack, who: Combatant, weapon: Weapon) -> Rule[None]:
    yield from legendary.spend(state, who)
    yield from swing(state, who.id, job.target, weapon, manner_of(job))


def _pay_and_swing(state: State, job: do.Attack, who: Combatant, weapon: Weapon) -> Rule[None]:
    goes_on = who.spent.swung and _goes_on(state, who, weapon)
    phase = phases.MISSILES if weapon.range else phases.MELEE
    if not (yield from costs.take(state, job, who, "nothing" if goes_on else "standard", phase)):
        return
    if weapon.range and (yield from interrupted(state, who, "shoot")):
        who = state.combatants[who.id]  # the whole action fails, with any shots that were left in it
        yield Changed(replace(who, spent=replace(who.spent, swung=(), swings_allowed=0)))
        return
    before = state.combatants[job.target].status
    yield from swing(state, who.id, job.target, weapon, manner_of(job))
    if job.every_swing:
        who, target = state.combatants[who.id], state.combatants[job.target]
        if who.standing and target.status == before and _next_swing(state, who, target, job.weapon):
            yield replace(job, charging=False)


def _next_swing(state: State, who: Combatant, target: Combatant, named: str) -> Weapon | None:
    """With which the attack action that has begun goes on against that target."""
    if named and not any(named.casefold() in each.name.casefold() for each in who.weapons):
        return None  # it has shattered
    weapon = find_weapon(who, named) if named else _likeliest(state, who, target)
    return weapon if _goes_on(state, who, weapon) and not out_of_reach(state, who, target, weapon) else None


def routine(state: State, who: Combatant, target: Combatant) -> list[Weapon]:
    """The swings that `multiattack` would make now, if the target stood through them all."""
    swings = [_likeliest(state, who, target)]
    while True:
        who = replace(who, spent=_spent_after(state, who, swings[-1]))
        if not (weapon := _next_swing(state, who, target, "")):
            return swings
        swings.append(weapon)


def _likeliest(state: State, who: Combatant, target: Combatant) -> Weapon:
    weapons = who.weapons or (UNARMED,)
    reaching = [each for each in weapons if not out_of_reach(state, who, target, each)] or list(weapons)
    if opponents(state, who.id):
        reaching.sort(key=lambda each: bool(each.range))  # a shot would provoke
    return next((each for each in reaching if _goes_on(state, who, each)), reaching[0])


def manner_of(job: do.Attack) -> Manner:
    if job.edge or job.bonus or job.dice or job.flat or job.charging:
        return Manner(typed(job.edge, job.flat, job.bonus, job.dice), charging=job.charging)
    return PLAINLY


def preview(state: State, job: do.Attack) -> Swing:
    """The roll that it would be, but for any reaction."""
    who, target = find(state, job.actor), find(state, job.target)
    weapon = find_weapon(who, job.weapon) if job.weapon else _likeliest(state, who, target)
    return swing_of(state, who, target, weapon, _aimed(who, manner_of(job)))


def _aimed(who: Combatant, manner: Manner) -> Manner:
    return replace(manner, given=replace(manner.given, edges=(*manner.given.edges, 1))) if who.aiming else manner


def swing(state: State, actor: str, target: str, weapon: Weapon, manner: Manner) -> Rule[object]:
    who = state.combatants[actor]
    several = (
        who.spent.swung or state.system.swings or "multiattack" in who.stats or swings_with(state, who, weapon) > 1
    )
    if several or who.aiming or (weapon.range and state.links) or reactions.any_set(state):
        return _around_the_strike(state, who, target, weapon, _aimed(who, manner), counts=bool(several or who.aiming))
    return strike(state, who, state.combatants[target], weapon, manner)


def _around_the_strike(
    state: State, who: Combatant, target: str, weapon: Weapon, manner: Manner, counts: bool
) -> Rule[None]:
    """Count the swing, let a shot stray, and give reactions their moments."""
    actor = who.id
    if counts:
        manner = replace(manner, note=(yield from _count_swing(state, actor, weapon)))
    if weapon.range and state.links:
        target = yield from _strays(state, who, target, manner.reacting)
    if watched := reactions.any_set(state):
        target = (yield from reactions.fire(state, Targeting(actor, target))).target
        bonus = sum((yield from reactions.fire(state, Swinging(actor, target, not weapon.range))).bonuses.values())
        manner = replace(manner, given=replace(manner.given, bonus=manner.given.bonus + bonus))
    hit = yield from strike(state, state.combatants[actor], state.combatants[target], weapon, manner)
    if watched:
        yield from reactions.fire(state, Struck(actor, target, not weapon.range, hit))


def _strays(state: State, who: Combatant, target: str, reacting: bool) -> Rule[str]:
    """Under some rules a shot into a melee goes for anyone in it."""
    if into_melee(state) != "random":
        return target
    melee = [each for each in melee_of(state, target, with_hidden=False) if each != who.id]
    if len(melee) < 2:
        return target
    faces = ", ".join(f"{face} {mention(each)}" for face, each in enumerate(melee, 1))
    roll = yield from ask(roll_of(who, "stray", f"d{len(melee)}", f"whom the shot goes for ({faces})", True, reacting))
    found = melee[int(roll.total) - 1]
    yield Noted(f"{who} shoots into a melee, and it goes for {mention(found)}.", (who.id,))
    return found


def interrupted(state: State, who: Combatant, deed: str, only: str = "") -> Rule[bool]:
    """Give its enemies their chance. True if the action is lost."""
    spoiled = (yield from reactions.fire(state, Provoking(who.id, deed, only))).spoiled
    if spoiled and state.combatants[who.id].standing:
        yield Noted(f"{who} fails to {deed}.", (who.id,))
    return spoiled or who.standing != state.combatants[who.id].standing


def _goes_on(state: State, who: Combatant, weapon: Weapon) -> bool:
    """Whether this swing belongs to an attack action that has begun."""
    swung = who.spent.swung
    return 0 < len(swung) < who.spent.swings_allowed and swung.count(weapon.name) < swings_with(state, who, weapon)


def has_swing_left(state: State, who: Combatant, weapon: str = "") -> bool:
    weapons = [find_weapon(who, weapon)] if weapon else who.weapons or (UNARMED,)
    return any(_goes_on(state, who, each) for each in weapons)


def _spent_after(state: State, who: Combatant, weapon: Weapon) -> Spent:
    """Several swings are one action: the first weapon's, or `multiattack` in all."""
    spent, allowed = who.spent, swings_with(state, who, weapon)
    allowed = allowed if state.system.swings else max(allowed, int(who.stats.get("multiattack", 0)))
    allowed -= spent.parried
    if _goes_on(state, who, weapon):
        return replace(spent, swung=(*spent.swung, weapon.name))
    if who.id in state.turns.up and (allowed > 1 or spent.swung or spent.parried):
        return replace(spent, swung=(weapon.name,), swings_allowed=allowed)
    return spent


def _count_swing(state: State, actor: str, weapon: Weapon) -> Rule[str]:
    """Returns which of the action's swings this is."""
    who = state.combatants[actor]
    spent = _spent_after(state, who, weapon)
    if who.aiming or spent != who.spent:
        yield Changed(replace(who, spent=spent, aiming=False))
    return private(f" ({len(spent.swung)} of {spent.swings_allowed})", actor) if spent.swings_allowed > 1 else ""


def aim(state: State, job: do.Aim) -> Rule[None]:
    who = taking.check_able(state, job)
    if state.system.mechanism != "bag":
        forbid(job, f"There is no aiming under {state.system.id}. Use `attack NAME adv`.")
    if (yield from costs.take(state, job, who, "standard")):
        yield Changed(replace(state.combatants[who.id], aiming=True))
        yield Noted(f"{who} takes aim, and will roll the next attack twice.", (who.id,))
