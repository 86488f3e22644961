"""The commands for effects and counters."""

from typing import Any

from fracas.language import slips
from fracas.language.grammar.harm import read_damage_type, read_save
from fracas.language.phrase import Phrase, Token, anything, is_amount, is_integer, one_of
from fracas.language.verbs import verb
from fracas.model import commands as do
from fracas.model import limits
from fracas.model.ability import Refill
from fracas.model.effect import Effect, Until

GROUP = "Effects"
CLAUSES = ("until", "concentration", "damage", "save", "each", "for")
COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "ten": 10}
REFILLS: dict[str, Refill] = {
    "turn": "turn", "round": "round", "short rest": "short rest", "day": "day", "long rest": "day", "never": "never",
}  # fmt: skip
UNITS = ("round", "rounds", "turn", "turns", "minute", "minutes", "hour", "hours")


def _after_name(token: Token | None) -> bool:
    return token is None or token.word in (*CLAUSES, "next", "turn") or is_integer(token)


def _at_duration(phrase: Phrase, ahead: int = 0) -> bool:
    token, after = phrase.peek(ahead), phrase.peek(ahead + 1)
    then = after.word if after else ""
    if is_amount(token):  # `exhaustion 2` is a label
        return bool(then) and then not in CLAUSES and not is_amount(after)
    return bool(token and token.word in COUNTS and then in UNITS)


def _at_clause(phrase: Phrase) -> bool:
    if phrase.peek() and (word := phrase.tokens[phrase.at].word) in CLAUSES:
        if word == "for":
            return _at_duration(phrase, 1)
        return word != "damage" or is_amount(phrase.peek(1))
    return _at_duration(phrase)


def _duration(phrase: Phrase) -> tuple[Until, str, str]:
    """So many, the dice if that has to be rolled, and the unit if it is not the round."""
    word = phrase.take(*COUNTS)
    amount = str(COUNTS[word]) if word else phrase.amount("a number of rounds")
    unit = (phrase.take(*UNITS) or phrase.expected("`rounds`, `turns`, `minutes` or `hours`")).removesuffix("s")
    unit = "" if unit == "round" else unit
    if not amount.isdigit():
        return Until("rounds"), amount, unit
    if not 1 <= int(amount) <= limits.ROUNDS:
        phrase.fail(f"An effect lasts 1 to {limits.ROUNDS:,} rounds.")
    return Until("rounds", round=int(amount)), "", unit


def _until(phrase: Phrase) -> Until:
    phrase.take("the")
    starts = phrase.need("start", "end") == "start"
    phrase.need("of")
    phrase.take("the", "this")
    if not starts and phrase.take("round"):
        return Until("rounds")
    who = phrase.actors()[0] if phrase.take("my") or one_of("next", "turn")(phrase.peek()) else phrase.one(_after_name)
    phrase.take("next")
    phrase.take("turn")
    return Until("start" if starts else "end", who)


@verb(
    GROUP,
    "effect NAME LABEL [N rounds | until start|end of NAME] [concentration NAME] [damage DICE [type]] [save STAT DC] "
    "[each round]",
    "effect Grik burning 2 rounds damage 1d6 fire save dex 12",
    deed=True,
)
def effect(phrase: Phrase) -> do.Command:
    """Put an effect on someone. Its damage comes as their turn starts, and its save, which ends it, as their turn
    ends; with `each round`, both come as the round ends. A player's effect on someone else is a request to the GM."""
    who = phrase.ids(anything)
    start = phrase.at
    label = phrase.label("a name for the effect", lambda: _at_clause(phrase))
    later_words = [token.word for token in phrase.tokens[start + 1 : phrase.at]]
    phrase.remark(slips.in_label(label, later_words, CLAUSES) if later_words else slips.in_condition(label))
    found, dice, unit = dict[str, Any](), "", ""
    while phrase.peek():
        if phrase.take("for") or is_amount(phrase.peek()) or _at_duration(phrase):
            found["until"], dice, unit = _duration(phrase)
        elif phrase.take("until"):
            found["until"], dice, unit = _until(phrase), "", ""
        elif phrase.take("concentration"):
            found["concentration"] = phrase.actors()[0] if _after_name(phrase.peek()) else phrase.one(_after_name)
        elif phrase.take("damage"):
            found |= {"damage": phrase.amount(), "damage_type": read_damage_type(phrase, CLAUSES)}
        elif phrase.take("save"):
            found["save"] = read_save(phrase)
        elif phrase.take("each"):
            found["each_round"] = phrase.need("turn", "round") == "round"
        else:
            phrase.expected("a duration, `concentration`, `damage` or `save`")
    return do.AddEffects(tuple(Effect(each, label, **found) for each in who), dice, unit)


@verb(GROUP, "clear NAME LABEL|all", "clear Grik burning", players=True)
def clear(phrase: Phrase) -> do.Command:
    """End an effect, or take a counter away."""
    return do.Clear(phrase.ids(anything), phrase.label("the name of an effect, or `all`"))


@verb(GROUP, "counter NAME LABEL N [per turn|short rest|day|never]", "counter Grik legendary 3", players=True)
def counter(phrase: Phrase) -> do.Command:
    """Give someone a counter, such as legendary actions. It refills as their turn starts, unless you say when. With
    the name of an ability, it sets how many uses are left."""
    who = phrase.ids(anything)
    label = phrase.label("a name for the counter", lambda: is_integer(phrase.peek()))
    most = phrase.integer("how many it holds", 1)
    per = phrase.take("per")
    when = phrase.rest("when it refills").casefold() if per or phrase.peek() else "turn"
    if when not in REFILLS:
        phrase.fail(f"A counter can't refill per '{when}'.")
    return do.SetCounter(who, label, most, REFILLS[when])


@verb(GROUP, "spend NAME LABEL [N]", "spend Grik legendary 2", players=True)
def spend(phrase: Phrase) -> do.Command:
    """Use up 1 or N of a counter, of an ability's uses, or of `"level 3 slots"`."""
    who = phrase.ids(anything)
    label = phrase.label("the name of a counter", lambda: is_integer(phrase.peek()))
    return do.Spend(who, label, phrase.integer("how many to spend", 1) if phrase.peek() else 1)
