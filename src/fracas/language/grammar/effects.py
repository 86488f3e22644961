"""The commands for effects and counters."""

from typing import Any

from fracas.language.grammar.harm import read_damage_type, read_save
from fracas.language.phrase import Phrase, Token, anything, is_amount, is_integer
from fracas.language.verbs import verb
from fracas.model import commands as do
from fracas.model.effect import Effect, Until

GROUP = "Effects"
CLAUSES = ("until", "concentration", "damage", "save", "each", "for")


def _after_name(token: Token | None) -> bool:
    return token is None or token.word in CLAUSES or is_integer(token)


def _at_clause(phrase: Phrase) -> bool:
    token, after = phrase.peek(), phrase.peek(1)
    word, then = token.word if token else "", after.word if after else ""
    if word == "for":
        return is_integer(after)
    if word == "damage":
        return is_amount(after)
    if is_integer(token):  # `exhaustion 2` is a label
        return bool(then) and then not in CLAUSES and not is_integer(after)
    return word in CLAUSES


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
    label = phrase.label("a name for the effect", lambda: _at_clause(phrase))
    found: dict[str, Any] = {}
    while phrase.peek():
        if phrase.take("for") or is_integer(phrase.peek()):
            found["until"] = Until("rounds", round=phrase.integer("the number of rounds", 1, 100_000))
            phrase.need("rounds", "round")
        elif phrase.take("until"):
            phrase.take("the")
            starts = phrase.need("start", "end") == "start"
            phrase.need("of")
            found["until"] = Until("start" if starts else "end", phrase.one(_after_name))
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
    return do.AddEffects(tuple(Effect(each, label, **found) for each in who))


@verb(GROUP, "clear NAME LABEL|all", "clear Grik burning", players=True)
def clear(phrase: Phrase) -> do.Command:
    """End an effect, or take a counter away."""
    return do.Clear(phrase.ids(anything), phrase.label("the name of an effect, or `all`"))


@verb(GROUP, "counter NAME LABEL N", "counter Grik legendary 3", players=True)
def counter(phrase: Phrase) -> do.Command:
    """Give someone a counter, such as legendary actions, that refills as their turn starts."""
    who = phrase.ids(anything)
    label = phrase.label("a name for the counter", lambda: is_integer(phrase.peek()))
    return do.SetCounter(who, label, phrase.integer("how many it holds", 1))


@verb(GROUP, "spend NAME LABEL [N]", "spend Grik legendary 2", players=True)
def spend(phrase: Phrase) -> do.Command:
    """Use up 1 or N of a counter."""
    who = phrase.ids(anything)
    label = phrase.label("the name of a counter", lambda: is_integer(phrase.peek()))
    return do.Spend(who, label, phrase.integer("how many to spend", 1) if phrase.peek() else 1)
