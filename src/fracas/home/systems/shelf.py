"""The systems as the GM's page lists and explains them, and what its form has to know of the format."""

import json
import re

import msgspec
from msgspec import Struct

from fracas.home import catalog, descriptions
from fracas.home.descriptions import OptionDescription, SystemDescription
from fracas.home.library import open_library
from fracas.home.systems.editing import mistake_in, text_of
from fracas.home.systems.sample import SampleRounds, sample
from fracas.home.systems.stats import ReadStat, stats_read
from fracas.initiative.catalog import find_system, house_ids
from fracas.initiative.definition import MECHANISM_KEYS
from fracas.initiative.toml_file import read_tables
from fracas.initiative.validation import WORD_STATS
from fracas.model import system as parts
from fracas.model.combatant import FLAGS
from fracas.model.errors import Malformed
from fracas.model.stats import DERIVATIONS, PLAIN

# By the last word of the key that holds them.
SECTIONS: dict[str, type[parts.Section]] = {
    "": parts.System,
    "foes": parts.Foes,
    "surprise_test": parts.SurpriseTest,
    "test": parts.Test,
    "bag": parts.Bag,
    "cards": parts.Cards,
    "picks": parts.Picks,
    "questions": parts.Questions,
    "declare": parts.Declare,
    "die": parts.Die,
    "face": parts.Face,
    "object": parts.Object,
    "option": parts.Option,
}


class ListedSystem(Struct):
    id: str
    name: str
    family: str
    summary: str
    words: str  # more to search in
    kind: str  # its mechanism, or what sets it apart from others of that
    house: bool
    mistake: str = ""


class ExplainedSystem(Struct):
    about: SystemDescription
    house: bool
    stats: list[ReadStat]
    gives_away: str
    table_options: dict[str, OptionDescription]  # those under every system
    text: str
    sample: SampleRounds


class SystemFormat(Struct):
    defaults: str  # JSON, by section and key
    mechanism_keys: dict[str, list[str]]
    drawn: list[str]  # the mechanisms that fix no order
    stats: list[str]
    flags: list[str]
    word_stats: list[str]
    rule_sets: dict[str, str]


def listed() -> list[ListedSystem]:
    """One whose file has been spoiled is there too, to be mended."""
    own = house_ids()
    found = [
        ListedSystem(
            each.id,
            each.name,
            each.family,
            each.summary,
            f"{each.rule} {each.credit}",
            _kind_of(each),
            each.id in own,
        )
        for each in catalog.systems()
    ]
    spoiled = {name: mistake_in(text_of(name), name) for name in own if all(each.id != name for each in found)}
    unnamed = "Its id is not the name of its file."
    return found + [
        ListedSystem(name, name, "", "", "", "spoiled", True, next(iter(mistake.values()), unnamed))
        for name, mistake in spoiled.items()
    ]


def _kind_of(system: parts.System) -> str:
    if system.mechanism != "score":
        return system.mechanism
    if part := next((each for each in ("die", "declare", "object") if getattr(system, each)), None):
        return part
    if system.who == "side":
        return "side"
    return "score" if re.search(r"d[0-9]|dice|hd", system.score) else "unrolled"


def explained(system_id: str, seed: int) -> ExplainedSystem:
    text, system = text_of(system_id), find_system(system_id)
    return ExplainedSystem(
        descriptions.system(system),
        system_id in house_ids(),
        stats_read(system),
        system.gives_away,
        descriptions.options(catalog.OPTIONS),
        text,
        sample(system, seed),
    )


def needed_by(system_id: str) -> list[str]:
    """What would stop working without it."""
    heirs = [each for each in house_ids() if each != system_id and _parent_of(each) == system_id]
    with open_library() as library:
        encounters = [
            each.name
            for each in library.encounters().values()
            if any(line.casefold().split()[:2] == ["system", system_id] for line in each.commands.split("\n"))
        ]
    return [*(f"the system {each}" for each in heirs), *(f"the encounter {each}" for each in encounters)]


def _parent_of(system_id: str) -> str:
    try:
        return str(read_tables(text_of(system_id)).get("extends", "")).casefold()
    except Malformed:
        return ""


def file_format() -> SystemFormat:
    defaults = {
        name: {
            each.name: each.default
            for each in msgspec.structs.fields(section)
            if isinstance(each.default, str | int | tuple)
        }
        for name, section in SECTIONS.items()
    }
    return SystemFormat(
        json.dumps(defaults),
        {name: list(keys) for name, keys in MECHANISM_KEYS.items()},
        [name for name in MECHANISM_KEYS if msgspec.convert({"id": "", "mechanism": name}, parts.System).drawn],
        list(dict.fromkeys([*DERIVATIONS, *PLAIN, "light"])),
        list(FLAGS),
        list(WORD_STATS),
        {each.id: each.name for each in catalog.rule_sets()},
    )
