"""Who shares an initiative roll: one combatant, a kind of foe, or a side."""

from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from fracas.dice.formula import rolled_twice
from fracas.dice.notation import Name, Node, Number, parse_formula, walk, write
from fracas.initiative.scope import Reader, initiative_edge
from fracas.model.combatant import Combatant, seen_or_all
from fracas.model.marks import private
from fracas.model.order import Score
from fracas.model.questions import Question
from fracas.model.rule import Rule, ask_all
from fracas.model.state import State
from fracas.model.text import number


class Roller(Struct):
    key: str  # of its dice
    name: str
    members: list[Combatant]
    formula: Node = 0
    group: list[Combatant] | None = None  # whose numbers count, if it is a side
    bearer: Combatant | None = None  # the one who rolls for that side
    secret: bool = False
    id: str = ""  # its key, and then whatever tells apart those of one kind who score differently

    def __post_init__(self) -> None:
        self.id = self.id or self.key

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple([who.id for who in self.members])

    @property
    def lead(self) -> Combatant:
        if len(self.members) == 1:
            return self.members[0]
        first = self.members[0]
        return next((who for who in self.members if not who.hidden), first) if first.hidden else first

    @property
    def lead_id(self) -> str:
        return self.lead.id if self.members else ""

    @property
    def hidden(self) -> bool:
        return self.lead.hidden

    @property
    def rolls(self) -> bool:
        return type(self.formula) not in (int, Fraction)

    @property
    def subject(self) -> tuple[Combatant | None, list[Combatant] | None]:
        """Whom a formula is about: the one who leads a kind, or a whole side."""
        return (self.lead, None) if self.group is None else (self.bearer, self.group)

    def value(self, reader: Reader, formula: str) -> Number:
        if self.group is None:
            return reader.value(formula, self.lead)
        return reader.value(formula, self.bearer, self.group)

    def question(self, purpose: str, dice: str, text: str = "") -> Question:
        who, members = (str(self.bearer), (self.bearer.id,)) if self.bearer else (self.name, self.ids)
        return Question("roll", self.key, purpose, who, text or purpose, members, dice, secret=self.secret)


def kind_name(members: list[Combatant]) -> str:
    """What to call those of one kind, without giving away an alias or how many are hidden."""
    seen = seen_or_all(members) if members[1:] else members
    if len(seen) == 1 or any("alias" in who.words for who in seen):
        return str(seen[0])
    return seen[0].kind


def score_keys(who: Combatant) -> set[str]:
    """Every key under which a roll of its own, its kind's or its side's may be remembered."""
    own = {who.id, who.kind_key}
    return {*own, *(f"{key} surprised" for key in own), f"side {who.side}", *([] if who.in_party else ["side foes"])}


def by_kind(members: list[Combatant]) -> list[Roller]:
    kinds: dict[str, list[Combatant]] = {}
    for who in members:
        kinds.setdefault(who.kind_key, []).append(who)
    return seen_first([Roller(key, kind_name(alike), alike) for key, alike in kinds.items()])


def seen_first(rollers: list[Roller]) -> list[Roller]:
    """In the order that they would have if nobody were hidden, and then the hidden."""
    return sorted(rollers, key=lambda roller: ((lead := roller.lead).hidden, lead.entry))


def with_edge(state: State, members: list[Combatant], formula: Node, low_wins: bool = False) -> Node:
    edge = initiative_edge(state, members)
    return rolled_twice(formula, keep_high=(edge > 0) != low_wins) if edge else formula


_written = lru_cache(maxsize=1024)(write)


def names_disadvantage(formula: str) -> bool:
    return Name("disadvantage") in walk(parse_formula(formula))


def roll_scores(rollers: list[Roller], purpose: str = "initiative") -> Rule[dict[str, Score]]:
    """Each one's score, with all the rolls asked for at once."""
    rolling = [roller for roller in rollers if roller.rolls]
    results = yield from ask_all([roller.question(purpose, _written(roller.formula)) for roller in rolling])
    scores = {}
    if len(rolling) < len(rollers):
        for roller in rollers:
            if isinstance(roller.formula, int | Fraction):
                scores[roller.id] = Score(float(roller.formula), private(number(float(roller.formula)), roller.lead_id))
    for roller, result in zip(rolling, results, strict=True):
        scores[roller.id] = Score(result.total, result.working, rolled=True)
    return scores
