"""The effects that an ability puts on."""

from fracas.books.catalog import rule_set_of
from fracas.dice.rolling import fixed
from fracas.model import commands as do
from fracas.model import limits
from fracas.model.ability import Lasts, PutOn, Saving
from fracas.model.combatant import Combatant
from fracas.model.effect import Effect, Save, Until
from fracas.model.events import Noted
from fracas.model.rule import Rule, ask, roll_of
from fracas.model.state import State
from fracas.model.stats import ABILITIES
from fracas.rules.abilities.figures import Figures
from fracas.rules.abilities.meanings import same_as
from fracas.rules.abilities.situation import Situation, is_immune
from fracas.rules.turns import effects

HOURS_IN_A_DAY = 24


def save_of(figures: Figures, stat: str, dc: str) -> Save:
    """An old-school category, or a stat that is rolled under, needs no DC: each has a target of their own."""
    return Save(stat, None if stat not in ABILITIES and not dc else figures.number(dc or "dc"))


def keeps_off(state: State, who: Combatant, step: PutOn, facts: tuple[str, ...] = ()) -> bool:
    """`facts` are of what brings it, such as that it is magic."""
    return is_immune(state, who, same_as(state, step.label), Situation(frozenset(facts)))


def put_on(state: State, doing: do.Doing, step: PutOn, targets: list[str], brought: Saving | None = None) -> Rule[None]:
    """`brought` is the save that it follows from, which is the one that ends it unless it names another."""
    source = state.combatants[doing.source]
    bearers = [who for who in state.those(targets) if not who.gone]
    for who in [each for each in bearers if keeps_off(state, each, step, doing.facts)]:
        bearers.remove(who)
        yield Noted(f"{who} can't be {step.label}.", (who.id,))
    if not bearers or (doing.concentration and not source.standing):
        return
    if len(state.effects) + len(bearers) > limits.EFFECTS:
        yield Noted(f"{step.label} is not put on: a fight may have at most {limits.EFFECTS:,} effects.", secret=True)
        return
    figures = Figures(source, doing)
    rounds = yield from _rounds(state, figures, step)
    stat, dc = (step.stat, step.dc) if step.stat or not brought else (brought.stat, brought.dc)
    save = save_of(figures, stat, dc) if stat else None
    for who in bearers:
        effect = Effect(
            who.id, step.label, _until(state, step.lasts, rounds, source.id, who.id),
            concentration=source.id if doing.concentration else "",
            damage=figures.dice(step.damage) if step.damage else "", damage_type=step.damage_type,
            save=save if step.save_ends else None, source=source.id, slot=doing.slot, magic="magic" in doing.facts,
            ends_on_damage=step.ends_on_damage, save_on_damage=save if step.save_on_damage else None,
            escape=figures.number(step.escape) if step.escape else 0,
        )  # fmt: skip
        yield from effects.put_on(state, effect)


def _rounds(state: State, figures: Figures, step: PutOn) -> Rule[int]:
    if not (step.lasts and step.lasts.amount):
        return 0
    dice, span = figures.dice(step.lasts.amount), step.lasts.span
    count = fixed(dice)
    if count is None:
        count = int((yield from ask(roll_of(figures.who, "duration", dice, f"{span}s of {step.label}"))).total)
    return int(max(1, min(limits.ROUNDS, count * rounds_in(state, span))))


def rounds_in(state: State, span: str) -> int:
    known = rule_set_of(state).rounds_in
    return HOURS_IN_A_DAY * known.get("hour", 1) if span == "day" else known.get(span, 1)


def _until(state: State, lasts: Lasts | None, rounds: int, source: str, bearer: str) -> Until | None:
    if lasts is None:
        return None
    if rounds:
        return effects.timed(state, Until("rounds", round=rounds))
    if lasts.span == "this turn":
        whose = source if source in state.turns.begun else state.turns.acting or next(iter(state.turns.up), "")
        return Until("end", whose, armed=True) if whose in state.turns.begun else effects.timed(state, Until("rounds"))
    owner, _, moment = lasts.span.partition(" ")
    return effects.timed(state, Until("start" if moment == "start" else "end", source if owner == "my" else bearer))
