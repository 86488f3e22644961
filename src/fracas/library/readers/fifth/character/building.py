"""The one way to make a PC of a sheet."""

from msgspec.structs import replace

from fracas.library.arithmetic import BASE_DC
from fracas.library.document import Document
from fracas.library.formulas import worked_out
from fracas.library.readers.doubts import Doubts
from fracas.library.readers.fifth.attacks import Attack, with_reach
from fracas.library.readers.fifth.block import creature_of
from fracas.library.readers.fifth.character.features import bare, highest_figure
from fracas.library.readers.fifth.character.knowing import Knowing
from fracas.library.readers.fifth.character.sheet import Arm, Sheet
from fracas.library.report import Report
from fracas.model.ability import Ability, Act
from fracas.model.combatant import Weapon
from fracas.model.errors import Malformed

UNARMED = "unarmed strike"
MOST_LISTED = 1_000  # features, or spells, on one sheet


def add_character(sheet: Sheet, document: Document, line: int, report: Report, doubts: Doubts) -> None:
    """Raises Malformed."""
    if max(len(sheet.features), len(sheet.spells)) > MOST_LISTED:
        raise Malformed(f"A character may have at most {MOST_LISTED:,} features, and as many spells.")
    block, knowing = sheet.block, Knowing(sheet, doubts)
    block.pc = True
    block.details = {
        "Species": sheet.species,
        "Class": ", ".join(f"{each.name} {each.level}" for each in sheet.classes),
        **block.details,
        "Features": ", ".join(dict.fromkeys(each.name for each in sheet.features)),
        "Not prepared": ", ".join(knowing.unprepared),
    }
    creature = creature_of(block, doubts)
    stats = {"init": sheet.modifier("dex"), "level": sheet.level, "prof": sheet.proficiency}
    if sheet.spell_ability and (sheet.spells or knowing.slots):
        modifier = sheet.modifier(sheet.spell_ability)
        stats["spell_mod"] = modifier
        stats["spell_attack"] = modifier + sheet.proficiency + sheet.bonuses["spell attack"]
        stats["spell_dc"] = BASE_DC + modifier + sheet.proficiency + sheet.bonuses["spell dc"]
    elif highest_figure(sheet, "fist"):
        stats["spell_dc"] = BASE_DC + sheet.modifier("wis") + sheet.proficiency
    words = {"type": "humanoid", "init_roll": "advantage" if sheet.initiative_advantage else ""}
    if main := max(sheet.classes, key=lambda each: each.level, default=None):
        words |= {"class": bare(main.name).partition(":")[0], "hd": f"d{main.hit_die}" if main.hit_die else ""}
    knowing.tell()
    creature = replace(
        creature,
        stats={key: float(value) for key, value in stats.items()} | creature.stats,
        words={key: text for key, text in words.items() if text} | creature.words,
        weapons=_weapons(sheet, doubts),
        abilities=knowing.abilities,
        knows=tuple(known for key, known in knowing.knows.items() if key not in knowing.written),
        spell_slots=tuple(knowing.slots),
    )
    if report.add(document, line, creature):
        doubts.tell(report, document, line, block.name)


def _weapons(sheet: Sheet, doubts: Doubts) -> tuple[Weapon, ...]:
    """Those in hand come first, since `attack` takes the first that fits."""
    arms = sorted(sheet.arms, key=lambda arm: (bare(arm.name) == UNARMED, not arm.held))
    if (fist := highest_figure(sheet, "fist")) or not arms:
        arms = [arm for arm in arms if bare(arm.name) != UNARMED] + [_unarmed(sheet, fist)]
    swings, attacks = highest_figure(sheet, "swings") or 1, dict[str, Attack]()
    for arm in arms:
        name = " ".join(arm.name.replace(",", " ").split()) or "Attack"
        (dice, kind), *more = arm.damage or [("", "")]
        steps = tuple(Act("damage", amount, its_type) for amount, its_type in more)
        rider = Ability(name, steps=steps) if steps else None
        weapon = Weapon(name, arm.to_hit, dice, kind, swings=swings, qualities=arm.qualities, rider=rider)
        if arm.reach:
            attacks.setdefault(name, Attack(weapon, arm.reach))
        if arm.range or not arm.reach:
            name = f"{name} (thrown)" if arm.reach else name
            attacks.setdefault(name, Attack(replace(weapon, name=name, range=arm.range), 0))
        for what, given in (("damage", arm.damage), ("range", arm.range or arm.reach)):
            if not given:
                doubts.left_out.append(f"the {what} of {name}, which it doesn't give")
    return tuple(with_reach(list(attacks.values())))


def _unarmed(sheet: Sheet, fist: int) -> Arm:
    modifier = max(sheet.modifier("str"), sheet.modifier("dex")) if fist else sheet.modifier("str")
    damage = worked_out(f"1d{fist}+{modifier}", {}) if fist else str(max(0, 1 + modifier))
    return Arm(UNARMED.title(), modifier + sheet.proficiency, [(damage, "bludgeoning")])
