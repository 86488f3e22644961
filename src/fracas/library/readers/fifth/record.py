"""The fields that 5e-database and both versions of Open5e have in common."""

from typing import Any

from fracas.library.readers.fifth.block import ABILITY_NAMES, Block, kind_of
from fracas.library.readers.fifth.values import clauses_of, entries_of, mapping_of, text_of

FRACTIONS = {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2"}
DEFENCE_FIELDS = {"vulnerable": "damage_vulnerabilities", "resist": "damage_resistances", "immune": "damage_immunities"}


def common_block(record: dict[str, Any]) -> Block:
    get = record.get
    speeds = mapping_of(get("speed"))
    challenge = text_of(get("challenge_rating", get("cr")))
    return Block(
        name=text_of(get("name")),
        kind=kind_of(get("size"), get("type"), get("subtype"), get("alignment")),
        ac=get("armor_class"),
        hp=get("hit_points"),
        hit_dice=text_of(get("hit_points_roll") or get("hit_dice")),
        speed=text_of({mode: feet for mode, feet in speeds.items() if mode != "unit"} or get("speed")),
        abilities={name: get(name) for name in ABILITY_NAMES},
        saves={name: get(f"{name}_save") for name in ABILITY_NAMES},
        skills=text_of(get("skills")),
        defences={key: clauses_of(get(name)) for key, name in DEFENCE_FIELDS.items()},
        details={
            "Condition immunities": text_of(get("condition_immunities")),
            "Senses": text_of(get("senses")),
            "Languages": text_of(get("languages")),
            "Challenge": FRACTIONS.get(challenge, challenge),
        },
        sections={
            "Traits": entries_of(get("special_abilities") or get("traits")),
            "Actions": entries_of(get("actions")),
            "Bonus Actions": entries_of(get("bonus_actions")),
            "Reactions": entries_of(get("reactions")),
            "Legendary Actions": entries_of(get("legendary_actions")),
            "Description": entries_of(get("desc")),
        },
    )
