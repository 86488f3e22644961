"""Sort the lines of one written stat block into its fields, ability scores and actions."""

import re

from fracas.library.readers.fifth.attacks import OPENING
from fracas.library.readers.fifth.block import ABILITY_NAMES, DEFENCES, Block, saves_in
from fracas.library.readers.fifth.markup import Line
from fracas.library.readers.fifth.values import Entry, bracketed
from fracas.model.stats import ABILITIES

LABELS = {
    "ac": r"armou?r class|ac",
    "hp": r"hit points|hp",
    "init": "initiative",
    "speed": "speed",
    "saves": "saving throws|saves",
    "skills": "skills",
    "vulnerable": "(?:damage )?vulnerabilit(?:y|ies)",
    "resist": "(?:damage )?resistances?",
    "immune": "(?:damage )?immunit(?:y|ies)",
    "Condition_immunities": "condition immunit(?:y|ies)",
    "Gear": "gear",
    "Senses": "senses",
    "Languages": "languages?",
    "Challenge": "challenge rating|challenge|cr",
    "Proficiency": "proficiency bonus",
}
LABEL = re.compile("(?:" + "|".join(f"(?P<{key}>{words})" for key, words in LABELS.items()) + r")\b[:. ]*", re.I)
RUN_ON = re.compile(r" (?=(?:initiative|hit points|hp|speed):? [-+0-9])", re.I)
SECTION = re.compile(
    r"(traits|(?:bonus |legendary |mythic |lair |villain )?actions|reactions|description|spells|regional effects):?",
    re.I,
)
ABILITY = re.compile(rf"(?:{'|'.join(ABILITY_NAMES + ABILITIES)}|mod|save|score|ability)\b(?!\.? [a-z]{{5}})", re.I)
HEADED = re.compile(r"\W{1,3}".join(f"{name}[a-z]{{0,9}}" for name in ABILITIES) + r"\b")
TITLE = re.compile(r"([^\W\d][^.:!?(),]{0,50}(?:\([^()]{0,90}\))?) ?([.:])(?: |$)")
SMALL_WORDS = ("of", "the", "and", "or", "with", "in", "to", "a", "an", "from", "on", "for", "by", "at")


def read_block(name: str, kind: str, lines: list[Line]) -> Block:
    fields, scores, rest = _head(lines)
    block = Block(name, kind=kind, ac=fields.get("ac"), hp=fields.get("hp"), init=fields.get("init"))
    block.armour = bracketed(fields.get("ac", ""))
    block.speed, block.skills = fields.get("speed", ""), fields.get("skills", "")
    block.defences = {key: fields[key] for key in DEFENCES if key in fields}
    block.details = {key.replace("_", " "): text for key, text in fields.items() if key[0].isupper()}
    _abilities(block, scores.lower()[:1000])
    block.saves |= saves_in(fields.get("saves", ""))
    block.sections = read_sections(rest)
    return block


def _head(lines: list[Line]) -> tuple[dict[str, str], str, list[Line]]:
    """The labelled fields, the text of the ability table, and the lines after them."""
    fields: dict[str, list[str]] = {}
    scores: list[str] = []
    current = scores
    end = len(lines)
    for at, line in enumerate(lines):
        label = LABEL.match(line.text)
        fresh = label is not None and label.lastgroup not in fields
        late = bool(fields.get("Challenge") and scores)
        titled = _title(line, after_stop=True) is not None
        if SECTION.fullmatch(line.text) or (titled and (late or not fresh)) or (late and not fresh and current):
            end = at
            break
        if label and fresh:
            for part in RUN_ON.split(line.text) if label.lastgroup in ("ac", "hp", "init") else [line.text]:
                if found := LABEL.match(part):
                    current = fields.setdefault(found.lastgroup or "", [])
                    current += filter(None, [part[found.end() :]])
        else:
            if ABILITY.match(line.text) and (current or current is scores) and current is not fields.get("saves"):
                current = scores
            current.append(line.text)
    return {key: " ".join(parts) for key, parts in fields.items()}, " ".join(scores), lines[end:]


def _abilities(block: Block, text: str) -> None:
    if headed := HEADED.search(text):
        scores, _, saves = text[headed.end() :].partition("save")
        numbers = re.findall(r"(?<![-+0-9])[0-9]+", re.sub(r"\([^()]*\)", " ", scores))
        if len(numbers) >= len(ABILITIES):
            block.abilities = dict(zip(ABILITIES, numbers, strict=False))
            block.saves = dict(zip(ABILITIES, re.findall("[-+]?[0-9]+", saves), strict=False))
        return
    for name in ABILITIES:
        if found := re.search(rf"\b{name}[a-z]*[:.]? ?([0-9]+)(?: ([-+]?[0-9]+) ([-+]?[0-9]+))?", text):
            block.abilities[name] = found[1]
            # The 2024 table has a save for every ability, and most only repeat the modifier.
            if found[3] and found[3].lstrip("+") not in (found[2].lstrip("+"), found[2].lstrip("-")):
                block.saves[name] = found[3]


def _title(line: Line, after_stop: bool) -> re.Match[str] | None:
    """The name that starts a trait or action. Pasted text has no bold, and wraps in the middle of sentences."""
    found = TITLE.match(line.text)
    if not found or re.match(r"hit\b|(?:melee|ranged) .*attack", found[1], re.I):
        return None
    attacks = OPENING.match(line.text[found.end() : found.end() + 50].lower())
    if line.bold or attacks or found[1].lower() in ("multiattack", "attack", "attacks"):
        return found
    words = found[1].partition("(")[0].split()
    capitals = words[0][0].isupper() and all(word[0].isupper() or word in SMALL_WORDS for word in words)
    return found if after_stop and capitals and found[2] == "." else None


def read_sections(lines: list[Line], each_line_whole: bool = False) -> dict[str, list[Entry]]:
    sections: dict[str, list[tuple[str, list[str]]]] = {"Traits": []}
    entries, after_stop = sections["Traits"], True
    for line in lines:
        heading = SECTION.fullmatch(line.text)
        title = _title(line, after_stop)
        if heading or (line.level and not title):
            entries, after_stop = sections.setdefault(heading[1].title() if heading else line.text, []), True
            continue
        if title:
            entries.append((title[1].strip(), [line.text[title.end() :]]))
        elif entries:
            entries[-1][1].append(("\n" if after_stop else " ") + line.text)
        else:
            entries.append(("", [line.text]))
        after_stop = each_line_whole or line.text.endswith((".", "!", ".)", '."'))
    return {title: [Entry(name, "".join(parts).strip()) for name, parts in each] for title, each in sections.items()}
