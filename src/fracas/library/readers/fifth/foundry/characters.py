"""A player's character, with the totals that its sheet in Foundry shows."""

import re

from fracas.library.readers.fifth.character.sheet import Arm, Class, Feature, Sheet
from fracas.library.readers.fifth.character.slots import slots_for
from fracas.library.readers.fifth.foundry.activities import activities_of, limit_of
from fracas.library.readers.fifth.foundry.actor import Actor
from fracas.library.readers.fifth.foundry.descriptions import description_of
from fracas.library.readers.fifth.foundry.figures import block_of
from fracas.library.readers.fifth.foundry.items import properties_of, system_of
from fracas.library.readers.fifth.foundry.spells import spells_of, stated_slots
from fracas.library.readers.fifth.nested import Record, at, number_at, records_at, text_at
from fracas.library.readers.fifth.values import mapping_of, number_of
from fracas.model.ability import Cost

COSTS: dict[str, Cost] = {"action": "action", "bonus": "bonus action", "reaction": "reaction"}
QUALITIES = {"mgc": "magical", "sil": "silvered", "ada": "adamantine"}


def sheet_of(actor: Actor) -> Sheet:
    block = block_of(actor)
    block.source, block.hp, block.hit_dice = "Foundry", block.hp or _hit_points(actor), ""
    of_2024 = any(text_at(system_of(item), "source.rules") == "2024" for item in actor.classes.values())
    sheet = Sheet(block, edition="2024" if of_2024 else "2014", level=actor.level, proficiency=actor.proficiency)
    sheet.species = next(
        (text_at(item, "name") for item in actor.of_type("race")), text_at(actor.system, "details.race")
    )
    sheet.classes = [
        Class(text_at(item, "name"), actor.levels[key], _hit_die(item)) for key, item in actor.classes.items()
    ]
    for item in actor.of_type("weapon", "feat"):
        _add_item(sheet, actor, item)
    sheet.spells, sheet.spell_ability = spells_of(actor), actor.spell_ability
    sheet.bonuses["spell dc"] = actor.number("bonuses.spell.dc")
    sheet.bonuses["spell attack"] = actor.number("bonuses.rsak.attack")
    casters = [(text_at(actor.casting_of(key), "progression"), level) for key, level in actor.levels.items()]
    casters = [
        ("half up" if kind == "artificer" or (kind == "half" and of_2024) else kind, level) for kind, level in casters
    ]
    sheet.slots = stated_slots(actor, slots_for([each for each in casters if each[0] != "pact"]))
    sheet.pact_slots = slots_for([each for each in casters if each[0] == "pact"])
    sheet.initiative_advantage = (
        number_at(actor.system, "attributes.init.roll.mode") > 0 or "attributes.init.roll.mode" in actor.changes
    )
    return sheet


def _add_item(sheet: Sheet, actor: Actor, item: Record) -> None:
    name, system, activities = text_at(item, "name"), system_of(item), activities_of(actor, item)
    limit = limit_of(actor, item)
    attack = next((each for each in activities if each.attack), None)
    if item["type"] == "weapon" and attack:
        marks = properties_of(item)
        if number_at(system, "magicalBonus"):
            marks.add("mgc")
        qualities = tuple(word for code, word in QUALITIES.items() if code in marks)
        arm = Arm(
            name, attack.to_hit, attack.damage, attack.reach, attack.range, qualities, bool(system.get("equipped"))
        )
        sheet.arms.append(arm)
        if any(each.save for each in activities):
            actor.doubts.left_out.append(f"the save that {name} calls for")
        return
    cost: Cost = next((COSTS[each.activation] for each in activities if each.activation in COSTS), "free")
    origin = actor.by_id.get(text_at(item, "flags.dnd5e.advancementOrigin").partition(".")[0] or "none", {})
    granted = (
        f"{text_at(system_of(origin), 'classIdentifier')} {text_at(origin, 'name')} {text_at(system, 'requirements')}"
    )
    kind = next((each for each in sheet.classes if each.name.casefold() in granted.casefold()), None)
    in_totals = any(each.get("transfer") and not each.get("disabled") for each in records_at(item, "effects"))
    sheet.features.append(Feature(name, description_of(actor, item, activities), kind, cost, limit, in_totals))


def _hit_die(item: Record) -> int:
    given = text_at(system_of(item), "hd.denomination") or text_at(system_of(item), "hitDice")
    return number_of(re.sub("^d", "", given)) or 0


def _hit_points(actor: Actor) -> int | None:
    """Each class lists what each level gave: a roll, `max` or `avg`."""
    gains: list[int | None] = []
    for key, item in actor.classes.items():
        die = _hit_die(item)
        steps = [each for each in records_at(system_of(item), "advancement") if each.get("type") == "HitPoints"]
        rolls = mapping_of(steps[0].get("value")) if steps else {}
        for level in range(1, actor.levels[key] + 1):
            roll = rolls.get(str(level))
            if roll == "max":
                gains.append(die)
            else:
                gains.append(die // 2 + 1 if roll == "avg" else number_of(roll))
    if not gains or None in gains:
        if left := number_of(at(actor.system, "attributes.hp.value")):
            actor.doubts.guessed.append(f"{left} hit points, which it has now, as it doesn't give its most.")
        return left
    each_level = actor.number("attributes.hp.bonuses.level")
    total = sum(max(1, (gain or 0) + actor.modifier("con")) + each_level for gain in gains)
    return total + actor.number("attributes.hp.bonuses.overall")
