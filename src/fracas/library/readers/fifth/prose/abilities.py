"""All the traits and actions of one stat block, as its abilities, riders and spells."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from fracas.books.notation.abilities import read_ability
from fracas.language.weapons import read_weapon
from fracas.library.readers.fifth.attacks import HIT, read_attacks
from fracas.library.readers.fifth.prose import actions, traits
from fracas.library.readers.fifth.prose.heading import COSTS, demand_in, name_in, price_in
from fracas.library.readers.fifth.prose.hits import with_hit
from fracas.library.readers.fifth.prose.spells import Casting
from fracas.library.readers.fifth.prose.wording import SAVE, Sentence, Wording, plain, written
from fracas.library.readers.fifth.values import MOST_ENTRIES, Entry
from fracas.model import limits
from fracas.model.ability import Ability, Act, Limit
from fracas.model.combatant import Weapon
from fracas.model.creature import Creature
from fracas.model.errors import Malformed
from fracas.model.meaning import plain_name
from fracas.model.notation import ability_line, limit_text, weapon_text

SECTIONS = ("Actions", *COSTS, "Spells")
_LIMITING = {"limit", "pool", "level"}  # the parts of a price that run out
_OPTION = re.compile(
    r"(?m)^\W{0,4}((?:[A-Z][\w'-]*)(?: (?:[A-Z][\w'-]*|of|the)){0,4}(?: \([^()]{1,40}\))?)[.:][*_]* +(?=\S)"
)
_HAS_OPTIONS = re.compile(r"\b(?:following(?! spells| effect\.)|below|at random)\b")
_MULTIATTACK = re.compile("multi-? ?attack", re.I)
_NO_ABILITY = re.compile(rf"{_MULTIATTACK.pattern}|.*legendary action|lair actions?$|(?:\S+ ){{8}}", re.I)
_OF_2024 = re.compile(r"Attack Roll:|Saving Throw: DC")


def with_abilities(creature: Creature, sections: dict[str, list[Entry]]) -> Creature:
    """Its weapons are those that `read_attacks` found, with all of a hit's damage in one sum."""
    return _Entries(creature, sections).read()


def _edition_of(text: str) -> str:
    return "2024" if _OF_2024.search(re.sub("[*_]", "", text)) else "2014"


class _Entries:
    def __init__(self, creature: Creature, sections: dict[str, list[Entry]]) -> None:
        self.creature = creature
        self.entries = {title: sections.get(title, [])[:MOST_ENTRIES] for title in SECTIONS}
        proses = [entry.prose for entries in self.entries.values() for entry in entries]
        self.wording = Wording(creature.name, proses)
        self.casting = Casting(_edition_of(" ".join(proses)))
        self.weapons = {weapon.name: weapon for weapon in creature.weapons}
        self.hits_read: set[str] = set()
        self.found: dict[str, Ability] = {}

    def read(self) -> Creature:
        for section, entries in self.entries.items():
            if section == "Spells" and entries:
                entries = [Entry("Spellcasting", "\n".join(": ".join(filter(None, each)) for each in entries))]
            for entry, pool in _with_options(entries, section):
                self._entry(entry, section, pool)
        casting, stats = self.casting, self.creature.stats
        for spell in casting.unknown:
            self.found.setdefault(plain_name(spell.name), _checked(spell, ""))
        if casting.ability in stats:
            casting.stats["spell_mod"] = (stats[casting.ability] - 10) // 2
        return replace(
            self.creature,
            stats=casting.stats | stats,
            weapons=tuple(self.weapons.values()),
            abilities=tuple(self.found.values())[: limits.ABILITIES // 2],
            knows=tuple(known for key, known in casting.knows.items() if key not in self.found),
            spell_slots=casting.spell_slots,
        )

    def _entry(self, entry: Entry, section: str, pool: str | None) -> None:
        name, price = name_in(entry.name), price_in(entry.name, section)
        if section == "Lair Actions" and not name and re.search(r"[0-9]d[0-9]|DC", entry.prose):
            name = f"Lair action {sum(each.cost == 'lair' for each in self.found.values()) + 1}"
        if _MULTIATTACK.match(name) and (more := actions.read_follow_up(self.wording.sentences(entry.prose))):
            self._keep(more, more.note)
        if not any(map(str.isalpha, name)) or _NO_ABILITY.match(name):
            return
        if pool == name:
            self._keep(Ability(name, limit=price["limit"]), "")
            return
        if pool and "limit" not in price:
            price |= {"pool": pool.casefold(), "spends": "1"}
        sentences, once = actions.once_a_round(self.wording.sentences(entry.prose))
        if once:
            price.setdefault("limit", Limit("turn"))
        if self._attack(entry, name, price) or self._spellcasting(name, entry, sentences, price):
            return
        text = " ".join(filter(None, (demand_in(entry.name), written(sentences))))
        ability = self._ability(name, sentences, section) or Ability(name, note=text, by_hand=True)
        if demand_in(entry.name) and ability.note != text:
            ability = replace(ability, note=f"{demand_in(entry.name)} {ability.note}".strip())
        if "concentration" in entry.name.lower() and actions.can_concentrate(ability):
            ability = replace(ability, concentration=True)
        self._keep(_priced(ability, price), text)

    def _ability(self, name: str, sentences: list[Sentence], section: str) -> Ability | None:
        weapons, is_set_off = list(self.weapons), section in actions.SET_OFF
        if not is_set_off:
            return (
                self._another_action(name, sentences)
                or actions.read_vanishing(name, sentences)
                or actions.read_attack_with(name, sentences, weapons)
                or actions.read_action(name, sentences, weapons, section)
            )
        has_save = re.search(SAVE, plain(sentences[:2]))
        return (
            (None if has_save else traits.read_trait(name, sentences))
            or actions.read_vanishing(name, sentences)
            or actions.read_action(name, sentences, weapons, section)
            or (traits.from_the_book(name, sentences, self.casting.edition) if section == "Traits" else None)
        )

    def _another_action(self, name: str, sentences: list[Sentence]) -> Ability | None:
        """As in "The lich uses its Paralyzing Touch"."""
        used = re.fullmatch(r"(?:self )?uses (?:its |her |his )?([a-z' -]+?)(?: action| ability)?", plain(sentences))
        if not used or not (other := self.found.get(plain_name(used[1]))) or other.is_trait:
            return None
        shared = {"pool": other.name.casefold(), "spends": "1", "limit": None} if other.limit else {}
        return replace(other, name=name, cost="action", **shared)

    def _attack(self, entry: Entry, name: str, price: dict[str, Any]) -> bool:
        """A rider for its weapon. One with a price is an ability, so that it can't be swung for free."""
        if not (attacks := read_attacks(entry, [])):
            return False
        parts = HIT.split(re.sub("[*_]", "", entry.prose), maxsplit=1)
        hit = self.wording.sentences(parts[1]) if len(parts) > 1 else []
        is_limited = bool(price.keys() & _LIMITING)
        for fresh in (attack.weapon for attack in attacks):
            names = (entry.name, fresh.name) if fresh.name in self.hits_read else (fresh.name,)
            key = next((each for each in names if each in self.weapons and each not in self.hits_read), None)
            if key and not is_limited:
                self.hits_read.add(key)
                self.weapons[key] = _armed(self.weapons[key], fresh, hit)
            elif is_limited or price["cost"] in ("legendary", "reaction"):
                self._keep(_priced(_as_ability(name, _armed(fresh, fresh, hit)), price), " ".join(entry.prose.split()))
                if key and is_limited and len(self.weapons) > 1:
                    del self.weapons[key]
                break
        return True

    def _spellcasting(self, name: str, entry: Entry, sentences: list[Sentence], price: dict[str, Any]) -> bool:
        casting = self.casting
        casts = re.search(r"spell ?cast|\bcasts?\b|\bspells\b", f"{name} {entry.prose[:600]}", re.I)
        if casts and casting.read_list(entry.prose[: limits.NOTE]):
            casting.read_figures(plain(sentences))
            return True
        if not (spells := casting.cast_by(sentences)):
            if re.search("spell ?casting", name, re.I):
                casting.read_figures(plain(sentences))
            return False
        limit, cost = price.get("limit"), price["cost"]
        more = [each for each in sentences if re.search(r"twice|duration|replace|ends?\b|\bonly\b", each.plain)]
        as_it_is = cost == "free" or (plain_name(name) == plain_name(spells[0].name) and cost == spells[0].cost)
        if len(spells) == 1 and as_it_is and not more and (not limit or limit.per in ("day", "short rest", "recharge")):
            level = f"at level {spells[0].cast_at}" if spells[0].cast_at else ""
            casting.know(spells[0].name, limit_text(limit) if limit else "at will", level)
            return True
        if limit and len(spells) > 1:
            self._keep(Ability(name, limit=limit), "")
            price = {key: price[key] for key in price.keys() - {"limit"}} | {"pool": name.casefold(), "spends": "1"}
        for spell in spells:
            own_name = name if len(spells) == 1 else spell.name
            if plain_name(own_name) in casting.knows:
                own_name = f"{own_name} ({name.lower() if len(spells) > 1 else cost})"[: limits.NAME]
            free = bool(spell.level) and not price.keys() & {"limit", "pool"}
            spell = replace(spell, name=own_name, at_will=free, note=f"{spell.note} {written(more)}".strip())
            self._keep(replace(spell, **(price | ({"cost": spell.cost} if cost == "free" else {}))), written(sentences))
        return True

    def _keep(self, ability: Ability, text: str) -> None:
        if plain_name(ability.name) in self.found:
            ability = replace(ability, name=f"{ability.name[: limits.NAME - 15]} ({ability.cost})")
        self.found.setdefault(plain_name(ability.name), _checked(ability, text))


def _with_options(entries: list[Entry], section: str) -> Iterator[tuple[Entry, str | None]]:
    """Each with the name of the line whose uses it shares, as the breaths of "Breath Weapons (Recharge 5-6)" do."""
    pool, noun = None, ""
    for entry in entries:
        opening, *parts = _OPTION.split(entry.prose[: limits.NOTE * 2])
        offers = _HAS_OPTIONS.search(opening) and section != "Traits" and not re.search("DC ?[0-9]|pells", opening)
        name = name_in(entry.name)
        if offers and not _NO_ABILITY.match(name) and (len(parts) > 2 or opening.rstrip().endswith((":", "weapons."))):
            pool = name if "limit" in price_in(entry.name, section) else None
            noun = name.lower()
            if pool:
                yield entry, pool
            yield from ((Entry(*each), pool) for each in zip(parts[::2], parts[1::2], strict=True))
        else:  # in pasted text, options look like any other action, but share a word with their heading
            pool = pool if name and name.split()[-1].lower() in noun else None
            yield entry, pool


def _armed(weapon: Weapon, fresh: Weapon, hit: list[Sentence]) -> Weapon:
    """`fresh` is as the prose has it. Damage that a GM has changed since is all of the hit's plain damage."""
    read = with_hit(fresh, hit)
    rider = read.rider
    if _dice(weapon.damage) == _dice(fresh.damage):
        weapon = replace(weapon, damage=read.damage)
    elif rider:
        steps = tuple(each for each in rider.steps if not (isinstance(each, Act) and each.kind == "damage"))
        rider = replace(rider, steps=steps) if steps or rider.note else None
    if not rider:
        return weapon
    rider = replace(rider, note=rider.note[: limits.NOTE])
    try:
        rider = read_weapon(weapon_text(Weapon("hit", 0, "1", rider=rider))).rider
    except Malformed:
        return replace(weapon, damage=fresh.damage, rider=Ability(weapon.name, note=written(hit), by_hand=True))
    return replace(weapon, rider=rider and replace(rider, name=weapon.name))


def _dice(text: str) -> str:
    return re.sub(r"\b1d", "d", text.replace(" ", ""))


def _as_ability(name: str, weapon: Weapon) -> Ability:
    rider = weapon.rider or Ability(name)
    own = [Act("damage", weapon.damage, weapon.damage_type)] if weapon.damage else []
    return replace(
        rider, name=name, whom="creature", count="1", range=weapon.range or None, steps=(*own, *rider.steps),
        attack="ranged" if weapon.range else "melee", bonus="" if weapon.bonus is None else str(weapon.bonus),
    )  # fmt: skip


def _priced(ability: Ability, price: dict[str, Any]) -> Ability:
    if ability.always_on and price == {"cost": "free"}:
        return ability
    if price["cost"] == "free" and (ability.trigger or ability.cost != "action"):
        price = price | {"cost": ability.cost}
    if ability.pool:
        price = {key: value for key, value in price.items() if key != "limit"}
    return replace(ability, **price)


def _checked(ability: Ability, text: str) -> Ability:
    """As the notation reads its line. If it refuses that, the GM gets the text."""
    try:
        return read_ability(ability_line(replace(ability, note=ability.note[: limits.NOTE])))
    except Malformed:
        price = {key: getattr(ability, key) for key in ("cost", "legendary", "limit")}
        return Ability(ability.name, note=text[: limits.NOTE].strip(), by_hand=True, **price)
