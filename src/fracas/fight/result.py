"""What one step came to, for the GM: its dice, and what became of each target."""

from fracas.dice.notation import reparse, terms
from fracas.dice.rolling import throw
from fracas.model import events as ev
from fracas.model.state import State
from fracas.model.story import Face, Harm, StepResult, Throw, Upshot
from fracas.views.details import GROUPS, readable
from fracas.views.wording import Eyes

MOST_UPSHOTS, MOST_THROWS, MOST_NOTES, MOST_FACES = 30, 6, 4, 24
ATTACKS = ("hit", "critical", "miss")
# In the order, or on the sheet.
SHOWN_ELSEWHERE = ("initiative", "roll-off", "secret number", "surprise", "surprise penalty", "hit points")
STATUSES = {"up": "back up"}


def has_result(event: ev.Event) -> bool:
    if isinstance(event, ev.Noted):
        return bool(event.verdict)
    return isinstance(event, ev.Damaged | ev.Healed | ev.EffectBegan) or _is_thrown(event)


def _is_thrown(event: ev.Event) -> bool:
    return isinstance(event, ev.Rolled) and bool(event.dice) and event.purpose not in SHOWN_ELSEWHERE


def faces_of(roll: ev.Rolled) -> list[Face]:
    if not roll.faces or len(roll.faces) > MOST_FACES:
        return []
    groups, left, found = terms(reparse(roll.dice)), iter(roll.faces), list[Face]()
    if sum(term.count for term in groups) != len(roll.faces):  # some exploded, or were rolled again

        def face(sides: int) -> int:
            found.append(Face(sides, next(left, 1)))
            return found[-1].face

        throw(roll.dice, face)
        return found[: len(roll.faces)]
    for term in groups:
        shown = [next(left) for _ in range(term.count)]
        kept = sorted(range(term.count), key=shown.__getitem__, reverse=term.keep > 0)[: abs(term.keep) or None]
        found += [Face(term.sides, each, index in kept) for index, each in enumerate(shown)]
    return found


def _title(throws: list[Throw], upshots: list[Upshot]) -> str:
    """For a step that no line of the log sums up."""
    if harms := [each.harm for each in upshots if each.harm]:
        return "Healing" if all(each.healing for each in harms) else "Damage"
    if any(each.verdict for each in upshots):
        return "Saves"
    return f"{throws[0].who}: {throws[0].purpose}" if throws else "Conditions"


class Gathering:
    """Takes a step's events in order. A roll waits until a verdict or a wound shows whose it was."""

    def __init__(self, back: int) -> None:
        self._result = StepResult("", back)
        self._waiting: list[tuple[ev.Rolled, Throw]] = []
        self._latest: dict[str, Upshot] = {}
        self._turn_ended = False

    def follow(self, before: State, event: ev.Event, text: str, harm: Harm | None) -> None:
        match event:
            case ev.Rolled() if _is_thrown(event):
                roller = GROUPS.get(event.who) or Eyes(before, "gm").say(event.who)
                self._waiting.append((event, Throw(roller, event.purpose, faces_of(event), event.total or 0)))
            case ev.Noted() if event.verdict:
                self._judged(before, event, text)
            case ev.Noted() | ev.Rewound() | ev.Amended() if text:
                self._noted(event, readable(text))
            case ev.Damaged() | ev.Healed():
                self._harmed(before, event, harm)
            case ev.EffectBegan():
                self._about(before, event.effect.on).after.append(event.effect.label)
            case ev.StatusChanged():
                self._about(before, event.who).after.append(STATUSES.get(event.status, event.status))
            case ev.StepBegan():
                self._latest, self._turn_ended = {}, True

    def result(self) -> StepResult:
        whole = self._result
        throws = whole.throws + self._take_all()
        parts = ((throws, MOST_THROWS), (whole.upshots, MOST_UPSHOTS), (whole.notes, MOST_NOTES))
        more = sum(max(0, len(each) - most) for each, most in parts)
        return StepResult(
            whole.title or _title(throws, whole.upshots), whole.back,
            throws[:MOST_THROWS], whole.upshots[:MOST_UPSHOTS], whole.notes[:MOST_NOTES], more,
        )  # fmt: skip

    def _noted(self, event: ev.Event, text: str) -> None:
        whole = self._result
        leads = isinstance(event, ev.Noted) and event.about and not (whole.title or whole.upshots or self._turn_ended)
        if leads:
            whole.title = text.removesuffix(".")
        else:
            whole.notes.append(text)

    def _judged(self, before: State, event: ev.Noted, text: str) -> None:
        who, throws = event.about[-1], []
        if event.verdict in ATTACKS:
            throws = self._take_all()
            self._result.title = self._result.title or f"{before.combatants[event.about[0]].name} attacks"
        elif own := next(
            (each for each in self._waiting if each[0].purpose == "save" and who in each[0].members), None
        ):
            self._waiting.remove(own)
            throws = [own[1]]
        elif (latest := self._latest.get(who)) and (latest.verdict, event.verdict) == ("failed", "made"):
            latest.verdict, latest.text = "made", f"{latest.text} {text}"
            return
        upshot = self._new(before, who)
        upshot.verdict, upshot.text, upshot.throws = event.verdict, text, throws

    def _harmed(self, before: State, event: ev.Damaged | ev.Healed, harm: Harm | None) -> None:
        upshot = self._about(before, event.who)
        if upshot.harm or upshot.verdict == "miss":
            upshot = self._new(before, event.who)
        if upshot.verdict in ATTACKS:
            upshot.harm_throws = self._take_all()
        upshot.harm, upshot.hp, upshot.max_hp = harm, event.hp, before.combatants[event.who].max_hp
        if isinstance(event, ev.Damaged):
            upshot.suffered, upshot.damage_type = event.suffered, event.damage_type
        else:
            upshot.suffered = event.amount
        if not any(each.purpose == "save" for each, _ in self._waiting):
            self._result.throws += self._take_all()

    def _take_all(self) -> list[Throw]:
        waiting, self._waiting = self._waiting, []
        return [each for _, each in waiting]

    def _about(self, before: State, who: str) -> Upshot:
        return self._latest.get(who) or self._new(before, who)

    def _new(self, before: State, who: str) -> Upshot:
        self._latest[who] = Upshot(before.combatants[who].name)
        self._result.upshots.append(self._latest[who])
        return self._latest[who]
