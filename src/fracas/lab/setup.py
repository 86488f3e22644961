"""An encounter as it was given, and as it would be with more commands."""

import re
from contextlib import closing

from msgspec import Struct

from fracas.fight.api import Fight, fight_of, present_state
from fracas.fight.opening import to_be_redone
from fracas.home.encounters import rehearse
from fracas.lab.typical import with_typical_hit_points
from fracas.language.sentences import verb_of
from fracas.language.source import NEWLINE, PLAIN, read_lines
from fracas.model.errors import Malformed, Refused
from fracas.model.state import State

ROSTER_VERBS = ("add", "set", "remove", "wave")
MOST_VARIANTS = 50
UP_TO_A_SEMICOLON = re.compile(r"""(?:"[^"]*"|(?<!\w)'[^']*'|[^;])+""")


class Setup(Struct, frozen=True):
    given: State
    stored: bool  # and so it keeps the hit points that it rolled

    def state(self, commands: str = "") -> State:
        """As if `commands` were the encounter's last lines. Raises Refused."""
        state = self.given
        if commands:
            with closing(fight_of(to_be_redone(None, state.copy(), ["dice auto"]), Fight)) as fight:
                fight.do("redo")
                fight.do(commands)
                state = present_state(fight)
        return state if self.stored else with_typical_hit_points(state)

    def variants(self, wanted: list[str]) -> dict[str, State]:
        """By their commands, which semicolons may part, since a shell makes new lines hard to type."""
        if len(wanted) > MOST_VARIANTS:
            raise Malformed(f"At most {MOST_VARIANTS} variants can be compared at once.")
        found = {}
        for text in wanted:
            parts = (part for _, line in read_lines(text) for part in UP_TO_A_SEMICOLON.findall(line.translate(PLAIN)))
            if not (lines := [part.strip() for part in parts if part.strip()]):
                raise Malformed('A variant needs a command, such as "remove Goblin 5".')
            try:
                found["; ".join(lines)] = self.state("\n".join(lines))
            except Refused as refusal:
                raise in_variant(refusal.text or "; ".join(lines), refusal) from None
        return found


def in_variant(commands: str, refusal: Refused) -> Refused:
    return type(refusal)(f"With `{commands}`: {refusal.cause}")


def setup_of(encounter: str | Fight, seed: int) -> Setup:
    if isinstance(encounter, Fight):
        return Setup(present_state(encounter), stored=True)
    # A last `start` would spend the first round's die under the file's own system. Changes may be appended after it.
    lines = NEWLINE.split(encounter)
    said = [(number, verb) for number, line in read_lines(encounter) if (verb := verb_of(line)) not in ROSTER_VERBS]
    if said:
        number, verb = said[-1]
        if verb == "start":
            lines[number - 1] = ""
    with closing(rehearse("\n".join(lines), seed)) as fight:
        return Setup(present_state(fight), stored=False)
