"""Abilities, meanings and attacks, written as their one line. `books.notation` reads the same wordings back."""

from functools import lru_cache
from itertools import pairwise

from fracas.model.ability import Ability, Act, ActKind, AnyStep, Lasts, Limit, PutOn, Saving, Span, damage_in
from fracas.model.combatant import FIGURES, Weapon
from fracas.model.effect import DAMAGE_TYPES
from fracas.model.meaning import Meaning, Modifier, ModifierKind, When
from fracas.model.text import counted

# {signed} and {amount} are the formula. {stat}, {type} and {word} are the word, which the first two may leave out.
MODIFIERS: dict[ModifierKind, str] = {
    "attacks": "{signed} attacks",
    "advantage": "advantage on attacks",
    "disadvantage": "disadvantage on attacks",
    "attackers": "attackers have {signed}",
    "attackers advantage": "attackers have advantage",
    "attackers disadvantage": "attackers have disadvantage",
    "elusive": "attackers have no advantage",
    "saves": "{signed} {stat} saves",
    "save advantage": "advantage on {stat} saves",
    "save disadvantage": "disadvantage on {stat} saves",
    "fails saves": "fails {stat} saves",
    "evades": "evades {stat} saves",
    "ac": "{signed} ac",
    "least ac": "ac at least {amount}",
    "damage": "{signed} {type} damage",
    "attackers damage": "attackers deal {signed} {type} damage",
    "half damage": "deals half damage",
    "double damage": "deals double damage",
    "always hit": "attackers always hit",
    "critical dice": "{signed} critical dice",
    "critical on": "critical on {amount}",
    "exposed": "hits taken are critical",
    "magical": "magical attacks",
    "healing": "{signed} healing",
    "resist": "resist {word}",
    "immune": "immune {word}",
    "vulnerable": "vulnerable {word}",
    "absorb": "absorb {word}",
    "no actions": "no actions",
    "no reactions": "no reactions",
    "no movement": "no movement",
    "no healing": "no healing",
    "no spells": "no spells",
    "extra action": "extra action",
    "short rest slots": "slots return on a short rest",
    "counts as": "counts as {word}",
    "grants": "grants {word}",
    "ends once used": "ends once used",
    "ends on damage": "ends on damage",
    "ends on attacking": "ends on attacking",
    "ends by standing": "ends by standing",
}
ACTS: dict[ActKind, str] = {
    "heal": "heal {amount}",
    "temp": "temp {amount}",
    "max hp": "max hp {signed}",
    "drain": "drain {type} damage",
    "drain levels": "drain {amount} levels",
    "flees": "flees",
    "revive": "revive with {amount}",
    "stabilise": "stabilise",
    "dies": "dies",
    "drops": "drops to 0",
    "end": "end {word}",
    "regain": "regain {amount} {word}",
    "attack with": "attack with {word}",
    "halve": "take half damage",
    "reduce": "take {amount} less damage",
    "stop": "stop the blow",
    "tip": "win a tie or add {amount} to the damage roll",
    "succeed": "succeed instead",
    "reroll": "roll again",
    "survive": "stay at {amount} hp",
    "counter": "counter it",
    "counter by level": "counter it by level",
}
MOMENTS: dict[Span, str] = {
    "this turn": "this turn",
    "my start": "until start of my turn",
    "my end": "until end of my next turn",
    "their start": "until start of their turn",
    "their end": "until end of their next turn",
}
PLURALS = {"ally": "allies", "enemy": "enemies", "creature": "creatures"}
UNTIL_CLEARED = "until cleared"


def ability_line(ability: Ability) -> str:
    return f"{ability.name}: {ability_text(ability)}"


@lru_cache(maxsize=4096)  # every view of a sheet prints it
def ability_text(ability: Ability) -> str:
    """All that follows the name."""
    clauses = [*_kind(ability), *_targets(ability), *_what_it_does(ability), *_price(ability)]
    if ability.note or ability.by_hand:
        clauses.append(_note(ability.note, ability.by_hand))
    return ", ".join(filter(None, clauses)) or "action"


def meaning_line(meaning: Meaning) -> str:
    return f"meaning {meaning.label} = {meaning_text(meaning)}"


def meaning_text(meaning: Meaning) -> str:
    clauses = [modifier_text(each) for each in meaning.modifiers]
    if meaning.note:
        clauses.append(_note(meaning.note, by_hand=False))
    return ", ".join(clauses) or "nothing"


def weapon_text(weapon: Weapon) -> str:
    head = _words(
        weapon.name,
        "" if weapon.bonus is None else f"{weapon.bonus:+}",
        weapon.damage.replace(" ", ""),
        weapon.damage_type,
        *weapon.qualities,
        f"row {'/'.join(map(str, weapon.row))}" if weapon.row else "",
        *(_figure(word, field, getattr(weapon, field)) for word, field in FIGURES.items()),
        "reach" if weapon.reach else "",
        f"range {weapon.range}" if weapon.range else "",
        f"x{weapon.swings}" if weapon.swings > 1 else "",
    )
    if weapon.rider is None:
        return head
    rider = weapon.rider
    note = [_note(rider.note, rider.by_hand)] if rider.note or rider.by_hand else []
    return ", ".join([head, *_steps(rider.steps, after_damage=True), *map(_when, rider.when), *note])


def _figure(word: str, field: str, amount: int) -> str:
    if not amount:
        return ""
    return f"{word} {amount:+}" if field.endswith("bonus") else f"{word} {amount}"


def modifier_text(modifier: Modifier) -> str:
    text = _filled(MODIFIERS[modifier.kind], modifier.amount, modifier.word)
    return _words(text, "when needed" if modifier.when_needed else "", *map(_when, modifier.when))


def lasts_text(lasts: Lasts) -> str:
    if lasts.span in MOMENTS:
        return MOMENTS[lasts.span]
    return f"{lasts.amount} {lasts.span}{'' if lasts.amount == '1' else 's'}"


def limit_text(limit: Limit) -> str:
    return f"recharge {limit.amount}" if limit.per == "recharge" else f"{limit.amount}/{limit.per}"


def _kind(ability: Ability) -> list[str]:
    trigger = _words(ability.trigger, "in melee" if ability.in_melee else "")
    return [_level(ability.level), "magic" if ability.magic else "", trigger]


def _level(level: int | None) -> str:
    if level is None:
        return ""
    return f"level {level}" if level else "cantrip"


def _targets(ability: Ability) -> list[str]:
    whom: str = ability.whom
    if whom in PLURALS:
        whom = f"{ability.count} {whom if ability.count == '1' else PLURALS[whom]}"
    clauses = [whom]
    if ability.more_targets:
        clauses.append(f"+{counted(ability.more_targets, 'target')} per level")
    if ability.only:
        clauses.append(f"only {' or '.join(ability.only)}")
    if ability.never:
        clauses.append(f"not {' or '.join(ability.never)}")
    if ability.range is not None:
        clauses.append(f"range {ability.range}" if ability.range else "touch")
    if ability.roll:
        clauses.append(f"roll {ability.roll} against {ability.against}")
    if pool := ability.hit_points:
        clauses += [f"up to {pool.amount} {pool.word or 'hit points'}", *_growth(pool)]
    if ability.at_least_one:
        clauses.append("at least one")
    if ability.or_one_of:
        clauses.append(f"or one of {ability.or_one_of}+1 hit dice")
    if ability.times:
        clauses.append(f"x{ability.times}" if ability.times.isdigit() else f"x({ability.times})")
    return clauses


def _what_it_does(ability: Ability) -> list[str]:
    test = f"roll under {ability.test}" if ability.test else ""
    clauses = [f"{test} {ability.test_bonus:+}" if ability.test_bonus else test]
    if ability.attack and ability.bonus:
        clauses.append(f"{ability.attack} attack {_signed(ability.bonus)}")
    elif ability.attack:
        clauses.append(f"{ability.attack} spell attack")
    clauses += _steps(ability.steps)
    clauses.append("half on a miss" if ability.half_on_miss else "")
    return [*clauses, *map(modifier_text, ability.modifiers), *map(_when, ability.when)]


def _price(ability: Ability) -> list[str]:
    costs = {"action": "", "legendary": f"legendary {ability.legendary}", "lair": "lair action"}
    return [
        "even at 0 hp" if ability.even_at_zero else "",
        f"lasts {lasts_text(ability.lasts)}" if ability.lasts else "",
        "concentration" if ability.concentration else "",
        f"repeats as {ability.repeats}" if ability.repeats else "",
        costs.get(ability.cost, ability.cost),
        f"takes {lasts_text(ability.takes)}" if ability.takes else "",
        "optional" if ability.optional else "",
        "preset" if ability.preset else "",
        limit_text(ability.limit) if ability.limit else "",
        "at will" if ability.at_will else "",
        f"at level {ability.cast_at}" if ability.cast_at else "",
        f"costs {ability.hp_cost} hp" if ability.hp_cost else "",
        f"costs {ability.forgoes}" if ability.forgoes else "",
        "no higher slot" if ability.own_slot else "",
        "spends a slot" if ability.slot else "",
        f"spends {ability.spends} {ability.pool}" if ability.pool else "",
    ]


def _steps(steps: tuple[AnyStep, ...], after_damage: bool = False) -> list[str]:
    clauses = []
    for step in steps:
        if isinstance(step, Saving):
            clauses += _saving(step)
        else:
            is_damage = bool(damage_in((step,)))
            plus = "plus" if is_damage and after_damage else ""
            clauses += [_words(plus, _outcome(step, alone=True)), *_details(step)]
            after_damage |= is_damage
    return clauses


def _saving(save: Saving) -> list[str]:
    text = _words("save", save.stat, save.dc, f"at {save.bonus:+}" if save.bonus else "", *map(_when, save.when))
    if not damage_in(save.fails):
        text = _words(text, save.spares)
    clauses = _outcomes(f"{text} or", save.fails) if save.fails else [text]
    if damage_in(save.fails) and save.spares == "half":
        clauses.append("half on a success")
    if save.fails_badly:
        clauses += _outcomes("fail by 5", save.fails_badly)
    return [*clauses, "then immune"] if save.then_immune else clauses


def _outcomes(opening: str, steps: tuple[Act | PutOn, ...]) -> list[str]:
    """Joined by `and`, which begins a new clause after one that had details."""
    clauses = [f"{opening} {_outcome(steps[0])}", *_details(steps[0])]
    for before, step in pairwise(steps):
        if _details(before):
            clauses.append(f"and {_outcome(step)}")
        else:
            clauses[-1] += f" and {_outcome(step)}"
        clauses += _details(step)
    return clauses


def _outcome(step: Act | PutOn, alone: bool = False) -> str:
    if isinstance(step, PutOn):
        open_ended = UNTIL_CLEARED if alone else ""
        text = _words(step.label, lasts_text(step.lasts) if step.lasts else open_ended)
    elif step.row:
        text = _words("row", "/".join(map(str, step.row)), step.word, "past armour" if step.past_armour else "")
    elif step.kind == "damage":
        text = _damage(step.amount, step.word)
    else:
        text = _filled(ACTS[step.kind], step.amount, step.word).replace(" 1 levels", " 1 level")
    return _words("self" if step.on_self else "", text, *map(_when, step.when))


def _details(step: Act | PutOn) -> list[str]:
    if isinstance(step, Act):
        return _growth(step)
    details = [
        f"{_damage(step.damage, step.damage_type)} each turn" if step.damage else "",
        _words("save", step.stat, step.dc, "ends") if step.save_ends else "",
        "save again on damage" if step.save_on_damage else "",
        "damage ends it" if step.ends_on_damage else "",
        f"escape {step.escape}" if step.escape else "",
    ]
    return [each for each in details if each]


def _growth(step: Act) -> list[str]:
    clauses = ["grows"] if step.grows else []
    if step.more:
        levels = "level" if step.levels == 1 else f"{step.levels} levels"
        clauses.append(f"+{step.more} per {levels}")
    return clauses


def _damage(amount: str, damage_type: str) -> str:
    return _words(amount, damage_type, "" if damage_type in DAMAGE_TYPES else "damage")


def _when(when: When) -> str:
    return f"{'unless' if when.unless else 'if'} {' or '.join(when.facts)}"


def _note(note: str, by_hand: bool) -> str:
    if not note:
        return "by hand"
    return f"{'by hand' if by_hand else 'note'}: {note}"


def _filled(wording: str, amount: str, word: str) -> str:
    return " ".join(wording.format(signed=_signed(amount), amount=amount, stat=word, type=word, word=word).split())


def _signed(amount: str) -> str:
    return amount if amount.startswith("-") else f"+{amount}"


def _words(*words: str) -> str:
    return " ".join(filter(None, words))
