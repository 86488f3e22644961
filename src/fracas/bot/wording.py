"""Slash commands written in Fracas's own language, and what each of their boxes could hold."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from fracas.bot.fitting import CHOICES, LABEL
from fracas.bot.moves import in_quotes
from fracas.home import catalog
from fracas.home.vocabulary import words_for
from fracas.language.completion import complete
from fracas.language.source import read_lines
from fracas.model import limits
from fracas.model.errors import Malformed
from fracas.model.view import AbilityView, CombatantView, View
from fracas.views.markup import length
from fracas.views.options import quoted

Boxes = dict[str, str]  # what was typed, by the name of each box that was filled in
EDGES = {"advantage": "adv", "disadvantage": "dis"}
COMMENT = re.compile("#(?![0-9])")  # which, bare, would swallow the boxes after it
DICE = re.compile("d[0-9%]", re.IGNORECASE)


def command_of(slash: str, boxes: Boxes, view: View) -> str:
    """A name that was picked is quoted. One that was typed is left for the parser, so that `gob1` and `1-3` work."""
    known = {*_places(view), *(who.name for who in view.combatants)}
    known |= {each.name for who in view.combatants for each in (*(who.attacks or ()), *(who.abilities or ()))}

    def names(box: str) -> str:
        typed = boxes.get(box, "").strip()
        parts = [typed] if typed in known else [each.strip() for each in typed.split(",")]
        if box in boxes and not any(parts):
            raise Malformed(f"The box `{box}` has no name in it.")
        return ", ".join(quoted(each) if each in known or COMMENT.search(each) else each for each in parts if each)

    def after(words: str, box: str) -> str:
        return f"{words} {names(box)}" if names(box) else ""

    actor = f"{names('who')}:" if names("who") else ""
    match slash:
        case "attack":
            verb = "multiattack" if boxes.get("all_attacks") == "True" else "attack"
            parts = [actor, after(verb, "target"), after("with", "weapon"), EDGES.get(boxes.get("edge", ""), "")]
        case "cast":
            parts = [actor, after("cast", "spell"), after("on", "on"), after("at level", "level")]
        case "use":
            parts = [actor, after("use", "ability"), after("on", "on"), after("for", "amount")]
        case "react":
            parts = [actor, after("react", "reaction"), names("ally"), boxes.get("when", "").replace("once", "")]
        case "queue":
            parts = [actor, "queue", boxes["commands"]]
        case "roll":
            parts = ["roll", _rolled(boxes, in_quotes(who) if (who := boxes.get("who", "")) in known else names("who"))]
        case "done":
            parts = ["done", names("who")]
        case _:
            parts = [boxes["command"]]
    if not read_lines(command := " ".join(filter(None, parts))):
        raise Malformed("There is no command in that. `help` lists them.")
    return command


def _rolled(boxes: Boxes, who: str) -> str:
    if len(boxes.keys() & {"faces", "total", "dice"}) > 1 or (who and "dice" in boxes):
        raise Malformed("Give the faces of your dice, or their total, or else only dice for Fracas to roll.")
    if "dice" in boxes and not DICE.search(boxes["dice"]):
        raise Malformed("The box `dice` is for such as 2d6. What you have rolled goes in `faces` or `total`.")
    if "faces" in boxes:
        return f"{who} nat {faces_in(boxes['faces'])}".strip()
    return f"{who} {boxes.get('total') or boxes.get('dice', '')}".strip()


def faces_in(typed: str) -> str:
    return " ".join(typed.replace(",", " ").replace("+", " ").split())


def completions(slash: str, box: str, boxes: Boxes, view: View, own: list[str], gm: bool) -> list[str]:
    """Whole values for that box, the likeliest first. `own` are the asker's characters."""
    typed = boxes.get(box, "")[: limits.LINE]
    if box in ("command", "commands"):
        return _fitting(_lines(typed, view, gm, partial(words_for, view.system) if gm else lambda verb, word: ()))
    people = {who.name: who for who in view.combatants}
    playable = [name for name in dict.fromkeys((*view.up, *people)) if name in people and (gm or name in own)]
    acting = [boxes["who"]] if boxes.get("who") in playable else playable[:1]
    actors = [people[name] for name in acting]
    abilities = sorted((each for who in actors for each in who.abilities or ()), key=lambda each: not each.ready)
    if box == "who":
        return ranked([*(ask.who for ask in view.asks if slash == "roll" and (gm or ask.who in own)), *playable], typed)
    if box in ("target", "on", "ally"):
        listed, comma, last = typed.rpartition(",")
        choices = [*_targets(view, actors, friends_first=box == "ally"), *(_places(view) if box == "on" else ())]
        picked = {each.strip() for each in listed.split(",")}
        return _fitting(f"{listed}{comma and ', '}{each}" for each in ranked(choices, last) if each not in picked)
    if box == "weapon":
        return ranked([each.name for who in actors for each in who.attacks or ()], typed)
    return ranked(_named_abilities(box, abilities, view), typed)


def _named_abilities(box: str, abilities: list[AbilityView], view: View) -> list[str]:
    if box == "reaction":
        own = [each.name for each in abilities if each.kind in ("reaction", "free")]
        return [*own, *(catalog.PRESETS if view.zones else ()), "none"]
    return [each.name for each in abilities if each.kind != "trait" and (each.level is None) == (box == "ability")]


def _targets(view: View, actors: list[CombatantView], friends_first: bool) -> list[str]:
    sides, zones = {who.side for who in actors}, {who.zone for who in actors}
    present = [who for who in view.combatants if who.status not in ("dead", "fled")]
    return [
        who.name
        for who in sorted(present, key=lambda who: ((who.side in sides) != friends_first, who.zone not in zones))
    ]


def _places(view: View) -> list[str]:
    return [zone.name for zone in view.zones]


def _lines(typed: str, view: View, gm: bool, known: Callable[[str, str], Iterable[str]]) -> list[str]:
    """What has been typed comes first, or Enter would send the first offer in its place."""
    start = max(typed.rfind(";"), -1) + 1
    offers = complete(typed[start:].lstrip(), view, gm, lambda verb, word: list(known(verb, word)))
    return [typed.strip(), *(typed[: len(typed) - replaces] + word for replaces, word in offers)]


def ranked(choices: Iterable[str], typed: str) -> list[str]:
    """Those that begin so, and then those that have each of its words in them."""
    words = typed.casefold().split()
    fitting = [each for each in choices if all(word in each.casefold() for word in words)]
    return _fitting(sorted(fitting, key=lambda each: not each.casefold().startswith(" ".join(words))))


def _fitting(values: Iterable[str]) -> list[str]:
    """One that is too long can't be cut, since it would then be another command."""
    return [each for each in dict.fromkeys(values) if 0 < length(each) <= LABEL][:CHOICES]
