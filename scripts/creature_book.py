"""Write the book of SRD creatures from the SRDs themselves, with the reader that `fracas import` uses.

    python scripts/creature_book.py CORPUS

CORPUS has the files that SOURCE_FILES names. The book takes names and figures: what the reader leaves to the GM is
put in a few words from `creature_book.toml`, which also corrects the reader.
"""

import re
import sys
import tomllib
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from fracas.books import lookup
from fracas.books.notation.abilities import read_ability
from fracas.language.weapons import read_weapon
from fracas.library import importing, srd
from fracas.library.lines import saves_named
from fracas.library.report import Report
from fracas.model.ability import Ability, Saving, every_step
from fracas.model.combatant import Weapon
from fracas.model.creature import Creature
from fracas.model.effect import DAMAGE_TYPES
from fracas.model.notation import ability_line, weapon_text

SOURCE_FILES = {"2014": ("srd/2014-monsters.json",), "2024": ("srd/2024-monsters.md", "text-5e/srd-5.2-animals.md")}
VERSIONS = {"2014": "5.1", "2024": "5.2"}
HEADING = """# The creatures of the System Reference Document {version} by Wizards of the Coast (CC BY 4.0):
# names and figures, in the flags and stats of `add`. scripts/creature_book.py writes this file."""
CORRECTIONS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
DAMAGE = re.compile(rf"\(([0-9]+d[0-9]+)(?: ?([-+]) ?([0-9]+))?\) ({'|'.join(DAMAGE_TYPES)})", re.I)
MOST_TOPICS = 3
UNSAID = "see the SRD"


def read_srd(corpus: Path, edition: str) -> list[Creature]:
    """Under the names that the book gives them."""
    report = Report()
    for name in SOURCE_FILES[edition]:
        for document in importing.documents_in(corpus / name, "", ""):
            importing.read(document, report)
    return [replace(each, name=name) for each in report.creatures for name in names_of(each.name)]


def names_of(name: str) -> list[str]:
    form = re.fullmatch(r"(\w+), (\w+) Form", name)
    if form:
        return [form[1] if form[2] in ("Hybrid", form[1]) else f"{form[1]} in {form[2]} Form"]
    return list(CORRECTIONS["names"].get(name, [name]))


def in_own_words(ability: Ability, edition: str, is_rider: bool = False) -> Ability:
    """With the kinds of thing that its note is about, and then the figures that only the note has."""
    text = ability.note
    ours = max((each for each in _notes_in_books(edition) if text.startswith(each)), key=len, default="")
    if not (text := text.replace(ours, "").strip()):
        return ability
    said = _said_of(ability, text, is_rider)
    line = ability_line(replace(ability, note=""))
    saves = {(step.stat, step.dc) for step in every_step(ability.steps) if isinstance(step, Saving)}
    figures = [f"DC {dc} {stat.title()} save" for stat, dc in saves_named(text) if (stat, dc) not in saves]
    dice = [f"{each[1]}{each[2] or ''}{each[3] or ''} {each[4].lower()}" for each in DAMAGE.finditer(text)]
    figures += [each for each in dice if each not in line]
    note = "; ".join(filter(None, [ours, *said, ", ".join(dict.fromkeys(figures)) if said else ""]))
    return replace(ability, note=note)


def _said_of(ability: Ability, text: str, is_rider: bool) -> list[str]:
    """Patterns are only for what is left of something played, since a longer text would fit them by chance."""
    if (named := CORRECTIONS["notes"].get(ability.name.casefold())) is not None:
        far, die = re.search(r"up to ([0-9]+) f", text), re.search("1d[0-9]+", text)
        return [named.format(feet=far[1] if far else "some", die=die and die[0])] if named else []
    patterns = CORRECTIONS["topics"] if is_rider or not ability.by_hand else {}
    topics = [found.expand(words) for each, words in patterns.items() if (found := re.search(each, text, re.I))]
    return list(dict.fromkeys(filter(None, topics or [UNSAID])))[:MOST_TOPICS]


@cache
def _notes_in_books(edition: str) -> list[str]:
    """These are in our own words already."""
    found = (lookup.find_ability("5e", edition, name) for name in lookup.ability_names("5e", edition))
    return [each.note for each in found if each and each.note]


def rider_in_own_words(weapon: Weapon, edition: str) -> Weapon:
    weapon = replace(weapon, name=re.sub(r"(.*) \((\w+)\)", lambda it: f"{it[2].title()} {it[1]}", weapon.name))
    if not weapon.rider:
        return weapon
    note = re.sub(r"^[0-9]+ \([^()]*\) \w+ damage", "", weapon.rider.note)  # which is the weapon's own
    rider = in_own_words(replace(weapon.rider, note=note), edition, is_rider=True)
    return replace(weapon, rider=rider if rider.steps or rider.note else None)


def for_the_book(creature: Creature, edition: str) -> Creature:
    """A trait that is never used and that Fracas can't play becomes a line of the text."""
    abilities = [in_own_words(each, edition) for each in creature.abilities]
    idle = [each for each in abilities if each.by_hand and each.cost == "free" and not each.limit]
    weapons = tuple(rider_in_own_words(each, edition) for each in creature.weapons)
    book = replace(creature, weapons=weapons, abilities=tuple(each for each in abilities if each not in idle))
    for pattern, lines in (CORRECTIONS["both"] | CORRECTIONS[edition]).items():
        if any(fnmatchcase(creature.name, each) for each in pattern.split(" | ")):
            book = corrected(book, lines)
    names = {each.name for each in book.abilities}
    return replace(book, text=text_of(creature, [each for each in idle if each.name not in names]))


def corrected(creature: Creature, lines: list[str]) -> Creature:
    """Each line takes the place of the attack or ability of its name. A new ability is added."""
    weapons = {each.name: each for each in creature.weapons}
    abilities = {each.name: each for each in creature.abilities}
    for line in lines:
        if re.match(r"[^,]*:", line):
            abilities[line.partition(":")[0]] = read_ability(line)
        elif (weapon := read_weapon(line)).name in weapons:
            old = weapons[weapon.name]
            swings = weapon.swings if weapon.swings > 1 else old.swings
            weapons[weapon.name] = replace(weapon, reach=old.reach, range=old.range, swings=swings)
        else:
            raise SystemExit(f"{creature.name} has no attack called {weapon.name}.")
    return replace(creature, weapons=tuple(weapons.values()), abilities=tuple(abilities.values()))


def text_of(creature: Creature, traits: list[Ability]) -> str:
    head = dict(line.partition(": ")[::2] for line in creature.text.partition("\n\n")[0].splitlines())
    lines = [creature.text.partition("\n")[0].capitalize()]
    for label in ("Speed", "Senses", "Skills"):
        figures = re.findall(r"(?:([A-Za-z]+(?: of Hand| Handling)?) )?\+?([0-9]+)", head.get(label, ""))
        kept = [f"{word.lower() or 'walk'} {value}" for word, value in figures]
        kept = [each.replace("perception", "passive") for each in kept] if label == "Senses" else kept
        lines += [f"{label}: {', '.join(kept)}"] if kept else []
    lines += [f"{each.name}: {each.note}" for each in traits if each.note not in ("", UNSAID)]
    others = [each.name for each in traits if each.note in ("", UNSAID)]
    lines += [f"Also: {', '.join(others)}"] if others else []
    return "\n".join(lines)


def entry_of(creature: Creature) -> str:
    hp = f"hp={creature.hp_dice.replace(' ', '')} max_hp={creature.hp}" if creature.hp_dice else f"hp={creature.hp}"
    stats = (f"{key}={value:g}" for key, value in (creature.stats | creature.counters).items())
    lines = [creature.name, " ".join([hp, *stats])]
    lines.append(" ".join([*creature.flags, *(f"{key}={text}" for key, text in creature.words.items())]))
    lines += (f'attack="{weapon_text(each)}"' for each in creature.weapons)
    lines += (f'ability="{ability_line(each)}"' for each in creature.abilities)
    lines += [f'knows="{", ".join(creature.knows)}"'] if creature.knows else []
    lines += [f"spell_slots={'/'.join(map(str, creature.spell_slots))}"] if creature.spell_slots else []
    return "\n".join([*lines, *(srd.TEXT + line for line in creature.text.splitlines())])


def files_of(corpus: Path, edition: str) -> dict[Path, str]:
    creatures = sorted((for_the_book(each, edition) for each in read_srd(corpus, edition)), key=lambda each: each.name)
    entries = [HEADING.format(version=VERSIONS[edition]), *map(entry_of, creatures)]
    return {
        srd.FOLDER / f"{edition}.txt": "\n\n".join(entries) + "\n",
        srd.FOLDER / f"{edition}-names.txt": "".join(f"{each.name}\n" for each in creatures),
    }


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for each_edition in SOURCE_FILES:
        for path, text in files_of(Path(sys.argv[1]), each_edition).items():
            path.write_text(text, encoding="utf-8", newline="\n")
