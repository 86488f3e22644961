"""A surprise that is tested for, and costs part of the first round's score."""

from msgspec.structs import replace

from fracas.dice.notation import write
from fracas.initiative.rollers import Roller, roll_scores
from fracas.initiative.scope import Reader
from fracas.model.events import Noted
from fracas.model.marks import private
from fracas.model.order import Score
from fracas.model.rule import Rule, ask_all
from fracas.model.system import SurpriseTest
from fracas.model.text import listed, number


def check_surprise(reader: Reader, test: SurpriseTest, rollers: list[Roller], scores: dict[str, Score]) -> Rule[None]:
    caught = [roller for roller in rollers if "surprised" in roller.lead.flags]
    needs = {each.id: each.value(reader, test.at_most) for each in caught}
    asked = [
        each.question(
            "surprise",
            write(reader.bound(test.roll, *each.subject)),
            "surprise test" + private(f", {needs[each.id]} or under", each.lead.id),
        )
        for each in caught
    ]
    results = yield from ask_all(asked)
    penalties = [
        replace(
            each, formula=reader.bound(test.passed if result.total <= needs[each.id] else test.failed, *each.subject)
        )
        for each, result in zip(caught, results, strict=True)
    ]
    lost = yield from roll_scores(penalties, "surprise penalty")
    for roller in caught:
        score, penalty = scores[roller.id], lost[roller.id].value
        left = max(0.0, score.value - penalty)
        why = score.why + private(f", less {number(penalty)} for surprise, is {number(left)}", roller.lead.id)
        scores[roller.id] = replace(score, value=left, why=why, passing=True)
        if not left:
            yield Noted(f"{roller.name}: too surprised to act, and can only parry and dodge.", roller.ids)
    for hidden in (False, True):
        if test.reminder and (some := [each for each in caught if each.hidden == hidden]):
            yield Noted(f"{listed(each.name for each in some)}: {test.reminder}", some[0].ids)
