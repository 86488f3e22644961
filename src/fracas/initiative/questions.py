"""The `questions` mechanism: the party may ask what it likes, but foes act when it has asked too much."""

from msgspec.structs import replace

from fracas.initiative.mechanism import Mechanism, Places
from fracas.initiative.rollers import by_kind, roll_scores, with_edge
from fracas.initiative.scope import Reader, at_disadvantage
from fracas.model.combatant import FOES, PARTY, Combatant
from fracas.model.events import Changed, Noted, Placed, Remembered
from fracas.model.marks import private
from fracas.model.order import ALONE, LATE, MAIN, STRIKES, Place, Step
from fracas.model.questions import Question
from fracas.model.rule import Rule, ask
from fracas.model.state import State
from fracas.model.text import counted, listed, number

DURING, BEFORE, THE_PARTY, AFTER = range(4)


class ByQuestions(Mechanism):
    def open_round(self, state: State) -> Rule[None]:
        if not state.memory.questions_over:
            yield Noted("Something attacks! The party may `ask` questions about it, or `act`.")

    def place(self, state: State, newcomers: list[Combatant]) -> Rule[Places]:
        reader, rules = Reader(state), state.system.questions
        assert rules is not None
        kinds = [
            kind
            for kind in by_kind([who for who in newcomers if not who.in_party])
            if kind.id not in state.memory.scores
        ]
        for kind in kinds:
            kind.secret = True
            kind.formula = with_edge(state, kind.members, reader.bound(rules.number, kind.lead), low_wins=True)
        numbers = yield from roll_scores(kinds, "secret number")
        yield Remembered(replace(state.memory, scores=state.memory.scores | numbers))
        yield from reader.tell_derived()
        return {who.id: (_place(state, who),) if state.memory.questions_over else () for who in newcomers}

    def finds_steps(self, state: State) -> bool:
        return not state.memory.questions_over

    def next_step(self, state: State) -> Rule[Step | None]:
        rules, count = state.system.questions, state.memory.questions
        acted = {*state.turns.delayed, *(who for step in state.order if not step.aside for who in step.who)}
        waiting = [
            who for who in state.combatants.values() if state.has_turn(who) and who.id not in acted and not who.apart
        ]
        foes = [who for who in waiting if not who.in_party]
        between = rules is not None and rules.strike == "between"
        if between and (striking := tuple(who.id for who in foes if _number(state, who) <= count)):
            return Step(striking, (MAIN, DURING), label=STRIKES)
        if alone := tuple(who.id for who in waiting if who.id in state.memory.alone):
            return Step(alone, (MAIN, DURING), label=ALONE)
        askers = tuple(who.id for who in waiting if who.in_party and who.standing)
        if not askers or (not between and any(_number(state, who) < count for who in foes)):
            yield from end_questions(state)
            return None
        text = f"ask a question or act ({count} asked so far)"
        yield from ask(Question("wait", PARTY, "ask", PARTY, text, askers, verbs=("ask", "act", "next")))
        return None


def end_questions(state: State) -> Rule[None]:
    yield Remembered(replace(state.memory, questions_over=True))
    yield from match_veil(state)
    seen = listed(str(who) for who in state.combatants.values() if not who.in_party and not who.hidden)
    yield Noted(f"The questions end, after {state.memory.questions}.{f' The party faces {seen}.' if seen else ''}")
    yield Placed({who: None for who, places in state.places.items() if not places})


def match_veil(state: State) -> Rule[None]:
    """Keep every foe from the players while the questions last, and none after."""
    for who in list(state.combatants.values()):
        if who.veiled != (veiled := state.veils(who)):
            yield Changed(replace(who, veiled=veiled))


def _number(state: State, who: Combatant) -> float:
    score = state.memory.scores.get(who.kind_key)
    return score.value if score else float("inf")


def _place(state: State, who: Combatant) -> Place:
    asked = counted(state.memory.questions, "question")
    if who.in_party:
        slowed = at_disadvantage(state, who)
        return Place((LATE if slowed else MAIN, THE_PARTY), 0, PARTY, PARTY, f"{PARTY}: asked {asked}", slowed)
    secret = _number(state, who)
    early = secret < state.memory.questions
    why = f"{who}: {asked} {'went over' if early else 'stayed within'} its number{private(f', {number(secret)}')}"
    return Place((MAIN, BEFORE if early else AFTER), 0, FOES, FOES, why)
