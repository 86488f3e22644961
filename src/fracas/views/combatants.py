"""Each combatant, as one audience sees it."""

from functools import lru_cache

from msgspec.structs import replace

from fracas.books.armour import armour_text
from fracas.books.catalog import has_death_saves, rule_set_of
from fracas.model.combatant import Combatant, Weapon
from fracas.model.effect import Effect
from fracas.model.links import borrowed_effects, linked
from fracas.model.marks import mention, private
from fracas.model.notation import weapon_text
from fracas.model.plan import Orders, written
from fracas.model.text import counted, number
from fracas.model.uses import left_in, name_in
from fracas.model.view import AttackView, CombatantView
from fracas.model.zones import ENGAGED, Link
from fracas.views.abilities import ability_views, describe_abilities, meaning_view, sees_abilities, slot_view
from fracas.views.pictures import of_combatants
from fracas.views.wording import Eyes, health

OPEN_WORDS = (
    "armour",
    "class",
    "hd",
    "size",
    "pace",
    "resist",
    "vulnerable",
    "immune",
    "aura",
    "perks",
    "init_roll",
    "type",
)


def combatant_views(eyes: Eyes) -> list[CombatantView]:
    state = eyes.state
    effects: dict[str, list[Effect]] = {}
    for effect in state.effects.values():
        effects.setdefault(effect.on, []).append(effect)
    delayed, pictures = set(state.turns.delayed), of_combatants(eyes)
    return [
        combatant_view(eyes, who, effects.get(who.id, []), who.id in delayed, pictures.get(who.id))
        for who in state.combatants.values()
        if eyes.sees(who)
    ]


def combatant_view(
    eyes: Eyes, who: Combatant, effects: list[Effect], delaying: bool, picture: str | None = None
) -> CombatantView:
    state, numbers = eyes.state, eyes.sees_numbers(who)
    plan = state.plan(who.id)
    borrowed = _borrowed(eyes, who) if who.id in state.links else {}
    knows = sees_abilities(eyes, who)
    secret_reaction = bool(who.reaction and not knows and who.reaction.name in map(name_in, who.abilities))
    ward = eyes.seen((who.reaction.ally,)) if who.reaction else []

    is_linked, rules = who.id in state.links, rule_set_of(state)
    labels = [*(effect.label for effect in effects), *borrowed] if effects or borrowed else []
    return CombatantView(
        name=eyes.name(who),
        side=who.side,
        status=who.status,
        health=health(who, rules.zero.fights_on),
        effects=labels,
        effect_details=[*(eyes.say(effect_detail(eyes, effect)) for effect in effects), *borrowed.values()]
        if labels
        else [],
        zone=state.zones[who.zone].name if who.zone and eyes.sees_spot(state.zones[who.zone]) else None,
        engaged=_near(eyes, who, *ENGAGED) if is_linked else [],
        at_reach=_near(eyes, who, "reach") if is_linked else [],
        beside=_near(eyes, who, "ally") if is_linked else [],
        reaction=who.reaction.name
        if who.reaction and (ward or not who.reaction.ally) and not secret_reaction
        else None,
        defending=eyes.name(ward[0]) if ward else None,
        actions_used=who.spent.actions if state.zones and numbers else None,
        delaying=delaying,
        holding=eyes.state.system.object.name
        if eyes.state.system.object and who.id in eyes.state.memory.holders
        else None,
        declared=_declared(eyes, who),
        queued=_orders(eyes, who, plan.queued),
        standing_order=_orders(eyes, who, plan.standing),
        away=plan.away and (eyes.gm or who.in_party),
        hp=who.hp if numbers else None,
        max_hp=who.max_hp if numbers else None,
        temp_hp=who.temp_hp if numbers else None,
        damage=who.damage if numbers else None,
        ac=int(who.stats["ac"]) if numbers and "ac" in who.stats else None,
        ac_text=armour_text(int(who.stats["ac"]), rules) if numbers and "ac" in who.stats else None,
        death_saves=[who.successes, who.failures]
        if numbers and who.status == "down" and has_death_saves(state)
        else None,
        flags=_flags(who) if numbers else None,
        stats=_stats(who) if numbers else None,
        attacks=[_attack(weapon, knows) for weapon in who.weapons] if numbers else None,
        counters={label: [left_in(state, each), each.most] for label, each in who.counters.items()}
        if numbers
        else None,
        readied=who.readied or None if eyes.gm or who.in_party else None,
        alias=who.seen_as or who.words.get("alias") if eyes.gm else None,
        stat_block=state.stat_blocks.get(who.stock) if eyes.gm else None,
        note=who.words.get("note") if eyes.gm else None,
        effect_meanings=[meaning_view(eyes, who, label) for label in labels],
        abilities=ability_views(state, who) if knows else None,
        spell_slots=slot_view(who) if knows else None,
        picture=picture,
    )


def _near(eyes: Eyes, who: Combatant, *kinds: Link) -> list[str]:
    return [eyes.name(each) for each in eyes.seen(tuple(linked(eyes.state, who.id, *kinds)))]


@lru_cache(maxsize=1024)
def _attack(weapon: Weapon, with_rider: bool) -> AttackView:
    return AttackView(weapon.name, weapon_text(weapon if with_rider else replace(weapon, rider=None)))


def _flags(who: Combatant) -> list[str]:
    passing = {"aiming": who.aiming, "unseen": who.veiled}
    return [*who.flags, *(flag for flag, holds in passing.items() if holds)]


def _borrowed(eyes: Eyes, who: Combatant) -> dict[str, str]:
    """Wards and auras, with where each is from. One from something hidden shows only on the party."""
    found = {}
    for label, source in borrowed_effects(eyes.state, who.id):
        seen = eyes.sees(source) if isinstance(source, Combatant) else eyes.sees_spot(source)
        name = eyes.name(source) if isinstance(source, Combatant) else source.name
        if (seen or who.in_party) and not eyes.state.has_effect(who.id, label):
            found[label] = f"from {name if seen else 'something'}"
    return found


def _stats(who: Combatant) -> dict[str, float | str]:
    stats: dict[str, float | str] = {
        key: int(value) if value == int(value) else value for key, value in who.stats.items()
    }
    return stats | {key: word for key, word in who.words.items() if key in OPEN_WORDS}


def _declared(eyes: Eyes, who: Combatant) -> str | None:
    state = eyes.state
    if not (order := state.declared.get(who.id)):
        return None
    text = eyes.say(order.text) + (" (lost)" if order.spell == "lost" else "")
    if not who.in_party:
        return text if eyes.gm else None
    sealed = (
        state.stage == "declare" and not state.locked and bool(state.system.declare and state.system.declare.secret)
    )
    return text if eyes.audience == "players" or not sealed else "(sealed)"


def _orders(eyes: Eyes, who: Combatant, orders: Orders) -> str | None:
    """Where declared orders are sealed, so are those left ahead of time."""
    if not orders or not (eyes.gm or who.in_party):
        return None
    declare = eyes.state.system.declare
    sealed = who.in_party and declare and declare.secret and eyes.audience != "players"
    return "(sealed)" if sealed else eyes.say(written(orders))


def effect_detail(eyes: Eyes, effect: Effect) -> str:
    """How long it lasts and what it does. Whatever hangs on a hidden foe is left out."""
    state, until, parts = eyes.state, effect.until, []
    if until and until.moment == "rounds":
        left = until.round - (state.round if eyes.gm else state.marker.round)
        parts.append(counted(left, "round") if left > 0 else "ends this round")
    elif until and eyes.seen((until.who,)):
        parts.append(f"until {until.moment} of {mention(until.who)}")
    if eyes.seen((effect.concentration,)):
        parts.append(f"{mention(effect.concentration)} concentrating")
    if effect.damage:
        parts.append(
            f"{effect.damage} {effect.damage_type or 'damage'} each {'round' if effect.each_round else 'turn'}"
        )
    if effect.save:
        dc, edge = (
            "" if effect.save.dc is None else f" {effect.save.dc}",
            {1: " adv", 0: "", -1: " dis"}[effect.save.edge],
        )
        bonus = f" {effect.save.bonus:+}" if effect.save.bonus else ""
        parts.append(f"save {effect.save.stat}{dc}{bonus}{edge} ends")
    if effect.ends_on_damage:
        parts.append("damage ends it")
    if effect.escape:
        parts.append("escape" + private(f" DC {effect.escape}", effect.on))
    return ", ".join(parts)


def describe(who: CombatantView) -> list[str]:
    """A combatant in full, for `look`."""
    hp = who.health if who.hp is None else f"{who.hp}/{who.max_hp} hp"
    about = [who.side, hp, f"{who.temp_hp} temporary" if who.temp_hp else "", who.status if who.status != "up" else ""]
    details_of = (": ".join(filter(None, both)) for both in zip(who.effect_details, who.effect_meanings, strict=True))
    effects = zip(who.effects, details_of, strict=True)
    stats = ((who.stats or {}) | ({"ac": who.ac_text} if who.ac_text else {})).items()
    details = {
        "stats": ", ".join(f"{key} {value if isinstance(value, str) else number(value)}" for key, value in stats),
        "attacks": "; ".join(attack.text for attack in who.attacks or ()),
        "effects": "; ".join(f"{label} ({detail})" if detail else label for label, detail in effects),
        "counters": ", ".join(f"{label} {left}/{most}" for label, (left, most) in (who.counters or {}).items()),
        "zone": who.zone,
        "engaged": ", ".join(who.engaged),
        "reaction": " ".join(filter(None, (who.reaction, who.defending))),
        "order": who.declared,
        "queued": who.queued,
        "standing order": who.standing_order,
        "readied": who.readied,
        "alias": who.alias,
        "note": who.note,
    }
    block = (f"  {line}".rstrip() for line in (who.stat_block or "").splitlines())
    head = f"{who.name}: {', '.join(filter(None, [*about, *(who.flags or ())]))}"
    return [head, *(f"  {key}: {text}" for key, text in details.items() if text), *describe_abilities(who), *block]
