"""The commands that answer open questions."""

import re

from fracas.language.phrase import Follows, Phrase, Token, at_end, is_integer, one_of
from fracas.language.traits import DECIMAL
from fracas.language.verbs import verb
from fracas.model import commands as do
from fracas.model import limits

GROUP = "Answers"
OTHER_ROLLERS = ("round", "gm", "bag")  # rollers that are not combatants


def _is_result(token: Token | None) -> bool:
    return bool(token and (token.word == "nat" or is_integer(token) or DECIMAL.fullmatch(token.word)))


def _total(phrase: Phrase) -> float:
    written = phrase.token("a total").word
    if not DECIMAL.fullmatch(written):
        phrase.fail("A total has at most 9 digits.")
    return float(written)


def _is_dice(phrase: Phrase) -> bool:
    """Unless it is somebody's name, as D20 might be."""
    token = phrase.peek()
    return bool(token and re.match(r"\(?[0-9]*d[0-9%]", token.word) and not phrase.known.exactly(token.text))


def _free_roll(phrase: Phrase) -> do.Command:
    dice, secret = phrase.amount("dice"), bool(phrase.take("secret"))
    text = phrase.rest("what it is for") if phrase.take("for") else ""
    if text.casefold().endswith(" secret"):
        text, secret = text[: -len(" secret")], True
    return do.FreeRoll(dice, phrase.source(), secret, text)


def _face(phrase: Phrase) -> int:
    return 100 if phrase.take("00", "000") else phrase.integer("the face of a die", high=limits.SIDES)


def _kin(phrase: Phrase, who: do.Ids) -> do.Ids:
    bare = [each.kind for each in phrase.roster.named if who == (each.id,) and each.name == each.kind]
    return tuple(each.id for each in phrase.roster.named if each.kind in bare)


def _other_roller(phrase: Phrase, follows: Follows) -> str:
    """As `round`, `"round"` or `the round`. Nobody may have such a name, but `Round Robin` only begins with one."""
    first = phrase.peek()
    length = 2 if first and first.word == "the" else 1
    token, after = phrase.peek(length - 1), phrase.peek(length)
    if token is None or token.key or token.text.casefold() not in OTHER_ROLLERS:
        return ""
    if length == 2 and phrase.known.exactly(f"the {token.text}"):
        return ""
    if not (after is None or after.word == "," or follows(after)):
        return ""
    phrase.at += length
    return token.text.casefold()


def _roller(phrase: Phrase, follows: Follows) -> tuple[do.Ids, str]:
    if group := _other_roller(phrase, follows):
        return (), group
    found = phrase.find(follows, whole_kinds=True, in_list=False)
    return tuple(each.id for each in found.members), found.side


@verb(
    GROUP,
    "roll [WHO] [TOTAL | nat FACE ...] | roll DICE [secret] [for TEXT]",
    "roll Ada 17, Grik nat 12",
    players=True,
    actor=True,
)
def roll(phrase: Phrase) -> list[do.Command]:
    """Give a real roll as its total, or with `nat` as the faces, to which modifiers are added. WHO is a combatant, a
    kind, a side, `round` or `gm`, and may be left out when one roll is open. With no number, Fracas rolls.
    With dice, it is a roll that answers nothing and goes into the log."""
    if _is_dice(phrase):
        return [_free_roll(phrase)]
    rolls: list[do.Command] = []
    while True:
        who, group = tuple(each.id for each in phrase.named_actors), ""
        if phrase.peek() and not _is_result(phrase.peek()):
            who, group = _roller(phrase, _is_result)
        total, faces = None, None
        if phrase.take("nat"):
            faces = [_face(phrase)]
            while is_integer(phrase.peek()) or (is_integer(phrase.peek(1)) and phrase.take(",")):
                faces.append(_face(phrase))
        elif _is_result(phrase.peek()):
            total = _total(phrase)
            if is_integer(phrase.peek()):
                phrase.fail("Give one total, or put `nat` before the faces.")
        elif phrase.peek() and not one_of(",")(phrase.peek()):
            phrase.expected("a number")
        rolls.append(do.Roll(who, group, total, tuple(faces) if faces else None, kin=_kin(phrase, who)))
        if not phrase.take(",") or not phrase.peek():
            return rolls


@verb(GROUP, "reroll WHO [initiative]", "reroll Grik")
def reroll(phrase: Phrase) -> do.Command:
    """Play the last step again with new dice for WHO, and say so in the log. If Fracas rolled nothing for them in
    that step, or with `initiative`, they roll for their place in the order again."""
    who, group = _roller(phrase, one_of("initiative", or_end=True))
    return do.Reroll(who, group, bool(phrase.take("initiative")))


@verb(GROUP, "draw [WHO [CARD]]", "draw foes", players=True)
def draw(phrase: Phrase) -> do.Command:
    """Say which token came out of a real bag: a PC's name, `foes`, `henchmen` or `end`. Or say which card WHO was
    dealt, as in `draw Ada KS`. With nothing, Fracas draws."""
    if not phrase.peek():
        return do.Draw()
    if not phrase.peek(1) and (word := phrase.take("foes", "henchmen", "end", "hidden")):
        return do.Draw(word=word)
    if is_integer(phrase.peek()):
        return do.Draw(word=phrase.rest("a card"))
    # `draw Zib 2` is a token of Zib 2's where there is a bag, and card 2 for the Zibs where there is a deck.
    named = phrase.find(_begins_a_card if phrase.roster.dealing else at_end, whole_kinds=True)
    who = tuple(each.id for each in named.members)
    return do.Draw(
        who, phrase.rest("a card") if phrase.peek() else "", kin=_kin(phrase, who) if phrase.roster.dealing else ()
    )


def _begins_a_card(token: Token | None) -> bool:
    return token is not None and token.word not in ("of", "spades", "hearts", "diamonds", "clubs", *"shdc♠♥♦♣")


@verb(GROUP, "choose OPTION", "choose hit", players=True)
def choose(phrase: Phrase) -> do.Command:
    """Answer a choice. The start of an option is enough."""
    if phrase.roster.naming:
        return do.Pass(phrase.one())
    return do.Choose(phrase.rest("one of the choices"))


@verb(GROUP, "accept")
def accept(phrase: Phrase) -> do.Command:
    """Carry out the oldest request from a player."""
    return do.Choose("accept")


@verb(GROUP, "decline")
def decline(phrase: Phrase) -> do.Command:
    """Turn down the oldest request from a player."""
    return do.Choose("decline")


@verb(GROUP, "cancel", players=True)
def cancel(phrase: Phrase) -> do.Command:
    """Give up the latest command that waits for an answer, and any lines behind it. A player may cancel their own
    request."""
    return do.Cancel()
