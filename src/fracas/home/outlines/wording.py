"""The command for each part of an outline."""

import re

from fracas.home.outlines.parts import Company, Furnishing, Ground, Part, Troop, Way
from fracas.language.phrase import tokenize
from fracas.language.traits import is_trait
from fracas.views.options import quoted


def command_for(part: Part, zones: dict[str, str], head: str = "") -> str:
    """`zones` has their names by id. `head` is a name and a flag that were written together."""
    match part:
        case Troop():
            return _add(part, zones, head)
        case Company():
            words = ["party", _name(part.name), *_flags(rested=part.rested), _stat("zone", zones.get(part.zone, ""))]
        case Ground():
            words = ["zone", _name(part.name), *_flags(hidden=part.hidden)]
        case Way():
            move = "" if part.move == "open" else f"move={part.move}"
            sight = "" if part.sight == "clear" else f"sight={part.sight}"
            words = ["border", _name(zones[part.one]), _name(zones[part.other]), move, sight]
        case Furnishing():
            gives = *_flags(cover=part.cover, difficult=part.difficult), _stat("effect", part.effect)
            words = ["fixture", _name(part.name), "in", _name(zones[part.zone]), *gives, *_flags(hidden=part.hidden)]
    return " ".join(filter(None, words))


def _add(troop: Troop, zones: dict[str, str], head: str) -> str:
    count, more, wave = "".join(troop.count.split()), troop.more.strip(), troop.wave.strip()
    named = f"{troop.name} {more}".strip()
    if not (head and f"{named} ".startswith(f"{head} ")):
        # In quotes, or a word after it might be read as more of the name, as that of a Goblin Boss is meant to be.
        word_follows = any(not (each.key or each.text.istitle()) for each in tokenize(more)[:1])
        named = f"{_in_quotes(troop.name) if word_follows else _name(troop.name)} {more}"
    said = [
        *_flags(pc=troop.pc, henchman=troop.henchman, hidden=troop.hidden),
        _stat("like", troop.calling and f"{troop.calling} {troop.level.strip()}"),
        _stat("side", troop.side),
        _stat("zone", zones.get(troop.zone, "")),
        _stat("hp", "".join(troop.hp.split())),
        _stat("source", troop.source),
    ]
    words = [wave and f"wave {wave}:", "add", "" if count == "1" else count, named.strip(), *said]
    return " ".join(filter(None, words))


def _flags(**flags: bool) -> list[str]:
    return [flag for flag, is_set in flags.items() if is_set]


def _name(name: str) -> str:
    name = " ".join(name.split())
    return _in_quotes(name) if any(map(is_trait, tokenize(name))) else quoted(name)


def _in_quotes(text: str) -> str:
    return f"'{text}'" if '"' in text else f'"{text}"'


def _stat(key: str, value: str) -> str:
    value = value.strip()
    return value and f"{key}={value if re.fullmatch(r'[-+/0-9A-Za-z]+', value) else _in_quotes(value)}"
