"""The commands that belong to particular initiative systems."""

from fracas.language.phrase import Phrase, at_end
from fracas.language.verbs import deed_of, verb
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
    try:
        return do.Declare(actor, *deed_of(outer, actor, text))
    except (Malformed, Illegal) as refusal:
        if isinstance(refusal, Illegal) and "Did you mean" in refusal.cause and len(text.split()) == 2:
            raise  # one misspelt name is a slip, not a description
        return do.Declare(actor, text)


@verb(GROUP, "aim", deed=True)
def aim(phrase: Phrase) -> list[do.Command]:
    """Spend a drawn token on aiming, so that the next attack rolls twice and keeps the better."""
    return [do.Aim(who) for who in phrase.actors()]


@verb(GROUP, "ask TEXT", "ask How many legs has it?", players=True, actor=True)
def ask(phrase: Phrase) -> do.Command:
    """Ask about the foes. Under `query` the question is counted, and under `inventory` it uses a perk."""
    return do.Ask(phrase.rest("a question"), phrase.source())


@verb(GROUP, "act [alone]", "Ada: act alone", players=True, actor=True)
def act(phrase: Phrase) -> do.Command:
    """End the questions. With `alone`, take your first turn now while the others keep asking."""
    if not phrase.take("alone"):
        return do.Act()
    party = tuple(each.id for each in phrase.roster.named if each.side == "party" and each.status == "up")
    return do.Act(phrase.actors(among=party))


@verb(GROUP, "holder NAME|none|loose", "holder Ada")
def holder(phrase: Phrase) -> do.Command:
    """Say who holds the initiative, counting from the next round. Loosing and catching the turkey count at once."""
    if not phrase.peek(1) and (word := phrase.take("none", "loose")):
        return do.Holder((), word == "loose")
    return do.Holder(phrase.ids())


@verb(GROUP, "face TEXT|none", "Grik: face tail whip", actor=True)
def face(phrase: Phrase) -> do.Command:
    """Add a face to the round's die. With a name before it, the face goes when that combatant does. `none` takes the
    added faces off."""
    text = phrase.rest("what the face says")
    return do.AddFace("" if text.casefold() == "none" else text, phrase.source())


@verb(GROUP, "pass NAME", "pass Grik", players=True, actor=True)
def pass_(phrase: Phrase) -> do.Command:
    """End the turn and name who goes next. The last to act names who starts the next round."""
    if phrase.peek(1):
        phrase.take("to")
    return do.Pass(phrase.one(at_end))


@verb(GROUP, "phase")
def phase(phrase: Phrase) -> do.Command:
    """Go on to the side's next phase, or after the last to the next side. Acting also moves the phase on."""
    return do.NextPhase()
