"""An actor's spells and slots."""

from fracas.library.arithmetic import HIGHEST_SPELL_LEVEL, within
from fracas.library.readers.fifth.character.sheet import Spell
from fracas.library.readers.fifth.character.slots import MOST_SLOTS
from fracas.library.readers.fifth.foundry.activities import limit_of
from fracas.library.readers.fifth.foundry.actor import Actor
from fracas.library.readers.fifth.foundry.items import system_of
from fracas.library.readers.fifth.nested import at, number_at, text_at
from fracas.library.readers.fifth.values import number_of

ALWAYS_PREPARED = 2  # as `prepared`


def spells_of(actor: Actor) -> list[Spell]:
    spells = []
    for item in actor.of_type("spell"):
        system = system_of(item)
        if actor.is_npc and at(item, "flags.dnd5e.cachedFor"):  # a copy, for the action that casts it
            continue
        method = text_at(system, "method") or text_at(system, "preparation.mode")
        limit = limit_of(actor, item)
        spells.append(
            Spell(
                text_at(item, "name"),
                within(number_at(system, "level"), 0, HIGHEST_SPELL_LEVEL),
                prepared=number_at(system, "prepared") > 0 or at(system, "preparation.prepared") is True,
                always=method not in ("", "prepared", "spell") or number_at(system, "prepared") == ALWAYS_PREPARED,
                at_will=method in ("atwill", "innate") and not limit,
                limit=limit if limit and limit.per in ("day", "short rest") else None,
                text=text_at(system, "description.value"),
            )
        )
    return spells


def stated_slots(actor: Actor, by_level: list[int]) -> list[int]:
    """Of levels 1 to 9. An export has those that are left, and only sometimes how many there are in all."""
    slots = []
    for level, usual in enumerate(by_level, 1):
        given = at(actor.system, f"spells.spell{level}")
        override = number_of(at(given, "override"))
        known = usual if any(by_level) else number_at(given, "max") or number_at(given, "value")
        slots.append(within(known if override is None else override, 0, MOST_SLOTS))
    return slots
