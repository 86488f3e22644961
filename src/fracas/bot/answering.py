"""The answer to each slash command and press. Every answer is for the asker's eyes alone, and from their own view."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from msgspec import Struct

from fracas.bot import controls, outbox, wording
from fracas.bot.controls import CLAIM, MORE, MY_OPTIONS, STATUS, Press
from fracas.bot.fitting import CHOICES, FORM, LABEL, at_most_a_reply, chats, clipped, digest, plain_lines
from fracas.bot.moves import Move, asked_of, moves_of, question_of
from fracas.bot.status import whole_status
from fracas.bot.wording import Boxes
from fracas.fight import remote
from fracas.fight.api import Fight
from fracas.fight.snapshots import Snapshot, snapshots
from fracas.model.chat import Chat, Menu, Option
from fracas.model.combatant import GM
from fracas.model.details import Ask
from fracas.model.errors import NOT_STORED, Forcible, Illegal, Refused, names_a_file
from fracas.post import pairing, seats

NO_FIGHT = (
    "No fight is played in this channel. Its GM gets a code on the GM screen, under By post, and uses /pair here."
)
ONLY_LOOKING = "You have no character in this fight, so you can only look. Use /claim to take one."
NOT_NOW = "That is someone else's, or can't be done any more. Nothing was changed."
NOT_UP = "It is not your turn. /queue leaves your next one to be played when it comes."
IDLE = {"ready": "The fight has not started.", "over": "The fight is over."}


class Asker(Struct, frozen=True):
    user: str
    user_name: str
    channel: str
    channel_name: str
    interaction: str
    late: str = ""  # if it can't be answered, as after a lost connection: the first of their run of such


class Answer(Struct, frozen=True):
    messages: list[Chat]
    refused: bool = False


def to_slash(asker: Asker, slash: str, boxes: Boxes) -> Answer:
    try:
        if slash == "pair":
            name = pairing.pair(boxes["code"], asker.channel, asker.channel_name, asker.user, asker.user_name)
            return _after_a_change(asker, [f"This channel now plays {name}, and you are its GM. Players use /claim."])
        with _seat_of(asker) as seat:
            return seat.slash(slash, boxes)
    except Refused as refusal:
        return Answer(chats(plain_lines([_cause(refusal)])), refused=True)


def to_press(asker: Asker, pressed: str, picked: list[str], typed: str) -> Answer:
    try:
        with _seat_of(asker) as seat:
            return seat.press(Press.of(pressed), picked, typed)
    except Refused as refusal:
        return Answer(chats(plain_lines([_cause(refusal)])), refused=True)


def completions(asker: Asker, slash: str, box: str, boxes: Boxes) -> list[str]:
    try:
        with _seat_of(asker) as seat:
            if box == "character":
                return wording.ranked(seats.characters(seat.fight, free_only=slash == "claim"), boxes.get(box, ""))
            if seat.visitor.role == "table":
                return []
            seen = seat.seen()
            return wording.completions(slash, box, boxes, seen.view, seen.mine, seat.is_gm)
    except Refused:
        return []


def say_late(asker: Asker, answer: Answer) -> None:
    """In the channel, so it says no more than whether it was done."""
    if fight := pairing.fight_in(asker.channel):
        outcome = "It could not be done." if answer.refused else "It has been done."
        text = f"<@{asker.user}> I could not answer what you sent, as I was cut off from Discord. {outcome}"
        outbox.add(fight, asker.channel, Chat(text, buttons=(MY_OPTIONS,), mentions=(asker.user,)))


def _after_a_change(asker: Asker, told: list[str], seat: "_Seat | None" = None) -> Answer:
    """It is stored by now, so a failure to read the fight again must not be told as if it were not."""
    try:
        with nullcontext(seat) if seat else _seat_of(asker) as seated:
            return seated.with_controls(told, done=True)
    except Refused:
        return Answer(at_most_a_reply(chats(plain_lines(told), buttons=(MY_OPTIONS,))))


def _cause(refusal: Refused) -> str:
    return NOT_STORED if names_a_file(refusal) else refusal.cause


@contextmanager
def _seat_of(asker: Asker) -> Iterator["_Seat"]:
    if (name := pairing.fight_in(asker.channel)) is None:
        raise Illegal(NO_FIGHT)
    with Fight.open(name) as fight:
        yield _Seat(fight, asker)


class _Seat:
    def __init__(self, fight: Fight, asker: Asker) -> None:
        self.fight, self.asker = fight, asker
        self.visitor = seats.visitor_of(fight, asker.user)
        self.is_gm = self.visitor.role == GM

    def seen(self) -> Snapshot:
        [snapshot] = snapshots(self.fight, [self.visitor])
        if snapshot is None:
            raise Illegal(ONLY_LOOKING)
        return snapshot

    def slash(self, slash: str, boxes: Boxes) -> Answer:
        match slash:
            case "status":
                return self._status()
            case "options":
                return self.with_controls([])
            case "claim":
                return self._claim(boxes["character"])
            case "assign":
                return self._assign(boxes)
        if self.visitor.role == "table":
            raise Illegal(ONLY_LOOKING)
        seen = self.seen()
        command = wording.command_of(slash, boxes, seen.view)
        # One who had no answer will have tried again, and both may come when the connection is back.
        return self._do(command, digest(self.asker.late, command) if self.asker.late else self.asker.interaction)

    def press(self, press: Press, picked: list[str], typed: str) -> Answer:
        if press.kind == STATUS.id:
            return self._status()
        if press.kind == CLAIM.id and picked:
            return self._claim(
                next((each for each in seats.characters(self.fight, False) if digest(each) == picked[0]), "?")
            )
        if press.kind in (MY_OPTIONS.id, CLAIM.id) or MY_OPTIONS.id in picked:
            return self.with_controls([])
        if self.visitor.role == "table":
            raise Illegal(ONLY_LOOKING)
        seen = self.seen()
        moves = moves_of(self.fight, seen, self.is_gm)
        if page := next((each for each in picked if each.startswith(MORE)), None):
            return self._page(seen, moves, press.key, page.partition("/")[2])
        keys = [each.partition("/")[2] for each in picked] or [press.key]
        once = digest(press.turn, press.drawing, keys)
        if (told := remote.receipt(self.fight, self.visitor, once)) is not None:
            return self.with_controls(["That press has been counted already.", *told])
        chosen = [each for each in moves if each.key in keys]
        if press.turn != self._drawn(seen).turn:
            return self.with_controls(["That turn is already over."], refused=True)
        if len(chosen) != len(keys) or (len(chosen) > 1 and not all(each.several for each in chosen)):
            return self.with_controls([NOT_NOW], refused=True)
        return self._do(_command(chosen, typed), once, seen.turn, chosen[0].ask)

    def _do(self, command: str, key: str, turn: str | None = None, ask: str | None = None) -> Answer:
        try:
            told = remote.send(self.fight, self.visitor, command, key, turn, ask)
        except Refused as refusal:
            forcing = [f"To do it anyway: /do force {command}"] if self.is_gm and isinstance(refusal, Forcible) else []
            return self.with_controls([_cause(refusal), *forcing], refused=True)
        return _after_a_change(self.asker, told, self)

    def with_controls(self, told: list[str], refused: bool = False, done: bool = False) -> Answer:
        """What was told, and then what they can do next."""
        if self.visitor.role == "table":
            return self._free_characters(told)
        seen = self.seen()
        moves = moves_of(self.fight, seen, self.is_gm)
        asked = [_question(each) for each in asked_of(seen)]
        told = told or (["Done."] if done and not asked else [])
        lines = [*self._trouble(), *plain_lines(told), *map(FORM.bold, plain_lines(asked[:CHOICES]))]
        idle = IDLE.get(seen.view.stage, "What do you do?" if moves else NOT_UP)
        menus, buttons = controls.controls_for(self._drawn(seen), moves)
        return Answer(at_most_a_reply(chats(lines or [idle], menus, buttons)), refused)

    def _drawn(self, seen: Snapshot) -> Press:
        return Press.drawn(seen.fight, seen.turn, self.asker.interaction)

    def _trouble(self) -> list[str]:
        trouble = pairing.pairing_of(self.fight).trouble
        if trouble:
            outbox.try_again_now(self.fight.name, self.asker.channel)
        return [FORM.bold(FORM.plain(trouble))] if trouble and self.is_gm else []

    def _page(self, seen: Snapshot, moves: list[Move], menu: str, page: str) -> Answer:
        for name, group in controls.groups_of(moves).items():
            if digest(name) == menu and page in map(str, range(controls.pages_of(group))):
                shown = controls.menu_of(self._drawn(seen), name, group, int(page))
                return Answer(chats(plain_lines([name]), (shown,), (MY_OPTIONS,)))
        return self.with_controls([])

    def _status(self) -> Answer:
        return Answer(at_most_a_reply(chats([*self._trouble(), *whole_status(self.seen())], buttons=(MY_OPTIONS,))))

    def _free_characters(self, told: list[str]) -> Answer:
        free = seats.characters(self.fight, free_only=True)
        if not free:
            return Answer(
                chats(plain_lines([*told, "Every character is taken, so you can only look."]), buttons=(STATUS,))
            )
        menu = Menu(CLAIM.id, CLAIM.label, tuple(Option(digest(each), clipped(each, LABEL)) for each in free[:CHOICES]))
        more = " /claim has more than fit here." if len(free) > CHOICES else ""
        return Answer(chats(plain_lines([*told, f"Whom do you play?{more}"]), (menu,)))

    def _claim(self, character: str) -> Answer:
        name = seats.claim(self.fight, character, self.asker.user, self.asker.user_name)
        return _after_a_change(self.asker, [f"You play {name}."])

    def _assign(self, boxes: Boxes) -> Answer:
        if not self.is_gm:
            raise Illegal("Only the GM can do that.")
        user, user_name = boxes.get("player", ""), boxes.get("player_name", "")
        name, left = seats.assign(self.fight, boxes["character"], user, user_name)
        told = [f"{user_name} now plays {name}."] if user else []
        freed = left if user else [name]
        told += [f"{each} is free to be claimed." for each in freed]
        return Answer(chats(plain_lines(told)))


def _command(moves: list[Move], typed: str) -> str:
    first = moves[0]
    if len(moves) > 1:
        return f"choose {', '.join(each.label for each in moves)}"
    if not first.typing:
        return first.command
    if not (typed := " ".join(typed.split())):
        raise Illegal("Nothing was typed, so nothing was changed.")
    return f"{first.command} {wording.faces_in(typed) if first.typing == 'faces' else typed}"


def _question(ask: Ask) -> str:
    return question_of(ask, f"{ask.roll.title}, {ask.roll.words}" if ask.roll else ask.question)
