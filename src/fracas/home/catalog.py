"""What there is to play: stored fights, initiative systems and the example encounters."""

from contextlib import suppress
from pathlib import Path

from fracas.books import catalog as books
from fracas.books.catalog import find_rule_set
from fracas.books.rule_set import RuleSet
from fracas.initiative.catalog import find_system, house_ids, shipped_ids
from fracas.language.sentences import verb_of
from fracas.language.source import NEWLINE
from fracas.model.effect import CATEGORIES
from fracas.model.errors import Refused
from fracas.model.folder import home
from fracas.model.system import System
from fracas.rules.combat.reactions import PRESETS
from fracas.rules.rounds.setup import OPTIONS
from fracas.store.database import Database
from fracas.store.fights import Listed, list_fights

__all__ = [
    "OPTIONS", "PRESETS", "SAVES", "examples", "find_rule_set", "find_system", "home", "option_words", "rule_sets",
    "stored_fights", "systems",
]  # fmt: skip

EXAMPLES = Path(__file__).parent.parent / "examples"
SAVES = ("dex", "con", "wis", "str", "int", "cha", *CATEGORIES)  # the commonest first
FAMILIES = (
    "Each for themselves", "Side by side", "The party split around the foes", "A die for the round",
    "Tokens, and no turns at all", "Popular elsewhere",
)  # fmt: skip


def stored_fights() -> list[Listed]:
    database = Database(home())
    with database.transaction():
        return list_fights(database)


def systems(broken: list[str] | None = None) -> list[System]:
    """By family. A house system whose file has been spoiled is left out, and its mistake put in `broken`."""
    found = []
    for each in dict.fromkeys(shipped_ids() + house_ids()):
        try:
            found.append(find_system(each))
        except Refused as refusal:
            if broken is not None:
                broken.append(refusal.cause)
    rank = {family: index for index, family in enumerate(FAMILIES)}
    return sorted(found, key=lambda each: (rank.get(each.family, len(rank)), each.family))


def rule_sets() -> list[RuleSet]:
    """Those that need a GM's rulings come last."""
    return sorted(books.rule_sets(), key=lambda each: each.lab is not None)


def option_words(system: str) -> list[str]:
    """Each `key=value` that `option` takes under a system."""
    options = dict(OPTIONS)
    with suppress(Refused):  # a house system's file may be gone
        options |= find_system(system).options
    return [f"{key}={value}" for key, option in options.items() for value in option.values or ("",)]


def examples() -> dict[str, str]:
    """Each example's commands, by name. The first line is a comment that says what it is."""
    return {path.stem: path.read_text(encoding="utf-8") for path in sorted(EXAMPLES.glob("*.fracas"))}


def before_the_start(encounter: str, command: str) -> tuple[str, int]:
    """The encounter with one more command, and the number of its line."""
    lines = NEWLINE.split(encounter)
    at = next((index for index, line in enumerate(lines) if verb_of(line.lstrip("\ufeff")) == "start"), len(lines))
    return "\n".join([*lines[:at], command, *lines[at:]]), at + 1
