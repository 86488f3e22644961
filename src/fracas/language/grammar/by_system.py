"""The commands that belong to particular initiative systems."""

from fracas.language.phrase import Phrase
from fracas.language.verbs import ALIASES, VERBS, verb
from fracas.model import commands as do
from fracas.model.errors import Illegal, Malformed

GROUP = "By system"


@verb(GROUP, "declare TEXT", "Ada: declare attack Grik", players=True, actor=True)
def declare(phrase: Phrase) -> list[do.Command]:
    """Give an order for the round, in words or as a command such as `attack Grik`."""
    text, roster = phrase.rest("an order"), phrase.roster
    if phrase.named_actors:
        actors = [each.id for each in phrase.named_actors if each.status == "up"] or [phrase.named_actors[0].id]
    elif roster.undeclared or roster.mine:
        actors = list(phrase.actors(among=roster.undeclared))
    else:
        raise Illegal("Nobody has an order to declare now.")
    return [_order(phrase, who, text) for who in actors]


def _order(outer: Phrase, actor: str, text: str) -> do.Declare:
    """It has no commands if it only reads like a command: `attack the tall one` is words."""
    phrase = Phrase(text, outer.known)
    phrase.named_actors = [each for each in outer.roster.named if each.id == actor]
    word = phrase.tokens[0].word if phrase.tokens else ""
    known = VERBS.get(ALIASES.get(word, word))
    if known is None or not known.deed:
        return do.Declare(actor, text)
    phrase.at = 1
    try:
        commands = known.read(phrase)
    except (Malformed, Illegal):
        return do.Declare(actor, text)
    return do.Declare(actor, phrase.with_mentions(), tuple(each for each in commands if isinstance(each, do.Job)))


@verb(GROUP, "aim", deed=True)
def aim(phrase: Phrase) -> list[do.Command]:
    """Spend a drawn token on aiming, so that the next attack rolls twice and keeps the better."""
    return [do.Aim(who) for who in phrase.actors()]
