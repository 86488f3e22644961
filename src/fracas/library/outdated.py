"""Whether a stored creature lacks something that the readers can now take from its text."""

import re

from fracas.books.catalog import rule_set_of_creature, style_of
from fracas.books.weapons import lacks_a_row
from fracas.library import starter
from fracas.library.lines import lines_of
from fracas.model.creature import Creature

FIFTH_EDITION_TEXT = re.compile(r"\n(?:Traits|Actions)\n|\nChallenge: ")


def predates_abilities(creature: Creature) -> bool:
    """Whether it is a fifth-edition import that has nothing of what its prose now gives."""
    if lines_of(creature) or creature.knows or creature.spell_slots:
        return False
    if "type" in creature.words or "cr" in creature.stats:
        return False
    return style_of(creature.rules) == "modern" and bool(FIFTH_EDITION_TEXT.search(creature.text))


def predates_rows(creature: Creature) -> bool:
    """Whether it has a weapon that its game can't play, but that its text may give a row of damage."""
    rules = rule_set_of_creature(creature.rules)
    return bool(rules and any(lacks_a_row(each, rules) for each in creature.weapons))


def lacks_specials(creature: Creature) -> bool:
    """Whether it is an old-school one whose text may give abilities or saves that it has not got."""
    imported = style_of(creature.rules) == "old-school" and creature.source != starter.SOURCE
    return imported and bool(creature.text) and not (lines_of(creature) or creature.knows)
