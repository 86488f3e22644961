"""What an item does, from its `activities`, or from the fields that older items have in their place."""

import re
from dataclasses import dataclass, field
from typing import Any

from fracas.library.readers.fifth.attacks import LONG_REACH, USUAL_REACH
from fracas.library.readers.fifth.character.sheet import MOST_USES
from fracas.library.readers.fifth.foundry.actor import Actor
from fracas.library.readers.fifth.foundry.items import properties_of, system_of
from fracas.library.readers.fifth.nested import Record, at, number_at, records_at, text_at
from fracas.library.readers.fifth.values import list_of, text_of
from fracas.model.ability import Limit, Refill

ATTACKS = ("mwak", "rwak", "msak", "rsak")  # melee or ranged, weapon or spell
PERIODS: dict[str, Refill] = {"sr": "short rest", "turn": "any turn", "turnStart": "turn"}
PERIODS |= dict.fromkeys(("lr", "day", "dawn", "dusk"), "day")
MOST_PARTS = 20  # activities of an item, and parts of one's damage


@dataclass
class Activity:
    fields: Record  # as the file has them
    kind: str  # attack, save, heal and so on
    activation: str  # action, bonus, reaction, legendary and so on
    cost: int
    damage: list[tuple[str, str]] = field(default_factory=list)  # dice, and their type
    to_hit: int = 0
    attack: str = ""  # of ATTACKS
    reach: int = 0
    range: int = 0
    long_range: int = 0
    save: str = ""
    dc: int = 0

    @property
    def is_spell_attack(self) -> bool:
        return self.attack in ("msak", "rsak")


def activities_of(actor: Actor, item: Record) -> list[Activity]:
    system = system_of(item)
    given = records_at(system, "activities")[:MOST_PARTS] if "activities" in system else [_as_activity(system)]
    return [_activity(actor, item, each) for each in given]


def limit_of(actor: Actor, item: Record) -> Limit | None:
    """The item's own uses, or those of its only activity."""
    system, activities = system_of(item), records_at(system_of(item), "activities")
    if face := number_at(system, "recharge.value"):
        return Limit("recharge", str(face))
    for uses in (system.get("uses"), *(each.get("uses") for each in activities if len(activities) == 1)):
        recoveries = records_at(uses, "recovery") or [{"period": at(uses, "per")}]
        if face := next((number_at(each, "formula") for each in recoveries if each.get("period") == "recharge"), 0):
            return Limit("recharge", str(face))
        periods = [
            text_at(each, "period") for each in recoveries if each.get("type") != "formula" or len(recoveries) == 1
        ]
        per = next((PERIODS[each] for each in PERIODS if each in periods), None)
        if per and (most := actor.whole(text_at(uses, "max"), f"the uses of {text_at(item, 'name')}")) > 0:
            return Limit(per, str(min(most, MOST_USES)))
    return None


def _as_activity(system: Record) -> Record:
    action, scaling = text_at(system, "actionType"), text_at(system, "save.scaling")
    parts = [each for each in list_of(at(system, "damage.parts")) if isinstance(each, list) and each]
    stated = number_at(system, "save.dc") and scaling == "spell"  # early items say so whatever their DC is
    return {
        "type": "attack" if action in ATTACKS else action,
        "activation": {"type": at(system, "activation.type"), "value": at(system, "activation.cost")},
        "attack": {
            "ability": system.get("ability"),
            "bonus": at(system, "attack.bonus") or system.get("attackBonus"),
            "flat": at(system, "attack.flat"),
            "type": {
                "value": "ranged" if action[:1] == "r" else "melee",
                "classification": "spell" if action[1:2] == "s" else "",
            },
        },
        "damage": {"parts": [{"custom": {"enabled": True, "formula": each[0]}, "types": each[1:2]} for each in parts]},
        "range": system.get("range"),
        "target": {"template": {"type": at(system, "target.type"), "size": at(system, "target.value")}},
        "save": {
            "ability": at(system, "save.ability"),
            "dc": {
                "calculation": "" if stated or scaling == "flat" else scaling.replace("spell", "spellcasting"),
                "formula": at(system, "save.dc"),
            },
        },
    }


def _activity(actor: Actor, item: Record, fields: Record) -> Activity:
    activity = Activity(
        fields, text_at(fields, "type"), text_at(fields, "activation.type"), number_at(fields, "activation.value")
    )
    if activity.kind == "attack":
        _aim(activity, item)
    mod = actor.modifier(_ability(actor, item, activity))
    if activity.attack:
        activity.to_hit = _to_hit(actor, item, activity, mod)
    name = text_at(item, "name")
    for formula, kind in _damage_formulas(actor, item, activity):
        if amount := actor.amount(formula, f"the damage of {name}", mod):
            activity.damage.append(("0" if amount.startswith("-") else amount, kind))
    activity.save = next(map(text_of, list_of(at(fields, "save.ability"))), "")
    if activity.save:
        activity.dc = _dc(actor, at(fields, "save.dc"), name, mod)
    return activity


def _to_hit(actor: Actor, item: Record, activity: Activity, mod: int) -> int:
    own = actor.whole(text_at(activity.fields, "attack.bonus"), f"the attack of {text_at(item, 'name')}", mod)
    if at(activity.fields, "attack.flat"):
        return own
    proficiency = actor.proficiency if _is_proficient(actor, item) else 0
    magic = number_at(system_of(item), "magicalBonus")
    return own + mod + proficiency + magic + actor.number(f"bonuses.{activity.attack}.attack")


def _damage_formulas(actor: Actor, item: Record, activity: Activity) -> list[tuple[str, str]]:
    """Each with its type. An attack's bonuses go on the first."""
    system, fields = system_of(item), activity.fields
    parts = [(_formula(each), _type(each)) for each in (*records_at(fields, "damage.parts"), at(fields, "healing"))]
    parts = [(formula, kind) for formula, kind in parts if formula][:MOST_PARTS]
    if not activity.attack:
        return parts
    base = _formula(at(system, "damage.base"))
    if base and at(fields, "damage.includeBase") is not False:
        # Foundry adds the modifier to a weapon's dice, but not to an NPC's flat damage.
        if "@mod" not in base and (not actor.is_npc or re.search(r"d[0-9]", base)):
            base += "+@mod"
        parts.insert(0, (base, _type(at(system, "damage.base"))))
    if parts:
        formula, kind = parts[0]
        magic, of_actor = number_at(system, "magicalBonus"), actor.text(f"bonuses.{activity.attack}.damage") or 0
        parts[0] = f"{formula}+{magic}+{of_actor}", kind
    return parts


def _aim(activity: Activity, item: Record) -> None:
    system, properties, fields = system_of(item), properties_of(item), activity.fields
    way = text_at(fields, "attack.type.value") or ("ranged" if _weapon_type(system).endswith("R") else "melee")
    is_spell = text_at(fields, "attack.type.classification") == "spell" or item.get("type") == "spell"
    activity.attack = f"{'r' if way == 'ranged' else 'm'}{'s' if is_spell else 'w'}ak"
    given = fields.get("range") if at(fields, "range.override") or "range" not in system else system["range"]
    near, far = number_at(given, "value"), number_at(given, "long")
    natural = "activities" in system and _weapon_type(system) == "natural"
    also_ranged = near > LONG_REACH and (far > near or (natural and number_at(given, "reach")))
    if way == "ranged" or "thr" in properties or also_ranged:
        activity.range, activity.long_range = near, far
    if way != "ranged":
        own = number_at(given, "reach") or (0 if activity.range else near)
        activity.reach = max(own, LONG_REACH if "rch" in properties else USUAL_REACH)
    elif "thr" in properties and _weapon_type(system).endswith("M"):
        activity.reach = USUAL_REACH


def _ability(actor: Actor, item: Record, activity: Activity) -> str:
    named = text_at(activity.fields, "attack.ability")
    if named == "spellcasting" or (not named and (item.get("type") == "spell" or activity.is_spell_attack)):
        return actor.spell_ability
    if named:
        return named
    natural = "activities" in system_of(item) and _weapon_type(system_of(item)) == "natural"
    if "fin" in properties_of(item) or natural:
        return max(("str", "dex"), key=actor.modifier)
    return "str" if activity.reach or not activity.attack else "dex"


def _is_proficient(actor: Actor, item: Record) -> bool:
    system = system_of(item)
    if (stated := system.get("proficient")) is not None:
        return stated not in (False, 0, "0")
    kind = _weapon_type(system)
    if actor.is_npc or item.get("type") != "weapon" or kind == "natural":
        return True
    base = text_at(system, "type.baseItem") or text_at(system, "baseItem")
    return bool({kind[:3], base} & set(actor.words("traits.weaponProf.value")))


def _weapon_type(system: Record) -> str:
    return text_at(system, "type.value") or text_at(system, "weaponType")


def _formula(part: Any) -> str:
    if at(part, "custom.enabled"):
        return text_at(part, "custom.formula")
    faces = number_at(part, "denomination")
    dice = f"{number_at(part, 'number') or 1}d{faces}" if faces else ""
    return "+".join(filter(None, (dice, text_at(part, "bonus"))))


def _type(part: Any) -> str:
    return next(map(text_of, list_of(at(part, "types"))), "")


def _dc(actor: Actor, dc: Any, name: str, mod: int) -> int:
    ability = text_at(dc, "calculation")
    if ability == "spellcasting":
        return actor.spell_dc
    if ability:
        return actor.dc_by(ability)
    return actor.whole(text_at(dc, "formula"), f"the DC of {name}", mod)
