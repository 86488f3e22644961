"""Immunities and regeneration, from the prose of a special."""

import re

from fracas.library.readers.old_school.harms import ELEMENTS

SPELLS = {"sleep": "asleep", "charm": "charmed", "charm person": "charmed", "hold": "held"}
ONLY_HARMED = re.compile(
    r"(?:can )?(?:only (?:be )?(?:harmed|hit|hurt|damaged) (?:by|with)|(?:be )?(?:harmed|hit|hurt|damaged) only by) "
    r"((?:silver(?:ed)?|magic(?:al)?|spells|attacks|weapons|or|and|[ ,]){1,20})"
)
UNHARMED = re.compile(r"(?:unharmed by|unaffected by|immune to) (.+)")
REGAINS = re.compile(
    r"(?:gains?|regains?|regaining|regenerates?|heals?) ([1-9][0-9]?) ?(?:hp|hit points?) "
    r"(?:(?:per|a|each|every|at the start of each) round|/ ?round)"
)
DELAY = re.compile(r"([1-9]) rounds after being damaged")


def immunity(clause: str) -> list[str]:
    """The modifiers, if all of the clause is understood."""
    if (only := ONLY_HARMED.fullmatch(clause.removeprefix("in animal form, "))) and re.search("magic|silver", only[1]):
        return ["immune nonsilvered" if "silver" in only[1] else "immune nonmagical"]
    if not (unharmed := UNHARMED.fullmatch(clause)):
        return []
    things = re.split(r",? (?:and|or) |, ", re.sub(r"(?:-based)? (?:attacks|spells)$", "", unharmed[1]))
    words = [(ELEMENTS | SPELLS | {"poison": "poison"}).get(each) for each in things]
    return [f"immune {each}" for each in words] if all(words) else []


def regeneration(prose: str, whole_text: str) -> list[str]:
    """Its line, and that of its delay if it has one."""
    if not (regains := REGAINS.search(prose)):
        return []
    burns = re.search(r"fire (?:and|or) acid[^\n]{0,60}regenerat|regenerat[^\n]{0,200}fire (?:and|or) acid", whole_text)
    delay = DELAY.search(prose)
    if not delay and re.search(r"\b(?:after|unless|except|while|when|if)\b", prose) and not burns:
        return []
    stops = ["fire", "acid"] if burns else []
    if delay:
        stops.append("self newly wounded")
    line = f"at turn start, heal {regains[1]}, if hurt" + (f", unless {' or '.join(stops)}" if stops else "")
    return [line, f"when damaged, newly wounded {delay[1]} rounds, 1/day"] if delay else [line]
