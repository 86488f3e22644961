"""What someone can do now, as moves that a button or a menu can stand for. They come from that one's own view."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from fracas.bot.fitting import LABEL, clipped, digest
from fracas.fight.api import Fight
from fracas.fight.snapshots import Snapshot, offers_to_the_gm
from fracas.model.details import Ask, Offer
from fracas.views.markup import length
from fracas.views.options import quoted

Typing = Literal["faces", "total", "words"]
END_OWN_TURN = "done"  # the one key that is the same for every player
GROUPS = {
    "attack": "Attack", "charge": "Attack", "cast": "Cast or use", "use": "Cast or use", "react": "Set a reaction",
    "move": "Move", "approach": "Move", "engage": "Move", "disengage": "Move", "stand": "Move", "interact": "Move",
    "pass": "Pass the turn", "declare": "Declare for",
}  # fmt: skip
LONGEST_ACTOR = 24
OTHER = "Something else"


class Move(Struct, frozen=True):
    label: str
    command: str  # which what is typed or picked follows, if anything is
    group: str = ""  # its menu; with none it is a button
    note: str = ""
    ask: str | None = None
    typing: Typing | None = None
    several: bool = False  # it may be picked with others of its group
    own_key: str = ""

    @property
    def key(self) -> str:
        return self.own_key or digest(self.command, self.ask, self.typing)


def moves_of(fight: Fight, seen: Snapshot, gm: bool) -> list[Move]:
    """The most pressing first."""
    asks = asked_of(seen)
    moves = [move for each in asks for move in _answers(each, seen, len(asks) > 1)]
    moves += [Move(f"{each.who}: {each.ability}", each.command, "React now") for each in seen.details.call_outs]
    if gm:
        moves += _running_the_fight(seen)
    offers = _offers_to_the_gm(fight, seen) if gm else seen.details.offers
    named = any(each.actor != seen.you for each in offers)
    moves += [_offered(each, named, seen.you) for each in offers]
    return list({each.key: each for each in moves}.values())


def asked_of(seen: Snapshot) -> list[Ask]:
    """An open call is nobody's in particular."""
    return [each for each in seen.details.asks if each.mine or each.kind == "open call"]


def in_quotes(name: str) -> str:
    """Always, since the 1 of `roll Grik 1` is taken for the total."""
    return f"'{name}'" if '"' in name else f'"{name}"'


def question_of(ask: Ask, words: str) -> str:
    whom = ask.whom[0].upper() + ask.whom[1:] if ask.to == "group" else ask.who
    return words if ask.to == "gm" else f"{whom}: {words}"


def _offers_to_the_gm(fight: Fight, seen: Snapshot) -> list[Offer]:
    """For one at a time, since a whole side's would fill pages."""
    view = seen.view
    party = {who.name for who in view.combatants if who.side == "party"}
    actor = min(view.up, key=lambda name: (name in party, name != view.acting), default=None)
    return offers_to_the_gm(fight, actor) if actor else []


def _running_the_fight(seen: Snapshot) -> Iterator[Move]:
    if seen.view.stage == "ready":
        yield Move("Start the fight", "start")
    elif seen.view.stage != "over":
        yield Move("Next", "next")
        yield Move("End the fight", "end", OTHER)
    if seen.details.undo:
        # Its key is of this very step, so that an old button can't take back a newer one.
        yield Move(f"Undo: {seen.details.undo}", "undo", own_key=digest("undo", seen.revision))


def _offered(offer: Offer, named: bool, you: str | None) -> Move:
    if offer.verb == "done" and offer.actor == you:
        return Move("End my turn", offer.command, own_key=END_OWN_TURN)
    words, note = offer.words.replace('"', ""), offer.why
    if offer.weapon and length(words) > LABEL - LONGEST_ACTOR:  # cut in the middle, it would lose its target
        words, note = f"{offer.verb} {offer.target}", "; ".join(filter(None, (f"with {offer.weapon}", note)))
    label = f"{clipped(offer.actor, LONGEST_ACTOR)}: {words}" if named else words[0].upper() + words[1:]
    return Move(label, offer.command, "" if offer.verb == "done" else GROUPS.get(offer.verb, OTHER), note)


def _answers(ask: Ask, seen: Snapshot, one_of_several: bool) -> Iterator[Move]:
    who = in_quotes(ask.who)
    actor = f"{who}: " if ask.to == "one" else ""
    whose = f" ({ask.who})" if one_of_several else ""

    def button(label: str, command: str, typing: Typing | None = None) -> Move:
        return Move(f"{label}{whose}", command, ask=ask.id, typing=typing)

    def menu(verb: str, written: dict[str, str] | None = None) -> Iterator[Move]:
        for each in ask.options:
            command = f"{verb} {(written or {}).get(each, each)}"
            yield Move(each, command, question_of(ask, ask.question), ask=ask.id, several=ask.several)

    match ask.kind:
        case "roll":
            if ask.roll and ask.roll.dice:
                yield button("Enter my dice", f"roll {who} nat", "faces")
            yield button("Enter a total", f"roll {who}", "total")
            yield button("Roll for me", f"roll {who}")
        case "amount":
            yield button("Enter the amount", "choose", "total")
        case "card" | "token":
            yield button("Say what was drawn", f"draw {who}" if ask.to == "one" else "draw", "words")
            yield button("Draw for me", "draw")
        case "questions":
            yield button("Ask a question", "ask", "words")
            yield button("Stop asking and act", "act")
        case "open call":
            standing = [each.name for each in seen.view.combatants if each.status == "up"]
            for name in (each for each in standing if seen.you is None or each in seen.mine):
                label, group = ("Declare", "") if name == seen.you else (f"{name}: declare", GROUPS["declare"])
                yield Move(label, f"{in_quotes(name)}: declare", group, ask=ask.id, typing="words")
        case "order":
            yield from menu(f"{actor}declare") if ask.options else [button("Declare", f"{actor}declare", "words")]
        case _ if ask.passes_turn:
            yield from menu("pass", {each: quoted(each) for each in ask.options})
        case _ if ask.yes and ask.no:
            yield from (button(each.capitalize(), f"choose {each}") for each in (ask.yes, ask.no))
        case _:
            yield from [button("Answer in words", "choose", "words")] if ask.any_words else []
            yield from menu("choose")
