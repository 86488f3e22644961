"""An item's description as plain prose, with the figures that Foundry would put in place of its [[commands]]."""

import re
from contextlib import suppress
from typing import NamedTuple

from fracas.dice.rolling import average
from fracas.library.readers.fifth.block import ABILITY_NAMES
from fracas.library.readers.fifth.foundry.activities import Activity
from fracas.library.readers.fifth.foundry.actor import Actor
from fracas.library.readers.fifth.foundry.items import system_of
from fracas.library.readers.fifth.nested import MOST_MARKUP, Record, text_at, without_html
from fracas.model.effect import DAMAGE_TYPES
from fracas.model.errors import Malformed

NAMES = {name[:3]: name.title() for name in ABILITY_NAMES}
COMMAND = re.compile(r"\[\[/?(\w*) ?((?:[^\[\]]|\[[^\[\]]{0,40}\]){0,300})\]\](?:\{([^{}]{0,200})\})?")
LINK = re.compile(r"[@&](\w{1,20})\[([^\[\]]{1,300})\](?:\{([^{}]{0,200})\})?")
SECRET = re.compile(r"<section[^<>]{0,100}secret[^<>]{0,100}>")
NOT_DICE = ("average", "extended", "long", "short", "temp", "healing", *DAMAGE_TYPES)


class Arguments(NamedTuple):
    """What follows a command's name, as in `[[/save dex dc=13 long]]`."""

    text: str

    @property
    def options(self) -> dict[str, str]:
        return dict(re.findall(r"(\w+)=(\S+)", self.text))

    @property
    def words(self) -> list[str]:
        return re.sub(r"\w+=\S+", "", self.text).split()


def attack_opening(attack: Activity) -> str:
    ways, distances = [], []
    if attack.reach:
        ways.append("Melee")
        distances.append(f"reach {attack.reach} ft.")
    if attack.range or not attack.reach:
        ways.append("Ranged")
    if attack.range:
        far = f"{attack.range}/{attack.long_range}" if attack.long_range else attack.range
        distances.append(f"range {far} ft.")
    kind = "Spell" if attack.is_spell_attack else "Weapon"
    return f"{' or '.join(ways)} {kind} Attack: {attack.to_hit:+} to hit, {' or '.join(distances)}, one target"


def damage_words(parts: list[tuple[str, str]]) -> str:
    """Without the last "damage"."""
    return " damage plus ".join(f"{amount_words(amount)} {kind}".strip() for amount, kind in parts)


def amount_words(amount: str) -> str:
    with suppress(Malformed):
        return f"{max(0, int(average(amount)))} ({amount})" if "d" in amount else amount
    return amount


def description_of(actor: Actor, item: Record, activities: list[Activity]) -> str:
    markup = text_at(system_of(item), "description.value")[:MOST_MARKUP]
    if actor.is_npc and (secret := SECRET.search(markup)):  # the stat block's words; the rest is for the players
        hidden = markup[secret.end() :].partition("</section>")[0]
        if without_html(hidden) and "Foundry Note" not in hidden:
            markup = hidden
        elif secret.start():
            markup = markup[: secret.start()]
    text = LINK.sub(lambda link: link[3] or _linked(actor, link[1], link[2]), without_html(markup))
    return COMMAND.sub(lambda found: _shown(actor, item, activities, found), text)


def _linked(actor: Actor, kind: str, target: str) -> str:
    if kind.lower() == "reference":
        return re.sub(r" ?\bapply=\w+|^\w+=", "", target)
    return text_at(actor.by_id.get(target.rpartition(".")[2]), "name")


def _shown(actor: Actor, item: Record, activities: list[Activity], found: re.Match[str]) -> str:
    command, given, label = found[1].lower(), Arguments(found[2]), found[3] or ""
    name, words, wanted = text_at(item, "name"), given.words, given.options.get("activity")
    chosen = [each for each in activities if text_at(each.fields, "_id") == wanted] or activities
    if command == "lookup":
        value = _looked_up(actor, item, chosen, "".join(words[:1]).lstrip("@")) or label
        if "lowercase" in words:
            return value.lower()
        return value.capitalize() if "capitalize" in words else value
    if label:
        return label
    if command == "item":
        return text_at(actor.by_id.get(" ".join(words).rpartition(".")[2]), "name") or " ".join(words)
    if command == "attack" and (attack := next((each for each in chosen if each.attack), None)):
        return attack_opening(attack) if "extended" in given.text else f"{attack.to_hit:+}"
    if command in ("damage", "heal", "healing"):
        return _damage_shown(actor, name, chosen, command, given)
    if command in ("save", "check", "skill"):
        return _dc_shown(actor, name, chosen, command, given)
    formula = given.text if command in ("r", "roll", "gmr", "br") else found[1] + given.text
    return actor.amount(formula.partition("#")[0], name) or formula


def _damage_shown(actor: Actor, name: str, activities: list[Activity], command: str, given: Arguments) -> str:
    options, words = given.options, given.words
    parts = next((each.damage for each in activities if each.damage), [])
    if formula := options.get("formula") or " ".join(word for word in words if word.lower() not in NOT_DICE):
        kind = options.get("type") or next((word for word in words if word.lower() in DAMAGE_TYPES), "")
        parts = [(actor.amount(formula, name), kind)]
    if command != "damage":
        parts = [(amount, "") for amount, _ in parts]
    return f"Hit: {damage_words(parts)} damage" if "extended" in given.text else damage_words(parts)


def _dc_shown(actor: Actor, name: str, activities: list[Activity], command: str, given: Arguments) -> str:
    options, words = given.options, given.words
    own_ability, own_dc = next(((each.save, each.dc) for each in activities if each.save), ("", 0))
    ability = options.get("ability") or next((word for word in words if word[:3].lower() in NAMES), own_ability)
    dc = options.get("dc") or next(filter(str.isdigit, words), str(own_dc))
    if command == "save":
        what, roll = NAMES.get(ability[:3].lower(), " ".join(words)), "saving throw"
    else:
        what, roll = " ".join(filter(str.isalpha, words)) or options.get("skill", ability), "check"
    if "long" in given.text:
        what += f" {roll}"
    return f"DC {actor.amount(dc, name)} {what}".removeprefix("DC 0 ")


def _looked_up(actor: Actor, item: Record, activities: list[Activity], path: str) -> str:
    if path in ("name", "item.name"):
        return actor.name if path == "name" else text_at(item, "name")
    for activity in activities:
        if path in ("save.dc.value", "save.dc.formula", "item.save.dc") and activity.dc:
            return str(activity.dc)
        if value := text_at(activity.fields, path):
            return value
    with suppress(Malformed):
        return text_at(system_of(item), path.removeprefix("item.")) or actor.value_of(path)
    actor.doubts.left_out.append(f"@{path[:40]} in {text_at(item, 'name')}, which can't be worked out")
    return ""
