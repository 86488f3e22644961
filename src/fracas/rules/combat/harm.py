"""Damage, healing and death saves."""

import math
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from fracas.books.catalog import rule_set_of
from fracas.dice.rolling import fixed, maximum
from fracas.model import commands as do
from fracas.model import limits
from fracas.model.combatant import Combatant
from fracas.model.effect import Save
from fracas.model.errors import Illegal
from fracas.model.events import Changed, Damaged, EffectEnded, Healed, Meant, Noted
from fracas.model.questions import Question
from fracas.model.rule import Rule, find_all, forbid, roll_of
from fracas.model.state import State
from fracas.model.text import listed
from fracas.model.wound import Share
from fracas.rules.abilities import triggers
from fracas.rules.abilities.situation import Situation, hindrance, in_force
from fracas.rules.combat import defences, dying, saves, status, upper_hand
from fracas.rules.combat.resistance import after_resistance, as_taken, resistance
from fracas.rules.engine.gm_dice import gm_roll
from fracas.rules.turns import declarations, effects, holding

ON_THE = "on the "  # with a place on the body, a fact of a hit


def damage(state: State, job: do.Damage) -> Rule[None]:
    targets = find_all(state, job.who)
    question = amount_question(state, targets, "damage", job.amount, job.source)
    if job.cause and len(targets) == 1:
        question = roll_of(targets[0], "ongoing damage", job.amount, f"damage from {job.cause}")
    amount = yield from roll_damage(state, question)
    living = [who for who in targets if not who.gone]
    facts = frozenset((*job.qualities, *(["magic"] if "magical" in job.qualities else [])))
    situation = Situation(facts | {f"against {job.damage_type}"}, job.source)
    passed = (yield from saves.saving_throws(state, living, job.save, situation)) if job.save else {}
    shaken: dict[str, int] = {}
    for who in targets:
        dealt = amount
        if job.save and who.id in passed:
            dealt = after_save(state, who, amount, passed[who.id], job.save, situation)
        if who.gone:
            yield Noted(f"{who} is already {'dead' if who.status == 'dead' else 'gone'}.", (who.id,))
            if not job.save:
                yield Meant(who.id, do.Deed("damage", dealt, job.damage_type))
        elif dealt or not passed.get(who.id):
            shaken |= yield from hurt(state, who.id, dealt, job.damage_type, job.source, job.cause, facts=facts)
        elif job.save and job.save.half and amount // 2:
            yield Noted(f"{who} evades it, and takes no damage.", (who.id,))
    if shaken:
        yield do.KeepConcentration(shaken)
    if job.source in state.memory.holders and job.source not in job.who:
        yield from holding.when_violent(state, job.source)


def roll_damage(state: State, question: Question) -> Rule[int]:
    if state.options.get("max_damage") == "true":
        question = replace(question, dice=str(_whole(float(maximum(question.dice)))))
    return rolled_amount(question)


def rolled_amount(question: Question) -> Rule[int]:
    known = fixed(question.dice)
    return _whole(float(known) if known is not None else (yield [question])[0].total)


def _whole(amount: float) -> int:
    return int(amount if 0 <= amount <= limits.NUMBER else max(0, min(amount, limits.NUMBER)))


def amount_question(state: State, targets: list[Combatant], purpose: str, dice: str, source: str) -> Question:
    seen = [who for who in targets if not who.hidden]
    text = f"{purpose} for {listed(map(str, seen or targets), most=4)}"
    if source in state.combatants:
        return roll_of(state.combatants[source], purpose, dice, text if seen else purpose)
    return gm_roll(targets, purpose, dice, text)


def hurt(
    state: State,
    who_id: str,
    amount: int,
    damage_type: str = "",
    source: str = "",
    cause: str = "",
    critical: bool = False,
    facts: frozenset[str] = frozenset(),
) -> Rule[dict[str, int]]:
    """Deal damage of one type. Returns the damage by id if it calls for a concentration save."""
    who = state.combatants[who_id]
    if state.abilities or state.meanings or who.id in state.links or (facts and who.words):
        return _shaken_by(hurt_by(state, who_id, {damage_type: amount}, source, cause, critical, facts))
    suffered = after_resistance(who, amount, damage_type)
    return take(state, who, Blow(amount, suffered, damage_type, source, cause, critical))


def _shaken_by(hurting: "Rule[Hurt]") -> Rule[dict[str, int]]:
    return (yield from hurting).shaken


class Blow(Struct, frozen=True):
    """Damage that has met resistance."""

    amount: int
    suffered: int
    damage_type: str = ""
    source: str = ""
    cause: str = ""
    critical: bool = False
    shares: tuple[Share, ...] = ()
    floor: int = 0
    place: str = ""  # on the body


class Hurt(NamedTuple):
    taken: dict[str, int]  # of each type
    shaken: dict[str, int]


def hurt_by(
    state: State, who_id: str, dealt: dict[str, int], source: str, cause: str, critical: bool, facts: frozenset[str]
) -> Rule[Hurt]:
    """One hit of any number of types, which counts once for concentration and for death saves."""
    facts = facts | {each for each, amount in dealt.items() if amount} | ({"critical"} if critical else set())
    situation = Situation(facts, source, sum(dealt.values()))
    if situation.damage:
        dealt = yield from defences.as_damaged(state, who_id, dealt, situation)
    who = state.combatants[who_id]
    shares, absorbed = as_taken(state, who, dealt, situation)
    taken = {each.damage_type: each.suffered for each in shares if each.suffered}
    amount, suffered, types = sum(dealt.values()), sum(taken.values()), listed(filter(None, dealt))
    situation = Situation(facts - (dealt.keys() - taken.keys()), source, suffered)
    beyond = suffered - who.temp_hp - (who.hp or 0)
    drops = who.standing and bool(who.hp) and beyond >= 0 and not rule_set_of(state).zero.fights_on
    floor = (yield from defences.as_dropping(state, who, situation)) if drops and beyond < _outright(who) else 0
    plain = len(shares) == 1 and all(each == _by_the_sheet(who, each) for each in shares)
    place = next((each.removeprefix(ON_THE) for each in facts if each.startswith(ON_THE)), "")
    blow = Blow(amount, suffered, types, source, cause, critical, () if plain else tuple(shares), floor, place)
    if "melee" in facts:
        yield from upper_hand.note_blow(state, source, who_id, suffered)
    shaken = yield from take(state, state.combatants[who_id], blow)
    if absorbed and not state.combatants[who_id].gone:
        yield from mend(state, state.combatants[who_id], absorbed)
    if suffered:
        yield from _after_damage(state, who_id, taken, situation)
    if drops and not floor and source in state.combatants and source != who_id:
        yield from triggers.set_off(state, source, "when I kill", situation.towards(who_id))
    return Hurt(taken, shaken)


def _outright(who: Combatant) -> float:
    """The damage past 0 that no trait survives. A foe dies at 0 anyway, so its traits are written to allow for any."""
    return (who.max_hp or 0) if who.in_party else math.inf


def _by_the_sheet(who: Combatant, share: Share) -> Share:
    takes = resistance(who, share.damage_type)
    return Share(share.amount, share.damage_type, takes.immune, takes.resists, takes.vulnerable)


def _after_damage(state: State, who_id: str, taken: dict[str, int], situation: Situation) -> Rule[None]:
    who = state.combatants[who_id]
    minded = any(each.when and each.trigger.startswith("at turn") for each in state.abilities_of(who))
    if minded and (new := [each for each in taken if each and each not in who.harmed_by]):
        yield Changed(replace(who, harmed_by=(*who.harmed_by, *new)))
    yield from effects.end_those(state, who, "ends on damage", "damage ends it")
    borne = [effect for effect in state.effects.values() if effect.on == who_id]
    yield from (EffectEnded(effect.key, "damage ends it") for effect in borne if effect.ends_on_damage)
    if keys := tuple(effect.key for effect in borne if effect.save_on_damage):
        yield do.EffectSaves(keys, hurt=True)
    for found in triggers.due(state, who_id, "when damaged", situation):
        if not defences.comes_first(found):
            yield from triggers.fire(state, found)
            yield from triggers.rest_of(found)


def take(state: State, who: Combatant, blow: Blow) -> Rule[dict[str, int]]:
    who_id, suffered = who.id, blow.suffered
    through = suffered - who.temp_hp if suffered > who.temp_hp else 0
    if who.hp is None:
        hp = None
    elif who.hp > through:
        hp = who.hp - through
    else:
        hp = max(blow.floor, who.hp - through)
    temp_hp, taken = who.temp_hp - (suffered - through), who.taken + through if hp is None else 0
    yield Damaged(
        who_id, blow.amount, suffered, hp, temp_hp, taken, who.hp, who.temp_hp, blow.damage_type, blow.source,
        blow.cause, blow.critical, blow.shares, blow.floor,
    )  # fmt: skip
    if not suffered:
        return {}
    if state.declared:
        yield from declarations.spoil_spell(state, who_id)
    if state.memory.holders:
        yield from holding.when_hurt(state, who_id)
    beyond = max(0, through - (who.hp or 0)) if hp == 0 else 0
    who = state.combatants[who_id]
    if (hp == 0 and who.status == "up") or who.status in ("down", "stable"):
        yield from dying.at_zero(state, who, dying.Past(beyond, blow.critical, blow.place))
    return {who_id: suffered} if state.effects and _still_concentrates(state, who_id) else {}


def _still_concentrates(state: State, who: str) -> bool:
    concentrating = any(effect.concentration == who for effect in state.effects.values())
    return concentrating and state.combatants[who].standing and who not in state.falling


def after_save(state: State, who: Combatant, amount: int, passed: bool, save: Save, situation: Situation) -> int:
    """One who evades takes none where others take half, and half where they take all."""
    if not save.half:
        return 0 if passed else amount
    evades = any(each.modifier.word in ("", save.stat) for each in in_force(state, who, situation, "evades"))
    if passed:
        return 0 if evades else amount // 2
    return amount // 2 if evades else amount


def heal(state: State, job: do.Heal) -> Rule[None]:
    targets = find_all(state, job.who)
    for who in targets:
        if who.status == "dead":
            forbid(job, f"{who} is dead.")
    amount = yield from rolled_amount(amount_question(state, targets, "healing", job.amount, job.source))
    for who in targets:
        if why := hindrance(state, who, "no healing"):
            yield Noted(f"{who} can't regain hit points ({why}), but does so by hand.", (who.id,))
        yield from mend(state, who, amount)


def mend(state: State, who: Combatant, amount: int) -> Rule[None]:
    hp = None if who.hp is None else min(who.max_hp or 0, who.hp + amount)
    yield Healed(who.id, amount, hp, max(0, who.taken - amount), who.hp)
    if amount:
        yield from dying.follow_hit_points(state, who.id)


def temp(state: State, job: do.Temp) -> Rule[None]:
    targets = find_all(state, job.who)
    amount = yield from rolled_amount(amount_question(state, targets, "temporary hit points", job.amount, ""))
    for who in targets:
        yield from give_temp(who, amount)


def give_temp(who: Combatant, amount: int) -> Rule[None]:
    kept = max(who.temp_hp, amount) if amount else 0
    yield Meant(who.id, do.Deed("temp", amount))
    yield Changed(replace(who, temp_hp=kept))
    higher = ", the higher" if kept > amount else ""
    yield Noted(f"{who} has {kept} temporary hit points{higher}.", (who.id,), secret=not who.in_party)


def stabilise(state: State, job: do.Stabilise) -> Rule[None]:
    targets = find_all(state, job.who)
    for who in targets:
        if who.status != "down":
            raise Illegal(f"{who} is {who.status}. Only someone who is down can be stabilised.")
    for who in targets:
        yield Meant(who.id, do.Deed("death save", word="stable"))
        yield from status.change(state, who, "stable")
