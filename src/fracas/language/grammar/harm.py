"""The commands that hurt and heal."""

import re
from typing import NamedTuple

from fracas.language.game_stats import rules_of
from fracas.language.phrase import Phrase, Token, anything, checked_amount, is_amount, is_integer
from fracas.language.slips import misspelt_damage_type
from fracas.language.verbs import verb
from fracas.model import commands as do
from fracas.model import limits
from fracas.model.combatant import QUALITIES
from fracas.model.effect import CATEGORIES, DAMAGE_TYPES, Save
from fracas.model.errors import Malformed, nearest
from fracas.model.stats import ABILITIES, SYNONYMS

GROUP = "Harm"
EDGES = {"adv": 1, "advantage": 1, "dis": -1, "disadvantage": -1}
ADDED_DICE = re.compile(r"[-+][0-9]{0,2}d[0-9]{1,3}")
ATTACK_EXTRA = re.compile(rf"[-+][0-9]{{0,6}}|{ADDED_DICE.pattern}|[x×][0-9]{{1,2}}|{'|'.join(EDGES)}|charging")
NOT_TYPES = ("half", "halved", "double", "doubled", "crit", "critical", "negates")
SAVES = {
    **SYNONYMS,
    **{"poison": "death", "wand": "wands", "petrify": "paralysis", "stone": "paralysis", "spell": "spells"},
}


def read_save(phrase: Phrase) -> Save:
    """What follows the word `save`."""
    phrase.take("vs", "against")
    token = phrase.peek()
    if not (token and token.word.isidentifier()):
        phrase.expected("a stat to save with")
    word, rules = phrase.token("a stat").word, rules_of(phrase)
    if rules and (own := rules.synonyms.get(word, SYNONYMS.get(word, word))) in rules.tested:
        return _how(phrase, own, None, _bonus(phrase))
    stat = SAVES.get(word, word)
    phrase.take("dc")
    bonus, dc = _bonus(phrase), None
    if stat not in CATEGORIES or (is_integer(phrase.peek()) and not _is_bonus(phrase.peek())):
        dc = phrase.integer("the DC of the save")
    bonus += _bonus(phrase)
    jumbled = next((each for each in ABILITIES if sorted(each) == sorted(stat)), None)
    if stat not in (*ABILITIES, *CATEGORIES) and (meant := jumbled or nearest(stat, (*ABILITIES, *SAVES), 0.8)):
        raise Malformed(f"There is no save called '{stat}'. Did you mean {meant}?")
    return _how(phrase, stat, dc, bonus)


def _how(phrase: Phrase, stat: str, dc: int | None, bonus: int) -> Save:
    words, dice = set(), []
    while word := phrase.take("half", "negates", *EDGES) or _added_dice(phrase):
        if word[0] in "+-":
            dice.append(word)
        words.add(word)
        bonus += _bonus(phrase)
    if {"half", "negates"} <= words:
        phrase.fail("A save gives `half` or `negates`, not both.")
    edges = {EDGES[each] for each in words if each in EDGES}
    return Save(stat, dc, "negates" not in words, sum(edges), bonus, " ".join(dice), len(edges) == 2)


def _is_bonus(token: Token | None) -> bool:
    return bool(token and is_integer(token) and token.word[0] in "+-")


def _bonus(phrase: Phrase) -> int:
    return phrase.integer("a bonus", -999, 999) if _is_bonus(phrase.peek()) else 0


def read_damage_type(phrase: Phrase, keywords: tuple[str, ...] = ("save",)) -> str:
    token = phrase.peek()
    if token and token.text.replace("-", "").isalpha() and not token.key and token.word not in keywords:
        if token.word in NOT_TYPES:
            phrase.fail(f"'{token.text}' is not a damage type. Give the amount as it is to be dealt, such as 8/2.")
        if token.word not in ("", *DAMAGE_TYPES) and (meant := nearest(token.word, DAMAGE_TYPES, 0.8)):
            raise Malformed(f"'{token.text}' is not a usual damage type. Did you mean {meant}? If not, quote it.")
        if token.word and (meant := misspelt_damage_type(token.word)):
            phrase.remark(f"'{token.text}' is taken for a damage type of your own. Did you mean {meant}?")
        return phrase.token("a damage type").text.casefold()
    return ""


def is_attack_extra(token: Token | None) -> bool:
    return bool(token and ATTACK_EXTRA.fullmatch(token.word))


def starts_attack_extras(token: Token | None) -> bool:
    return token is None or token.word == "with" or is_attack_extra(token)


class Extras(NamedTuple):
    """What may follow an attack, for this once."""

    weapon: str = ""
    edge: int = 0
    flat: bool = False  # both `adv` and `dis`
    bonus: int = 0
    dice: str = ""
    times: int = 1
    charging: bool = False


def read_attack_extras(phrase: Phrase, until: tuple[str, ...] = ()) -> Extras:
    weapon, edges, bonus, dice, times, charging = "", set(), 0, [], 1, False
    while (token := phrase.peek()) and token.word not in until:
        if phrase.take("with"):
            weapon = (
                ""
                if is_attack_extra(phrase.peek())
                else phrase.label("a weapon", lambda: is_attack_extra(phrase.peek()))
            )
        elif not is_attack_extra(token):
            phrase.expected("`with`, `adv`, `dis`, +N or xN")
        elif phrase.take("charging"):
            charging = True
        elif added := _added_dice(phrase):
            dice.append(added)
        elif (word := phrase.token("").word) in EDGES:
            edges.add(EDGES[word])
        elif word[0] in "+-":
            bonus += int(word) if word[1:] else int(f"{word}{phrase.integer('a bonus', high=999_999)}")
        elif not 1 <= (times := int(word[1:])) <= limits.TURNS:
            phrase.fail(f"One command makes 1 to {limits.TURNS} attacks.")
    return Extras(weapon, sum(edges), len(edges) == 2, bonus, " ".join(dice), times, charging)


def _added_dice(phrase: Phrase) -> str:
    """`+1d4`, or `- 1d4`, as it follows the d20 in a sum."""
    for length in (1, 2):
        text = "".join(token.word for token in phrase.tokens[phrase.at : phrase.at + length])
        if ADDED_DICE.fullmatch(text):
            phrase.at += length
            return f"{text[0]} {checked_amount(text[1:])}"
    return ""


@verb(
    GROUP,
    "attack NAME[, NAME ...] [with WEAPON] [adv|dis] [+N] [+DICE] [charging] [xN]",
    "attack Grik with sword adv +2",
    deed=True,
)
def attack(phrase: Phrase) -> list[do.Command]:
    """Make one attack on each who is named, or N with `xN`. It uses the first weapon that reaches, unless `with`
    names one. `charging` sets off a trait such as Charge, where there is no map to charge across."""
    targets: list[str] = []
    while not targets or phrase.take(",", "and"):
        targets.append(phrase.one(starts_attack_extras))
    weapon, edge, flat, bonus, dice, times, charging = read_attack_extras(phrase)
    actors = phrase.actors()
    if len(actors) * len(targets) * times > limits.LINES:
        phrase.fail(f"One line makes at most {limits.LINES:,} attacks.")
    attacks = (do.Attack(who, each, weapon, edge, bonus, dice, flat, charging) for who in actors for each in targets)
    return [each for each in attacks for _ in range(times)]


@verb(GROUP, "multiattack NAME [with WEAPON] [adv|dis] [+N] [+DICE] [charging]", "multiattack Grik", deed=True)
def multiattack(phrase: Phrase) -> list[do.Command]:
    """Make every attack of one attack action on a target. If it falls, the rest are left for another."""
    target = phrase.one(starts_attack_extras)
    weapon, edge, flat, bonus, dice, times, charging = read_attack_extras(phrase)
    if times != 1:
        phrase.fail("A multiattack has its own number of attacks. For another number, use `attack NAME xN`.")
    return [do.Attack(who, target, weapon, edge, bonus, dice, flat, charging, True) for who in phrase.actors()]


@verb(
    GROUP, "damage NAME[, NAME ...] AMOUNT [type] [magical] [SAVE]", "damage Grik, Ada 8d6 fire save dex 15", deed=True
)
def damage(phrase: Phrase) -> do.Command:
    """Deal a number or dice, rolled once for all. SAVE is `save STAT DC [half|negates] [adv|dis]`, or an old-school
    category as in `save breath`. A player's damage to someone else is a request to the GM."""
    who, amount = phrase.ids(is_amount), phrase.amount()
    phrase.take("damage")
    damage_type = read_damage_type(phrase)
    phrase.take("damage")
    qualities = tuple(iter(lambda: phrase.take(*QUALITIES), ""))
    save = read_save(phrase) if phrase.take("save") else None
    return do.Damage(who, amount, damage_type, save, phrase.source(), qualities=qualities)


@verb(GROUP, "heal NAME AMOUNT", "heal Ada 2d4+2", deed=True)
def heal(phrase: Phrase) -> do.Command:
    """Give back hit points, up to the maximum. Someone who is down gets up."""
    return do.Heal(phrase.ids(is_amount), phrase.amount(), phrase.source())


@verb(GROUP, "temp NAME AMOUNT", "temp Ada 5", deed=True)
def temp(phrase: Phrase) -> do.Command:
    """Give temporary hit points. They never add up: the higher stays. 0 takes them away."""
    return do.Temp(phrase.ids(is_amount), phrase.amount())


@verb(GROUP, "save NAME STAT DC [+N] [+DICE] [adv|dis]", "save Ada dex 15")
def save(phrase: Phrase) -> do.Command:
    """Call for a saving throw. The old-school categories need no DC: `death`, `wands`, `paralysis`, `breath` and
    `spells`. Nor does a stat that the rules roll under, such as `luck`. A number or dice with a sign is
    added to the roll."""
    return do.MakeSave(phrase.ids(anything), read_save(phrase))


@verb(GROUP, "morale [SIDE]", "morale foes")
def morale(phrase: Phrase) -> do.Command:
    """Check the morale of a side or a kind on 2d6. Those whose `morale` it beats flee."""
    if not phrase.peek():
        return do.Morale(tuple(each.id for each in phrase.roster.named if each.side != "party"))
    return do.Morale(phrase.ids())


@verb(GROUP, "stabilise NAME", "stabilise Ada")
def stabilise(phrase: Phrase) -> do.Command:
    """Stop the death saves of someone who is down."""
    return do.Stabilise(phrase.ids(leaving_out=("up", "stable", "dead", "fled")))


@verb(GROUP, "flee [NAME]", "flee Grik", deed=True)
def flee(phrase: Phrase) -> do.Command:
    """Leave the fight alive. `set NAME status=up` brings them back."""
    if phrase.peek():
        return do.Flee(phrase.ids(leaving_out=("down", "stable", "dead", "fled")))
    return do.Flee(tuple(each.id for each in phrase.named_actors if each.status == "up") or phrase.actors())


@verb(GROUP, "amend ENTRY|last AMOUNT|to NAME", "amend last 5")
def amend(phrase: Phrase) -> do.Command:
    """Correct an earlier damage or healing, or move it to someone else, and work out again the hit points that
    follow from it. `log` shows the numbers of the entries."""
    entry = None if phrase.take("last") else phrase.integer("the number of a log entry", 1)
    if phrase.take("to") and (phrase.peek(1) or not is_integer(phrase.peek())):
        return do.Amend(entry, 0, to=phrase.one())
    return do.Amend(entry, phrase.integer("the right amount"))
