"""How a typed ability was understood, in whole sentences."""

from msgspec import Struct

from fracas.model.ability import AREAS, Ability, Act, ActKind, AnyStep, Limit, PutOn, Saving, damage_in
from fracas.model.meaning import Meaning, When
from fracas.model.notation import PLURALS, lasts_text, modifier_text
from fracas.model.stats import ABILITIES, SYNONYMS
from fracas.model.text import counted, listed

STATS = {short: full.capitalize() for full, short in SYNONYMS.items() if short in ABILITIES}
WHOM = {
    "": "Whoever is named, or else its user",
    "self": "Its user",
    "area": "Everyone in an area",
    "all enemies": "All enemies in an area",
    "all allies": "All allies in an area",
    "attacker": "The attacker",
}
COSTS = {
    "action": "An action",
    "bonus action": "A bonus action",
    "reaction": "A reaction",
    "free": "No action",
    "lair": "A lair action",
}
REFILLS = {
    "turn": "on each of its turns",
    "any turn": "on anyone's turn",
    "round": "a round",
    "short rest": "between rests",
    "day": "a day",
    "never": "in all",
}
ACTS: dict[ActKind, str] = {
    "damage": "takes {amount} {word} damage",
    "heal": "regains {amount} hit points",
    "temp": "gains {amount} temporary hit points",
    "max hp": "has its hit point maximum changed by {amount}",
    "drain": "loses as much from its maximum as the {word} damage that it took",
    "drain levels": "is drained of levels: {amount}",
    "flees": "leaves the fight",
    "revive": "comes back to life with {amount} hp",
    "stabilise": "becomes stable",
    "dies": "dies",
    "drops": "drops to 0 hit points",
    "end": "is no longer {word}",
    "regain": "regains {amount} {word}",
    "attack with": "is attacked with {word}",
    "halve": "takes half the damage",
    "reduce": "takes {amount} less damage",
    "stop": "stops the blow",
    "tip": "wins a tie, or adds {amount} to the damage roll",
    "succeed": "makes the save instead",
    "reroll": "rolls the save again",
    "survive": "stays at {amount} hp",
    "counter": "has its spell countered",
    "counter by level": "has its spell countered, with a roll if that is of a higher level",
}


class Explained(Struct, frozen=True):
    label: str
    text: str


def explained(ability: Ability) -> list[Explained]:
    acts = not (ability.always_on or ability.only_a_pool)
    parts = {
        "Is": [_kind(ability)],
        "When": _trigger(ability),
        "Takes": _whom(ability) if ability.whom or (acts and not ability.trigger and ability.does_something) else [],
        "Does": _doing(ability),
        "Costs": _price(ability, acts),
        "Left to you": [ability.note or ("All of it" if ability.by_hand else "")],
    }
    return _in_sentences(parts)


def explained_meaning(meaning: Meaning) -> list[Explained]:
    gives = listed(map(modifier_text, meaning.modifiers), most=100)
    return _in_sentences({"Is": ["A condition"], "Gives": [gives], "Left to you": [meaning.note]})


def _in_sentences(parts: dict[str, list[str]]) -> list[Explained]:
    said = {label: [each.removesuffix(".") for each in sentences if each] for label, sentences in parts.items()}
    return [
        Explained(label, " ".join(f"{each[0].upper()}{each[1:]}." for each in sentences))
        for label, sentences in said.items()
        if sentences
    ]


def _kind(ability: Ability) -> str:
    if ability.level is not None:
        return f"A spell of level {ability.level}" if ability.level else "A cantrip"
    if ability.only_a_pool:
        return "A pool of uses that other abilities spend"
    if ability.always_on:
        return "A trait that is always on"
    if ability.is_trait:
        return "A magical trait" if ability.magic else "A trait"
    return "A magical ability" if ability.magic else "An ability"


def _trigger(ability: Ability) -> list[str]:
    if not ability.trigger:
        return [f"only{_if(ability.when)}"] if ability.when else []
    moment = ability.trigger.replace("I hit", "it hits").replace("I kill", "it kills")
    how = "It goes off only if it is preset or called out" if ability.chosen else "It goes off by itself"
    return [
        f"{moment}{' in melee' if ability.in_melee else ''}{_if(ability.when)}",
        f"{how}{', even at 0 hit points' if ability.even_at_zero else ''}",
        "It starts preset" if ability.preset else "",
    ]


def _reach(feet: int | None) -> str:
    if feet is None:
        return ""
    return f", within {feet} feet" if feet else ", by touch"


def _whom(ability: Ability) -> list[str]:
    whom = WHOM.get(ability.whom) or (
        f"One {ability.whom}" if ability.count == "1" else f"Up to {ability.count} {PLURALS[ability.whom]}"
    )
    pool = ability.hit_points
    return [
        whom + _reach(ability.range),
        f"{ability.more_targets} more for each higher slot level" if ability.more_targets else "",
        f"Only {listed(ability.only, 'or')}" if ability.only else "",
        f"Never {listed(ability.never, 'or')}" if ability.never else "",
        f"As many as fit in {pool.amount} {pool.word or 'hit points'}{_growth(pool)}" if pool else "",
        "Always at least one" if ability.at_least_one else "",
        f"One of {ability.or_one_of}+1 Hit Dice only if it is named alone" if ability.or_one_of else "",
        f"Those for whom one roll of {ability.roll} reaches {ability.against}" if ability.roll else "",
        f"{ability.times} rays or darts, dealt round the targets" if ability.times else "",
    ]


def _doing(ability: Ability) -> list[str]:
    bonus = f" {ability.test_bonus:+}" if ability.test_bonus else ""
    sign = "" if ability.bonus.startswith("-") else "+"
    to_hit = f"attack at {sign}{ability.bonus}" if ability.bonus else "spell attack"
    return [
        f"Its user has to roll under {ability.test}{bonus}" if ability.test else "",
        f"A {ability.attack} {to_hit} has to hit" if ability.attack else "",
        *(sentence for step in ability.steps for sentence in _step(step, _target(ability))),
        "A miss still deals half" if ability.half_on_miss else "",
        f"It gives: {listed(map(modifier_text, ability.modifiers), most=100)}" if ability.modifiers else "",
        f"It lasts {lasts_text(ability.lasts)}" if ability.lasts else "",
    ]


def _target(ability: Ability) -> str:
    on_its_owner = ability.trigger not in ("", "at enemy turn start", "when I hit", "when an enemy casts")
    if ability.whom == "self" or (on_its_owner and not ability.whom):
        return "its user"
    return "each target" if ability.whom in AREAS or ability.count not in ("", "1") else "the target"


def _against(save: Saving) -> str:
    if save.dc:
        return f" against DC {save.dc}"
    return " against the spell DC" if save.stat in STATS else ""


def _damage_on_success(save: Saving) -> str:
    if save.spares == "half":
        return "half"
    return "no" if save.spares or damage_in(save.fails) else ""


def _step(step: AnyStep, target: str) -> list[str]:
    if not isinstance(step, Saving):
        return [_outcome(step, target)]
    save = f"makes a {STATS[step.stat]} save" if step.stat in STATS else f"saves ({step.stat})"
    spared = _damage_on_success(step)
    return [
        f"{target} {save}{_against(step)}{f' at {step.bonus:+}' if step.bonus else ''}" + _if(step.when),
        *(
            f"{failing}, {', and '.join(_outcome(each, 'it') for each in steps)}"
            for failing, steps in (("If it fails", step.fails), ("If it fails by 5 or more", step.fails_badly))
            if steps
        ),
        f"If it succeeds, it takes {spared} damage" if spared else "",
        "One success makes it immune from then on" if step.then_immune else "",
    ]


def _outcome(step: Act | PutOn, target: str) -> str:
    who = "its user" if step.on_self else target
    if isinstance(step, PutOn):
        return f"{who} {_effect(step)}{_if(step.when)}"
    row = f"a d6 read on the row {'/'.join(map(str, step.row))}{', past armour,' if step.past_armour else ''} as"
    does = ACTS[step.kind].format(amount=row if step.row else step.amount, word=step.word)
    return f"{who} {' '.join(does.split())}{_growth(step)}{_if(step.when)}"


def _effect(step: PutOn) -> str:
    lasts = lasts_text(step.lasts).replace(" my ", " its user's ") if step.lasts else "until that is cleared"
    save = " ".join(filter(None, (STATS.get(step.stat, step.stat), "save", step.dc and f"against DC {step.dc}")))
    details = [
        " ".join(filter(None, ("takes", step.damage, step.damage_type, "damage each turn"))) if step.damage else "",
        f"a {save} at the end of each of its turns ends it" if step.save_ends else "",
        "it saves again when damaged" if step.save_on_damage else "",
        "damage ends it" if step.ends_on_damage else "",
        f"the DC to escape is {step.escape}" if step.escape else "",
    ]
    span = "for " if step.lasts and step.lasts.amount else ""
    return "; ".join(filter(None, [f"is {step.label} {span}{lasts}", *details]))


def _growth(step: Act) -> str:
    every = "each higher slot level" if step.levels == 1 else f"every {step.levels} higher slot levels"
    more = f", and {step.more} more for {every}" if step.more else ""
    return more + (", with more dice at levels 5, 11 and 17" if step.grows else "")


def _if(whens: tuple[When, ...]) -> str:
    return "".join(f" {'unless' if each.unless else 'if'} {' or '.join(each.facts)}" for each in whens)


def _how_often(ability: Ability) -> str:
    if ability.limit:
        return _uses(ability.limit)
    return "At will" if ability.at_will else ""


def _price(ability: Ability, acts: bool) -> list[str]:
    cost = COSTS.get(ability.cost) or counted(ability.legendary, "legendary action")
    higher = "" if ability.own_slot else " or higher"
    slot = f"a slot of level {ability.level}{higher}" if ability.level else "a spell slot"
    spent = [
        lasts_text(ability.takes) if ability.takes else "",
        cost if acts and not ability.takes and (ability.cost != "action" or not ability.trigger) else "",
        slot if ability.needs_slot else "",
        f"{ability.spends} {ability.pool}" if ability.pool else "",
        f"{ability.hp_cost} hp" if ability.hp_cost else "",
        ability.forgoes,
        "concentration" if ability.concentration else "",
    ]
    return [
        listed(filter(None, spent)),
        _how_often(ability),
        f"It is cast at level {ability.cast_at}" if ability.cast_at else "",
        f"While it lasts, using it again takes {COSTS[ability.repeats].lower()}" if ability.repeats else "",
    ]


def _uses(limit: Limit) -> str:
    if limit.per == "recharge":
        return f"Once used, it comes back on a d6 of {limit.amount}{'' if limit.amount == '6' else ' or more'}"
    return f"{limit.amount} {'use' if limit.amount == '1' else 'uses'} {REFILLS[limit.per]}"
