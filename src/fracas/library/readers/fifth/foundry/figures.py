"""The top of a stat block, which NPCs and characters share: armour, saves, speed and defences."""

from fracas.library.readers.fifth.block import Block, kind_of
from fracas.library.readers.fifth.foundry.actor import Actor
from fracas.library.readers.fifth.foundry.items import is_active, system_of
from fracas.library.readers.fifth.nested import Record, at, number_at, text_at
from fracas.library.readers.fifth.prose.defences import PHYSICAL
from fracas.library.readers.fifth.record import FRACTIONS
from fracas.library.readers.fifth.values import number_of, text_of
from fracas.model.stats import ABILITIES, SIZES

SIZE_CODES = dict(zip(("tiny", "sm", "med", "lg", "huge", "grg"), SIZES, strict=True))
DEFENCES = {"vulnerable": "dv", "resist": "dr", "immune": "di"}
BYPASSES = {"sil": "silvered", "ada": "adamantine"}
MOST_DEX = {"light": 99, "medium": 2, "heavy": 0}
ARMOUR_FORMULAS = {
    "mage": "13+@abilities.dex.mod",
    "draconic": "13+@abilities.dex.mod",
    "unarmoredMonk": "10+@abilities.dex.mod+@abilities.wis.mod",
    "unarmoredBarb": "10+@abilities.dex.mod+@abilities.con.mod",
    "unarmoredBard": "10+@abilities.dex.mod+@abilities.cha.mod",
}


def block_of(actor: Actor) -> Block:
    system = actor.system
    kind = at(system, "details.type") or next((at(system_of(each), "type") for each in actor.of_type("race")), "")
    named = (text_at(kind, "custom") or text_at(kind, "value")) if isinstance(kind, dict) else kind
    ac, armour = _armour(actor)
    senses = _with_race(actor, "senses", ("blindsight", "darkvision", "tremorsense", "truesight"))
    speeds = _with_race(actor, "movement", ("walk", "burrow", "climb", "fly", "swim"))
    unit = text_at(system, "attributes.movement.units") or "ft"
    challenge = text_at(system, "details.cr")
    perception = _proficient(actor, "skills.prc.value") + actor.number("skills.prc.bonuses.check")
    return Block(
        name=actor.name,
        source=text_at(system, "source.book") or text_at(system, "details.source.book"),
        kind=kind_of(
            SIZE_CODES.get(text_at(system, "traits.size"), "").title(),
            named,
            at(kind, "subtype"),
            at(system, "details.alignment"),
        ),
        ac=ac,
        armour=armour,
        hp=at(system, "attributes.hp.max") or (at(system, "attributes.hp.value") if actor.is_npc else None),
        hit_dice=text_at(system, "attributes.hp.formula"),
        speed=", ".join(f"{mode} {far} {unit}" for mode, far in speeds.items())
        or text_at(system, "attributes.speed.value"),
        init=_initiative(actor),
        abilities=dict(actor.scores),
        saves={key: actor.modifier(key) + bonus for key in ABILITIES if (bonus := _save_bonus(actor, key))},
        skills=f"Perception {actor.modifier('wis') + perception:+}" if perception or not actor.is_npc else "",
        defences={key: _defences(actor, code) for key, code in DEFENCES.items()},
        details={
            "Condition immunities": _defences(actor, "ci"),
            "Senses": text_of([senses, at(system, "attributes.senses.special"), at(system, "traits.senses")]),
            "Languages": text_of([actor.words("traits.languages.value"), at(system, "traits.languages.custom")]),
            "Challenge": FRACTIONS.get(challenge, challenge),
        },
    )


def _armour(actor: Actor) -> tuple[int | str | None, str]:
    """The armour class, and what is worn."""
    calc, flat = actor.text("attributes.ac.calc"), at(actor.system, "attributes.ac.flat")
    stated = at(actor.system, "attributes.ac.value") if flat is None else flat
    worn: dict[str, tuple[str, str, Record]] = {}
    for item in filter(is_active, actor.of_type("equipment")):
        system = system_of(item)
        kind = text_at(system, "type.value") or text_at(system, "armor.type")
        if kind in (*MOST_DEX, "shield") and system.get("equipped"):
            worn.setdefault(kind if kind == "shield" else "body", (text_at(item, "name"), kind, system))
    names = ", ".join(name for name, _, _ in worn.values())
    if not at(actor.system, "attributes.ac") or calc == "flat" or (not calc and stated is not None):
        return stated, names
    if calc == "natural" and number_of(stated) is None:
        return stated, names
    values = {key: number_at(it, "armor.value") + number_at(it, "armor.magicalBonus") for key, (*_, it) in worn.items()}
    dex = actor.modifier("dex")
    if "body" in worn:
        _, kind, system = worn["body"]
        most = number_of(at(system, "armor.dex"))
        dex = 0 if kind == "heavy" else min(dex, MOST_DEX[kind] if most is None else most)
    base = values.get("body", 10) + dex
    if calc == "natural":
        base = actor.number("attributes.ac.flat") or number_of(stated) or 0
    elif formula := actor.text("attributes.ac.formula") if calc == "custom" else ARMOUR_FORMULAS.get(calc):
        for name, value in (("armor", values.get("body", 10)), ("dex", dex), ("base", base)):
            formula = formula.replace(f"@attributes.ac.{name}", str(value))
        base = actor.whole(formula, "its armour class") or base
    total = base + values.get("shield", 0) + actor.number("attributes.ac.bonus")
    return max(total, actor.number("attributes.ac.min")), names


def _proficient(actor: Actor, path: str) -> int:
    """The field is 0, a half, 1 or 2."""
    return actor.whole(f"({actor.text(path) or int(at(actor.system, path) is True)})*@prof", path)


def _save_bonus(actor: Actor, key: str) -> int:
    bonuses = actor.number(f"abilities.{key}.bonuses.save") + actor.number("bonuses.abilities.save")
    return _proficient(actor, f"abilities.{key}.proficient") + bonuses


def _initiative(actor: Actor) -> int:
    ability = actor.text("attributes.init.ability") or "dex"
    return actor.modifier(ability) + actor.number("attributes.init.bonus") + actor.number("attributes.init.value")


def _with_race(actor: Actor, field: str, keys: tuple[str, ...]) -> dict[str, int]:
    """A character's own speeds and senses are empty unless they differ from its species'."""
    race = next((at(system_of(each), field) for each in actor.of_type("race")), None)
    found = {}
    for key in keys:
        paths = (f"attributes.{field}.{key}", f"attributes.{field}.ranges.{key}")
        inherited = number_at(race, key) or number_at(race, f"ranges.{key}")
        own = any(text_at(actor.system, path) for path in paths)
        number = max(map(actor.number, paths))
        if own:
            found[key] = number
        elif all(change.mode == "add" for path in paths for change in actor.changes.get(path, [])):
            found[key] = number + inherited
        else:
            found[key] = max(number, inherited)
    return {key: far for key, far in found.items() if far}


def _defences(actor: Actor, code: str) -> str:
    kinds, bypasses = actor.words(f"traits.{code}.value"), actor.words(f"traits.{code}.bypasses")
    mundane = [each for each in kinds if each in PHYSICAL and bypasses]
    if not mundane and "physical" in kinds:
        mundane = list(PHYSICAL)
    clauses = [", ".join(each for each in kinds if each not in (*mundane, "physical"))]
    if mundane:
        but = " or ".join(BYPASSES[each] for each in bypasses if each in BYPASSES)
        proviso = f" that aren't {but}" if but else ""
        clauses.append(f"{', '.join(mundane)} from nonmagical attacks{proviso}")
    return "; ".join(filter(None, (*clauses, text_at(actor.system, f"traits.{code}.custom"))))
