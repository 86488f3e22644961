"""The commands that add, change and remove combatants."""

import re

from msgspec.structs import replace

from fracas.language.phrase import Phrase, Token, anything, at_end, is_integer, one_of
from fracas.language.traits import ALSO_NUMBERS, KEYS, is_code_name, is_trait, new_name, read_traits
from fracas.language.verbs import planned, verb
from fracas.model import commands as do
from fracas.model import limits, pictures
from fracas.model.combatant import FLAGS
from fracas.model.errors import Malformed, nearest

GROUP = "The roster"


def _is_times(token: Token | None) -> bool:
    return bool(token and re.fullmatch(r"[x×][1-9][0-9]{0,3}|[1-9][0-9]{0,3}[x×]", token.word))


def _times(phrase: Phrase) -> int | None:
    """`3x` or `x3`."""
    return int(phrase.token("").word.strip("x×")) if _is_times(phrase.peek()) else None


def _flag_like(word: str) -> str | None:
    return nearest(word, (flag for flag in FLAGS if flag != "lair"), cutoff=0.8)  # or no name could have a flair


def _count(phrase: Phrase) -> tuple[int | None, str]:
    """How many, or the dice for that."""
    token, after = phrase.peek(), phrase.peek(1)
    if token is None or is_code_name(token.word):
        return None, ""
    if is_integer(token):
        return phrase.integer("how many to add", 1, limits.COMBATANTS), ""
    if re.fullmatch(r"[0-9]*d[0-9]+([-+][0-9]+)?", token.word) and after and not is_trait(after):
        return None, phrase.amount()
    return _times(phrase), ""


def _ends_the_name(phrase: Phrase, start: int) -> bool:
    token = phrase.peek()
    assert token is not None
    before = phrase.tokens[phrase.at - 1].word
    if token.word and before in ("the", "a", "an") and (phrase.at - start > 1 or before == "the"):
        return token.word in ("pc", "hidden") and token.text.islower()  # `add The First` is all name
    if token.word in ALSO_NUMBERS and (token.text.istitle() or before.endswith(("'s", "s'"))):
        return False  # the Dragon's lair
    return is_trait(token) or _is_times(token)


def _reads_as_one_name(name: str, flag: Token) -> bool:
    """`Big Boss` and `big boss` do, and `Grik boss` does not."""
    if flag.text.istitle():
        return True
    return name.islower() and flag.word in ("boss", "first", "last", "slow", "open", "lair")


@verb(GROUP, "add [N] NAME [flag ...] [stat=value ...]", 'add 3 Zib hp=2d6 ac=13 init=2 attack="knife +4 1d6+2"')
def add(phrase: Phrase) -> do.Command:
    """Add a combatant, or N of a kind, where N may be dice. A name that is in the library brings its stats. Every
    flag and stat is optional: `help stats` lists them."""
    verb_at = phrase.at - 1
    count, count_dice = _count(phrase)
    start = phrase.at
    name = new_name(phrase.label("a name", until=lambda: _ends_the_name(phrase, start)))
    for index, token in enumerate(phrase.tokens[start + 1 : phrase.at], start + 1):
        # Taking `hiden` for part of the name would show the foe to the players.
        if token.text.islower() and token.word not in FLAGS and (flag := _flag_like(token.text)):
            raise Malformed(
                f"'{token.text}' is not a flag. Did you mean {flag}? If it is part of the name, quote that."
            )
        if token.word in KEYS and index + 1 < phrase.at and is_integer(phrase.tokens[index + 1]):
            raise Malformed(f"Write {token.word}={phrase.tokens[index + 1].text}, with an equals sign.")
    if phrase.tokens[start].quoted and not (count or count_dice) and phrase.take("newcomer"):
        if (traits := read_traits(phrase)).wave:
            phrase.fail("A newcomer joins at once. Leave `wave` out.")
        return do.Add(name, None, traits, newcomer=True)
    after = phrase.peek()
    longer = f"{name} {after.text}" if after and after.word in FLAGS and not phrase.tokens[start].quoted else ""
    if after and longer and _reads_as_one_name(name, after):
        phrase.remark(f'Read as {name}, with the flag {after.word}. If that is part of the name, write: add "{longer}"')
    if count and name.casefold() in FLAGS and not phrase.tokens[start].quoted:
        phrase.remark(f"Read as {count} foes called {name}. For one who has that flag, write: add NAME {name}")
    count, traits = count or _times(phrase), read_traits(phrase)
    if name.casefold().split()[-1] == "lair" and "at" in traits.stats and traits.hp is None:
        traits = replace(traits, flags={"lair": True} | traits.flags)
    job = do.Add(name, count, traits, longer, count_dice=count_dice)
    return do.Wave(traits.wave, phrase.line[phrase.tokens[verb_at].start :], (job,)) if traits.wave else job


@verb(GROUP, "party NAME [rested] [zone=ZONE]", "party Heroes")
def party(phrase: Phrase) -> do.Command:
    """Add a saved party, with the hit points that its last fight left it, or `rested`."""
    name = phrase.label("the name of a party", until=lambda: one_of("rested")(phrase.peek()))
    rested, traits = bool(phrase.take("rested")), read_traits(phrase)
    if traits != do.Traits(zone=traits.zone):
        phrase.fail("A party takes no flags or stats. Use `set` afterwards.")
    return do.AddParty(name, rested, traits.zone)


@verb(GROUP, "wave ROUND: COMMAND|none", "wave 3: add 4 Archer hidden")
def wave(phrase: Phrase) -> do.Command:
    """Plan a command for the start of a later round, unseen by players. `add ... wave=3` does the same. `none` calls
    off all that is planned for that round."""
    number = phrase.integer("the number of a round", 1, 99_999)
    phrase.take(":")
    if not phrase.peek(1) and phrase.take("none"):
        return do.Wave(number)
    text = phrase.rest("a command")
    return do.Wave(number, text, planned(phrase, number, text))


@verb(GROUP, "set NAME [flag ...] [not flag ...] [stat=value ...]", "set Grik ac=15 not slow")
def set_(phrase: Phrase) -> do.Command:
    """Change flags and stats, or `status=up|down|stable|dead|fled`. `stat=none` takes one away, and `at=17` gives
    someone a count of your choosing in the order. `like="wizard 6"` is a new sheet, and keeps their wounds."""
    who = phrase.ids(is_trait, leaving_out=())
    if not phrase.peek():
        phrase.expected("a flag or a stat=value")
    traits = read_traits(phrase)
    if (traits.source and not traits.like) or traits.wave:
        phrase.fail("`source` and `wave` are for `add`.")
    return do.Set(who, traits)


@verb(GROUP, "rename NAME NEW", "rename Grik Grik the Bold")
def rename(phrase: Phrase) -> do.Command:
    """Give someone a new name."""
    place = phrase.place_instead(anything)
    who = place or phrase.one(anything)
    if phrase.peek(1):
        phrase.take("to")
    name = new_name(phrase.label("the new name"))
    return do.EditMap(place, name) if place else do.Rename(who, name)


@verb(GROUP, "picture NAME|every NAME|map KEY|none", "picture Grik none")
def picture(phrase: Phrase) -> do.Command:
    """Give someone, their whole kind or the map a picture, or take it away. The GM screen's Picture button uploads
    one and sends this with its key."""
    is_map = not phrase.peek(2) and bool(phrase.take("map"))
    whole_kind = bool(phrase.peek(2) and phrase.take("every"))
    who = () if is_map else phrase.ids(anything, leaving_out=())
    key = phrase.token("a picture's key, or `none`").word
    if key != "none" and not pictures.KEY.fullmatch(key):
        phrase.fail("That is not a picture's key. Upload the file with Picture on the GM screen.")
    return do.SetPicture(who, "" if key == "none" else key, whole_kind)


@verb(GROUP, "remove NAME", "remove Grik")
def remove(phrase: Phrase) -> do.Command:
    """Take someone out of the fight altogether."""
    if place := phrase.place_instead(at_end):
        return do.EditMap(place, remove=True)
    return do.Remove(phrase.ids(leaving_out=()))


@verb(GROUP, "hide NAME", "hide Grik")
def hide(phrase: Phrase) -> do.Command:
    """Keep someone out of everything that players see."""
    if place := phrase.place_instead(at_end):
        return do.EditMap(place, hidden=True)
    return do.Set(phrase.ids(), do.Traits(flags={"hidden": True}))


@verb(GROUP, "reveal NAME", "reveal Grik")
def reveal(phrase: Phrase) -> do.Command:
    """Show players someone who is hidden; or for one in plain sight, the name behind the alias."""
    if place := phrase.place_instead(at_end):
        return do.EditMap(place, hidden=False)
    return do.Reveal(phrase.ids())
