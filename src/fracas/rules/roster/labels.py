"""What newcomers are called. A label is never reused, and the ones that players see have no gaps."""

from itertools import count

from msgspec.structs import replace

from fracas.model.combatant import Combatant
from fracas.model.events import Changed, Numbered
from fracas.model.rule import Rule
from fracas.model.state import State
from fracas.model.text import name_key


def new_labels(state: State, kind: str, how_many: int, hidden: bool) -> Rule[list[str]]:
    key = name_key(kind)
    shown = state.numbered.get(key, 0)
    if how_many == 1 and not shown and key not in state.labels and (not hidden or _free(state, f"{kind} A")):
        if not hidden:
            yield Numbered(key, 1)
        return [kind]
    stem, _, last = kind.rpartition(" ")
    if how_many == 1 and stem and last.isdecimal() and not hidden:  # after Orc 1 comes Orc 2
        return [next(label for each in count(int(last) + 1) if _free(state, label := f"{stem} {each}"))]
    if hidden:
        free = (label for index in count() if _free(state, label := f"{kind} {letters(index)}"))
        return [next(free) for _ in range(how_many)]
    return (yield from _numbers(state, kind, how_many))


def number_revealed(state: State, who: Combatant) -> Rule[None]:
    """One who was added hidden takes the next number of its kind, unless it is the first and has the bare name."""
    if not who.lettered:
        return
    name = who.name
    if name == who.kind and not state.numbered.get(name_key(who.kind)):
        yield Numbered(name_key(who.kind), 1)
    else:
        [name] = yield from _numbers(state, who.kind, 1)
    yield Changed(replace(who, name=name, lettered=False))


def _numbers(state: State, kind: str, how_many: int) -> Rule[list[str]]:
    free = (each for each in count(state.numbered.get(name_key(kind), 0) + 1) if _free(state, f"{kind} {each}"))
    numbers = [next(free) for _ in range(how_many)]
    yield Numbered(name_key(kind), numbers[-1])
    return [f"{kind} {each}" for each in numbers]


def _free(state: State, label: str) -> bool:
    return name_key(label) not in state.labels


def letters(index: int) -> str:
    """A to Z, then AA."""
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def give_alias(state: State, who_id: str) -> Rule[None]:
    """Those who share an alias are numbered as players first see them, and keep that label."""
    who = state.combatants[who_id]
    if "alias" not in who.words or who.seen_as or "hidden" in who.flags or state.in_hidden_zone(who):
        return
    alias = who.words["alias"]
    key = f"as {name_key(alias)}"
    shown = {
        name_key(each.seen_as or each.name)
        for each in state.combatants.values()
        if not each.lettered and each is not who
    }
    numbered = ((each, alias if each == 1 else f"{alias} {each}") for each in count(state.numbered.get(key, 0) + 1))
    number, label = next(pair for pair in numbered if name_key(pair[1]) not in shown)
    yield Numbered(key, number)
    yield Changed(replace(who, seen_as=label))
