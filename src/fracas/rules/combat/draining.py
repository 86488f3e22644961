"""Energy drain: the loss of levels, and of what came with them."""

from msgspec.structs import replace

from fracas.books.classes import Class, find_class
from fracas.model import commands as do
from fracas.model.combatant import Combatant, Counter
from fracas.model.events import Changed, Meant, Noted
from fracas.model.marks import private
from fracas.model.rule import Rule
from fracas.model.state import State
from fracas.model.text import counted
from fracas.model.uses import slot_name
from fracas.rules.abilities.hit_dice import hit_dice_of
from fracas.rules.combat import dying, status


def drain_levels(state: State, who: Combatant, count: int) -> Rule[None]:
    """Each takes an equal share of the hit points, which no rest gives back. One with no level left dies."""
    was = hit_dice_of(who)
    if not count:
        return
    if count >= was:
        assumed = "" if "level" in who.stats else private(f" (taken as {was}, since none was given)")
        yield Noted(f"{who} is drained of every level{assumed}.", (who.id,))
        yield from status.put_in(state, who, "dead")
        return
    kind = find_class(who.words.get("class", ""))
    after = _by_class(who, kind, was, was - count) if kind else who
    after, left = replace(after, stats=after.stats | {"level": was - count}), f"level {was - count}"
    if who.hp is not None and who.max_hp is not None:
        lost = who.max_hp * count // was
        after = replace(after, hp=max(0, who.hp - lost), max_hp=who.max_hp - lost)
        left += f", {after.hp}/{after.max_hp} hp"
        yield Meant(who.id, do.Deed("maximum"))
    yield Changed(after)
    yield Noted(f"{who} loses {counted(count, 'level')}{private(f': {left}', who.id)}.", (who.id,))
    if not kind:
        yield Noted(f"{who} has no old-school class, so attacks, saves and spells are yours to change.", secret=True)
    if who.member:
        yield Noted(f"The party {who.member[0]} keeps {who}'s old level until you save it again.", secret=True)
    yield from dying.follow_hit_points(state, who.id)


def _by_class(who: Combatant, kind: Class, was: int, now: int) -> Combatant:
    """By the difference between two rows of the table, so that their own bonuses stay."""
    worse = {name: figure - kind.stats_at(was)[name] for name, figure in kind.stats_at(now).items()}
    weapons = tuple(
        each if each.bonus is None else replace(each, bonus=each.bonus - int(worse["thac0"])) for each in who.weapons
    )
    uses, fewer = dict(who.uses), dict(enumerate(kind.slots_at(now), 1))
    for level, had in enumerate(kind.slots_at(was), 1):
        if old := uses.pop(slot_name(level), None):
            most = old.most - had + fewer.get(level, 0)
            uses |= {slot_name(level): Counter(min(old.left, most), most, old.per)} if most > 0 else {}
    stats = {name: figure + worse.get(name, 0) for name, figure in who.stats.items()}
    return replace(who, stats=stats, weapons=weapons, uses=uses)
