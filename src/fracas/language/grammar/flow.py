"""The commands that move the turn."""

from fracas.language.phrase import Phrase, anything, one_of
from fracas.language.verbs import verb
from fracas.model import commands as do

GROUP = "Turns"


def named_or_actors(phrase: Phrase) -> do.Ids:
    return phrase.ids() if phrase.peek() else phrase.actors()


def named_or_actor(phrase: Phrase) -> str:
    if phrase.peek() or not (phrase.named_actors or phrase.roster.mine):
        return phrase.one()
    return phrase.actors()[0]


@verb(GROUP, "start")
def start(phrase: Phrase) -> do.Command:
    """Settle the order and begin round 1."""
    return do.Start()


@verb(GROUP, "next")
def next_(phrase: Phrase) -> do.Command:
    """End the turn of all who are up. While orders are being declared, go on without the missing ones."""
    return do.Next()


@verb(GROUP, "turn NAME", "turn Ada", players=True, actor=True)
def turn(phrase: Phrase) -> do.Command:
    """Pick who acts in a shared step. Acting does the same."""
    return do.Turn(named_or_actor(phrase))


@verb(GROUP, "done [NAME]", "done Ada", players=True, actor=True)
def done(phrase: Phrase) -> do.Command:
    """End one combatant's turn."""
    return do.Done(named_or_actors(phrase))


@verb(GROUP, "delay [NAME]", "delay", players=True, actor=True)
def delay(phrase: Phrase) -> list[do.Command]:
    """Put a turn off until `resume`. It is lost if the next one comes first. A drawn token goes back in the bag."""
    return [do.Delay(who) for who in named_or_actors(phrase)]


@verb(GROUP, "resume NAME", "resume Ada", players=True, actor=True)
def resume(phrase: Phrase) -> do.Command:
    """Take a delayed turn now. Whoever was up carries on afterwards."""
    return do.Resume(named_or_actor(phrase))


@verb(GROUP, "ready TEXT", "ready shoot whoever opens the door", deed=True)
def ready(phrase: Phrase) -> list[do.Command]:
    """Note an action that waits for something to happen. It lapses as the next turn starts."""
    text = phrase.rest("what is readied")
    return [do.Ready(who, text) for who in phrase.actors()]


@verb(GROUP, "trigger NAME", "trigger Ada", players=True, actor=True)
def trigger(phrase: Phrase) -> do.Command:
    """Set a readied action off. Its owner is up until `done`, and then the turn goes back."""
    return do.Trigger(named_or_actor(phrase))


@verb(GROUP, "swap A B", "swap Ada Grik")
def swap(phrase: Phrase) -> do.Command:
    """Exchange two places in the order. Nobody gains or loses a turn this round."""
    one = tuple(each.id for each in phrase.find(anything).members)
    phrase.take(",", "and", "with")
    other = phrase.ids()
    return do.Swap(one or other, other)


@verb(GROUP, "put A before|after B", "put Grik before Ada")
def put(phrase: Phrase) -> do.Command:
    """Move someone in the order. Nobody gains or loses a turn this round, unless turns are drawn as they come."""
    who = phrase.ids(one_of("before", "after"))
    after = phrase.need("before", "after") == "after"
    return do.Put(who, phrase.ids(), after)


@verb(GROUP, "end")
def end(phrase: Phrase) -> do.Command:
    """End the fight. Nothing else does."""
    return do.End()


@verb(GROUP, "undo [N]", players=True)
def undo(phrase: Phrase) -> do.Command:
    """Take back the last step, or N of them. A player may take back their own, if it is the latest and showed no
    dice."""
    return do.Undo(phrase.integer("how many steps", 1) if phrase.peek() else 1)


@verb(GROUP, "redo [N]")
def redo(phrase: Phrase) -> do.Command:
    """Bring back what `undo` took, with the same dice."""
    return do.Undo(-phrase.integer("how many steps", 1) if phrase.peek() else -1)
