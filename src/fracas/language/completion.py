"""What could come next in a half-typed line."""

import re
from collections.abc import Callable, Mapping, Sequence

from fracas.books import lookup
from fracas.books.catalog import rule_set_of_creature
from fracas.books.rule_set import RuleSet
from fracas.language.grammar import VERBS
from fracas.language.help import TOPICS
from fracas.language.sentences import verb_of
from fracas.language.traits import KEYS
from fracas.model.armour import ARMOUR
from fracas.model.combatant import FLAGS, QUALITIES
from fracas.model.state import FIRST_EDITION
from fracas.model.text import name_key
from fracas.model.view import View

TRAITS = (*FLAGS, *(f"{key}=" for key in KEYS))
NAME_FIRST = re.compile(r"\S+ \[?(NAME|WHO|SIDE|A)\b")
KNOWS = re.compile(r'knows="?(?:[^"=]*,)?\s*([^",=]*)$')
ATTACK = re.compile(r'attack=(?:"(?:[^"=]* as )?|(?![^"]* ))([^"=]*)$')
NAME_AFTER = (",", "of", "before", "after", "concentration", "defend")
LookUp = Callable[[str, str], Sequence[str]]


def complete(line: str, view: View, for_gm: bool, known: Mapping[str, Sequence[str]] | LookUp) -> list[tuple[int, str]]:
    """Each offer, with how many characters at the end of the line it replaces.

    `known` has the words that only the fight knows, by verb: the ids for `system`, say. If it is a function, it is
    given the verb and the start of the word, and only where one of its words can follow.
    """
    look_up: LookUp = known if callable(known) else lambda verb, typed: known.get(verb, ())
    names = [who.name for who in view.combatants if who.status not in ("dead", "fled")]
    names += [who.name for who in view.combatants if who.status in ("dead", "fled")]
    starts = [0, *(match.end() for match in re.finditer(r"[\s,:]+", line))]
    offers: dict[str, tuple[int, str]] = {}
    for start in starts[-4:]:  # a name may have spaces in it
        typed = line[start:]
        for word in _words_after(line[:start], typed, view, names, for_gm, look_up):
            if fits(word, typed):
                offers.setdefault(word, (len(line) - start, word))
    return list(offers.values())


def fits(word: str, typed: str) -> bool:
    word, typed = word.casefold(), typed.casefold()
    return word.startswith(typed) or word.replace(" ", "").startswith(typed)


def _words_after(before: str, typed: str, view: View, names: list[str], for_gm: bool, look_up: LookUp) -> Sequence[str]:
    name = verb_of(before)
    if not name:
        if before.strip().casefold() not in ("", "force") and not before.rstrip().endswith(":"):
            return ()
        verbs = [verb.name for verb in VERBS.values() if (for_gm or verb.players) and (verb.actor or ":" not in before)]
        actors = [] if ":" in before else [f"{who}:" for who in dict.fromkeys((*view.up, *names))]
        return [*verbs, "force", *actors] if for_gm else [*verbs, *actors]
    usage = VERBS[name].usage
    last = "," if before.rstrip().endswith(",") else before.split()[-1].casefold()
    if name == "add" and (last == name or last.isdigit()):
        return look_up(name, typed)
    known = look_up(name, typed) if name != "add" else ()
    if name == "help":
        return [*VERBS, *TOPICS]
    if name in ("choose", "declare"):
        return [option for ask in view.asks for option in ask.options]
    if name == "roll" and last in (name, ","):
        return [ask.who for ask in view.asks]
    zones = [zone.name for zone in view.zones]
    if name in ("cast", "use", "react") and last == name:
        return [*_abilities(before, view, name), *(_keywords(usage, name) if name == "react" else ())]
    if name in ("cast", "use"):
        return [*names, *zones, "party", "foes"] if last in ("on", ",") else ["on", "at level"]
    if name in ("add", "set") and for_gm and (knows := KNOWS.search(before + typed)):
        return _in_the_books(view, knows[1], typed)
    rules = rule_set_of_creature(view.rules)
    if name in ("add", "set") and rules and rules.weapons and (attack := ATTACK.search(before + typed)):
        return _weapons(rules, attack[1], typed)
    stat_is_next = last not in (name, ",") if name == "save" else last == "save"
    if rules and rules.tested and stat_is_next:
        return rules.tested
    if name in ("move", "border") or last == "in" or (name == "place" and last != name):
        return [*zones, *(("move=", "sight=") if name == "border" else ())]
    if name in ("approach", "interact", "area", "range"):
        fixtures = [fixture.name for zone in view.zones for fixture in zone.fixtures]
        return [*fixtures, *names, *(zones if name in ("area", "range") else ())]
    if last == "with":
        return [attack.name for who in view.combatants if who.name in view.up for attack in who.attacks or ()]
    if (last == name and NAME_FIRST.match(usage)) or last in NAME_AFTER or name == "swap":
        return [*names, *known, "party", "foes"]
    if name in ("clear", "spend"):
        named = [who for who in view.combatants if who.name.casefold() in before.casefold()] or view.combatants
        return [label for who in named for label in (*who.effects, *(who.counters or ()))]
    extra: Sequence[str] = lookup.labels(view.rules, _edition(view)) if name in ("effect", "meaning") else ()
    if name in ("add", "set") and last != name:
        extra = (*_stats(rules), *TRAITS) if rules else TRAITS
    has_amount = any(map(str.isdigit, before))
    return [*known, *extra, *(word for word in _keywords(usage, name) if has_amount or word not in QUALITIES)]


def _keywords(usage: str, name: str) -> list[str]:
    words = re.findall(r"\b[0-9]*[a-z]+[0-9]*\b(?<!\b[a-z])", usage.removeprefix(name))
    return [word for word in words if word not in ("flag", "stat", "value", "type")]


def _abilities(before: str, view: View, verb: str) -> list[str]:
    """Those of the one who is named or up, with the ones that are ready first."""
    actor = name_key(before.partition(":")[0].strip(' "').removeprefix("force ")) if ":" in before else ""
    users = [who for who in view.combatants if (name_key(who.name).startswith(actor) if actor else who.name in view.up)]
    every = [each for who in users for each in who.abilities or () if each.kind != "trait"]
    if verb == "react":
        return [each.name for each in every if each.kind in ("reaction", "free")]
    fitting = (each for each in every if (each.level is None) == (verb == "use"))
    return [each.name for each in sorted(fitting, key=lambda each: not each.ready)]


def _in_the_books(view: View, begun: str, typed: str) -> list[str]:
    """`begun` is the name that is being typed in a `knows=`, and `typed` what an offer takes the place of."""
    if not (begun and typed.endswith(begun)):
        return []
    lead = typed[: -len(begun)]
    return [lead + each for each in lookup.ability_names(view.rules, _edition(view))] if "," not in lead else []


def _stats(rules: RuleSet) -> list[str]:
    """By the game's own words for them."""
    spelt = {stat: word for word, stat in reversed(rules.synonyms.items()) if stat == ARMOUR}
    own = [name if each.yes_or_no else f"{spelt.get(name, name)}=" for name, each in rules.stats.items()]
    return [*own, f"{rules.hit_points.casefold()}="] if own else []


def _weapons(rules: RuleSet, begun: str, typed: str) -> list[str]:
    """`begun` is the name that is being typed in an `attack=`, and `typed` what an offer takes the place of."""
    lead = typed[: len(typed) - len(begun)]
    if not (rules.weapons and typed.endswith(begun)) or " " in lead:
        return []
    return [lead + (each.name.replace(" ", "") if lead.endswith("=") else each.name) for each in rules.weapons.table]


def _edition(view: View) -> str:
    return view.options.get("edition", FIRST_EDITION)
