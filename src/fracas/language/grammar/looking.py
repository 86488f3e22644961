"""The commands that only ask, and so are not steps of undo."""

from fracas.language.phrase import Phrase
from fracas.language.verbs import verb
from fracas.model import commands as do

GROUP = "Looking"


@verb(GROUP, "why", players=True)
def why(phrase: Phrase) -> do.Command:
    """Explain this round's order, roll by roll."""
    return do.Query("why")


@verb(GROUP, "look NAME", "look Ada", players=True)
def look(phrase: Phrase) -> do.Command:
    """Show all that you may know of someone: stats, attacks, effects and notes."""
    return do.Query("look", who=phrase.ids(leaving_out=()))


@verb(GROUP, "log [N]", "log 50", players=True)
def log(phrase: Phrase) -> do.Command:
    """Show the last 20 entries of the log, or the last N, with their numbers."""
    return do.Query("log", str(phrase.integer("how many entries", 1) if phrase.peek() else 20))


@verb(GROUP, "help [COMMAND|stats|notation|names]", "help attack", players=True)
def help_(phrase: Phrase) -> do.Command:
    """List the commands, or explain one."""
    return do.Query("help", phrase.rest("a topic").casefold() if phrase.peek() else "")
