"""The fields that every item has, under the names that each generation gives them."""

from fracas.library.readers.fifth.nested import Record
from fracas.library.readers.fifth.values import list_of, text_of


def system_of(record: Record) -> Record:
    """Of an item or an actor."""
    found = record.get("system", record.get("data"))
    return found if isinstance(found, dict) else {}


def is_active(item: Record) -> bool:
    """Whether it is worn, and attuned if it has to be. A feature always is."""
    system = system_of(item)
    unattuned = system.get("attunement") == 1 or (system.get("attunement") == "required" and not system.get("attuned"))
    return system.get("equipped") is not False and not unattuned


def properties_of(item: Record) -> set[str]:
    given = system_of(item).get("properties")
    return {key for key, on in given.items() if on} if isinstance(given, dict) else set(map(text_of, list_of(given)))
