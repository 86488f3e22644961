"""The `bag` mechanism: every turn is a token drawn blind, until the token that ends the round."""

from msgspec.structs import replace

from fracas.books.catalog import has_death_saves
from fracas.initiative.mechanism import Mechanism
from fracas.initiative.scope import Reader, at_disadvantage
from fracas.model import limits
from fracas.model.combatant import FOES, Combatant
from fracas.model.commands import Draw
from fracas.model.events import Noted, OrderSet, Remembered
from fracas.model.marks import mention
from fracas.model.order import END, HENCHMEN, HIDDEN, MERCY, Step
from fracas.model.questions import Question
from fracas.model.rule import Rule, ask
from fracas.model.state import State


class FromBag(Mechanism):
    """A hidden foe's tokens are its own, so that the players' draws fall as they would without it."""

    def open_round(self, state: State) -> Rule[None]:
        reader = Reader(state)
        bag: dict[str, int] = {}
        for who in sorted(state.combatants.values(), key=lambda who: who.hidden):
            if _in_the_draw(state, who) and state.has_turn(who) and (count := _tokens(reader, who)):
                token = HIDDEN + who.id if who.hidden else pool_of(who)
                bag[token] = bag.get(token, 0) + (max(1, count // 2) if at_disadvantage(state, who) else count)
        if state.system.bag.cap:
            _cap(state, bag)
        yield Remembered(replace(state.memory, bag=bag | {END: 1}, drawn=(), closed=False))
        yield from reader.tell_derived()

    def finds_steps(self, state: State) -> bool:
        return not state.memory.closed

    def next_step(self, state: State) -> Rule[Step | None]:
        known = {FOES, HENCHMEN, END, *state.combatants}  # one who was removed takes their own tokens along
        bag = {token: count for token, count in state.memory.bag.items() if token.removeprefix(HIDDEN) in known}
        tokens = sorted((token for token in bag if bag[token]), key=lambda token: (token.startswith(HIDDEN), token))
        question = Question(
            "draw", "bag", "token", "bag", "draw a token",
            options=tuple(tokens),
            counts=tuple(bag[token] for token in tokens),
            names=tuple(map(_name, tokens)),
            hidden_options=sum(token.startswith(HIDDEN) for token in tokens),
        )  # fmt: skip
        token = (yield from ask(question)).option
        drawn = (*state.memory.drawn, token)
        yield Remembered(replace(state.memory, bag=bag | {token: bag[token] - 1}, drawn=drawn, closed=token == END))
        if token == END:
            if state.system.bag.mercy and (steps := _mercy(state)):
                yield OrderSet(state.at + 1, steps + state.order[state.at + 1 :])
            return None
        if users := _users(state, token):
            return Step(users, pick=len(users) > 1 or token in (FOES, HENCHMEN), token=token, label=_label(token))
        yield Noted("Nobody can use that token, so it is passed over.", secret=token.startswith(HIDDEN))
        return None

    def could_act(self, state: State, who: Combatant) -> bool:
        if not _in_the_draw(state, who):
            return who.apart
        capped = state.system.bag.cap and pool_of(who) == FOES and not self._any_pc(state)
        return _tokens(Reader(state), who) > 0 and not capped

    def _any_pc(self, state: State) -> bool:
        return any("pc" in who.flags and self.could_act(state, who) for who in state.combatants.values())

    def take_back(self, state: State, step: Step) -> Rule[bool]:
        if step.token not in state.memory.drawn:  # or another who shared the step has put it back
            return False
        bag, drawn = state.memory.bag, list(state.memory.drawn)
        drawn.reverse()
        drawn.remove(step.token)
        yield Remembered(replace(state.memory, bag=bag | {step.token: bag[step.token] + 1}, drawn=tuple(drawn[::-1])))
        return True

    def meant_by(self, state: State, draw: Draw) -> list[str]:
        hidden = [token for token in state.memory.bag if token.startswith(HIDDEN)]
        if draw.who and draw.word:
            return []
        if draw.who:
            return [token for who in state.those(draw.who) for token in (HIDDEN + who.id, pool_of(who))]
        if draw.word == "hidden":
            return hidden
        return [FOES, *hidden] if draw.word == FOES else [draw.word]


def _in_the_draw(state: State, who: Combatant) -> bool:
    dying = who.status == "down" and "pc" in who.flags and has_death_saves(state)
    return (who.standing or dying) and not who.apart


def pool_of(who: Combatant) -> str:
    if "pc" in who.flags:
        return who.id
    return HENCHMEN if who.in_party else FOES


def _tokens(reader: Reader, who: Combatant) -> int:
    bag = reader.state.system.bag
    formula = {HENCHMEN: bag.henchman, FOES: bag.foe}.get(pool_of(who), bag.pc)
    return max(0, min(int(reader.value(formula, who, [who])), limits.TOKENS))


def _cap(state: State, bag: dict[str, int]) -> None:
    room = 2 * sum(count for token, count in bag.items() if token in state.combatants)
    for token in bag:
        owner = state.combatants.get(token.removeprefix(HIDDEN))
        if token == FOES or (owner and pool_of(owner) == FOES):
            bag[token] = min(bag[token], room)
            room -= bag[token]


def _users(state: State, token: str) -> tuple[str, ...]:
    able = [who for who in state.combatants.values() if _in_the_draw(state, who) and state.has_turn(who)]
    if not token.startswith(HIDDEN):
        return tuple(who.id for who in able if pool_of(who) == token)
    if (owner := state.combatants.get(token.removeprefix(HIDDEN))) is None:
        return ()
    return tuple(who.id for who in able if pool_of(who) == pool_of(owner) and (who.hidden or not owner.hidden))


def _mercy(state: State) -> tuple[Step, ...]:
    acted = [who for step in state.order[: state.at + 1] if step.token for who in state.those(step.who)]
    pools = {pool_of(who) for who in acted if not who.hidden}
    owed = [who.id for who in state.combatants.values() if "pc" in who.flags] + [FOES]
    waiting = ((token, _users(state, token)) for token in owed if token not in pools and token in state.memory.bag)
    return tuple(Step(users, pick=token == FOES, label=MERCY) for token, users in waiting if users)


def _label(token: str) -> str:
    return token if token in (FOES, HENCHMEN) else ""


def _name(token: str) -> str:
    if token == END:
        return "the end of the round"
    if token in (FOES, HENCHMEN):
        return f"a token of the {token}"
    return f"a token of {mention(token.removeprefix(HIDDEN))}"
