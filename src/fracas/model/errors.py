"""The ways in which Fracas says no."""

from collections.abc import Iterable

NOT_STORED = "The fight could not be read or saved. Nothing was changed."
MOST_QUOTED = 60  # characters of the line at fault
MOST_COMPARED = 80  # characters of a word, to find the nearest
MOST_CHOICES = 12


class Refused(Exception):
    """A command was not accepted, and nothing changed.

    `cause` says why and what would work. `line` and `text` are the number and words of the line at fault, if any.
    """

    def __init__(self, cause: str, line: int | None = None, text: str = "") -> None:
        super().__init__(cause, line, text)
        self.cause, self.line, self.text = cause, line, text

    def __str__(self) -> str:
        if self.line is None:
            return self.cause
        quoted = self.text if len(self.text) <= MOST_QUOTED else self.text[: MOST_QUOTED - len("...")] + "..."
        return f"line {self.line} ({quoted}): {self.cause}" if quoted else f"line {self.line}: {self.cause}"


class Malformed(Refused):
    """The words are not a command."""


class Illegal(Refused):
    """The command is well formed, but the fight as it stands does not allow it."""


class Forcible(Illegal):
    """The GM may overrule it, by sending the line again with `force`."""


class Ambiguous(Refused):
    """The command could mean more than one thing."""


class StorageError(Refused):
    """A fight could not be found, read or saved."""


def names_a_file(refusal: Refused) -> bool:
    """On the GM's machine, so that anyone at a distance is told `NOT_STORED` in its place."""
    return isinstance(refusal, StorageError) and refusal.__cause__ is not None


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    import difflib  # only a refusal needs it

    spellings = {each.casefold(): each for each in known}
    close = difflib.get_close_matches(word.casefold()[:MOST_COMPARED], spellings, n=1, cutoff=cutoff)
    return spellings[close[0]] if close else None


def suggest(word: str, known: Iterable[str]) -> str:
    """The end of a refusal: the nearest thing that would work, or else what there is."""
    choices = list(dict.fromkeys(known))
    if close := nearest(word, choices):
        return f"Did you mean {close}?"
    more = ", ..." if len(choices) > MOST_CHOICES else "."
    return f"Choose from: {', '.join(choices[:MOST_CHOICES])}{more}" if choices else ""
