"""The commands for spells, features, rests and meanings."""

import re

from msgspec.structs import replace

from fracas.language.grammar.harm import is_attack_extra, read_attack_extras
from fracas.language.phrase import Phrase, Token, is_integer, one_of
from fracas.language.verbs import parts_of, verb
from fracas.model import commands as do
from fracas.model import limits
from fracas.model.combatant import PARTY
from fracas.model.errors import Refused, nearest
from fracas.model.marks import mention
from fracas.model.meaning import plain_name
from fracas.model.uses import name_in

GROUP = "Abilities"
LONGEST = 10  # words in an ability's name
ORDINAL = re.compile(r"([1-9])(st|nd|rd|th)?(?:-level)?")


def _names_of(phrase: Phrase, who: str) -> list[str]:
    return [name_in(key) for each in phrase.roster.named if each.id == who for key in each.abilities]


def _bare(name: str) -> str:
    return plain_name(re.sub("[()]", " ", name))


def _ability_here(phrase: Phrase, names: list[str]) -> str:
    """The longest of those names that stands here. `chromatic orb cold` will do for `chromatic orb (cold)`."""
    bare = {_bare(name): name for name in names}
    skips = (0, 1) if one_of("a", "an", "the", "my")(phrase.peek()) else (0,)
    for skipped in skips:
        tokens = phrase.tokens[phrase.at + skipped : phrase.at + skipped + LONGEST]
        for length in range(len(tokens), 0, -1):
            if (typed := _bare(" ".join(token.text for token in tokens[:length]))) in bare:
                phrase.at += skipped + length
                return bare[typed]
    return ""


def _deed(phrase: Phrase, verb_name: str, what: str) -> list[do.Command]:
    start = phrase.at
    text, colon, command = phrase.rest(what).partition(":")
    if not text.strip() or (colon and not command.strip()):
        phrase.fail(f"It needs {what}, and a command after any colon.")
    casts: list[do.Command] = []
    for who in _users(phrase, start):
        phrase.at = start
        using = _using(phrase, who, text)
        # Of one that is played, the rule names the targets, as each viewer knows them.
        said = using.name if using else _discreet(phrase, text.strip())
        casts.append(do.Cast(who, verb_name, said, parts_of(phrase, who, command.strip()), using))
    phrase.at = len(phrase.tokens)
    return casts


def _discreet(phrase: Phrase, text: str) -> str:
    """Words that are only recorded, with any name that players must not read left for each viewer to fill in."""
    secret = {each.name.casefold(): each.id for each in phrase.roster.named if each.secret}
    if not secret:
        return text
    names = "|".join(map(re.escape, sorted(secret, key=len, reverse=True)))
    return re.sub(
        rf"(?<!\w)(?:{names})(?!\w)",
        lambda name: mention(secret.get(name[0].casefold(), "")),
        text,
        flags=re.IGNORECASE,
    )


def _users(phrase: Phrase, start: int) -> do.Ids:
    """With nobody named, of several who are up or are the sender's own, it is the only one who has that ability."""
    if phrase.named_actors:
        return phrase.actors()
    roster, having = phrase.roster, []
    for each in roster.named:
        phrase.at = start
        near = each.abilities and each.id in (*roster.up, *roster.mine)
        if near and _ability_here(phrase, [name_in(key) for key in each.abilities]):
            having.append(each.id)
    return tuple(having) if len(having) == 1 else phrase.actors()


def _using(phrase: Phrase, who: str, text: str) -> do.Using | None:
    """None if they have no such ability, and so it is only recorded."""
    names = _names_of(phrase, who)
    if not (name := _ability_here(phrase, names)):
        if names and not any(token.word == ":" for token in phrase.tokens[phrase.at :]):
            meant = nearest(plain_name(re.split(" on | at ", text.casefold())[0]), names, 0.75)
            phrase.remark(
                f"That is not on their sheet, so it is only recorded.{f' Did you mean {meant}?' if meant else ''}"
            )
        return None
    plainly = _ends_names(phrase.peek()) or one_of("on")(phrase.peek())
    try:
        return _details(phrase, who, do.Using(name))
    except Refused:
        if plainly:
            raise
    phrase.remark(f"That is only recorded. To play {name}, put `on` before its targets.")
    return None


def _ends_names(token: Token | None) -> bool:
    return token is None or token.word in ("at", "level", "for", ":") or is_attack_extra(token)


def _details(phrase: Phrase, who: str, using: do.Using) -> do.Using:
    while (token := phrase.peek()) and token.word != ":":
        if level := _level(phrase):
            using = replace(using, level=level)
        elif token.word == "for" and is_integer(phrase.peek(1)):
            phrase.take("for")
            using = replace(using, amount=phrase.integer("an amount", 1))
        elif is_attack_extra(token):
            extras = read_attack_extras(phrase, until=("on", "at", "level", "for", ":"))
            if extras.weapon or extras.times != 1 or extras.charging:
                phrase.fail("An ability takes only `adv`, `dis`, +N and +DICE.")
            using = replace(using, edge=extras.edge, flat=extras.flat, bonus=extras.bonus, dice=extras.dice)
        elif using.targets:
            phrase.expected("`at level N`, or the end of the line")
        else:
            phrase.take("on", "at")
            using = replace(using, targets=_targets(phrase, who))
    return using


def _level(phrase: Phrase) -> int:
    """`at level 4`, `level 4`, `at 4` or `at 4th level`."""
    start = phrase.at
    after_at = phrase.take("at")
    if phrase.take("level"):
        return phrase.integer("the level of the slot", 1, 9)
    if (token := phrase.peek()) and (found := ORDINAL.fullmatch(token.word)) and (found[2] or after_at):
        phrase.at += 1
        phrase.take("level")
        return int(found[1])
    phrase.at = start
    return 0


def _targets(phrase: Phrase, who: str) -> do.Ids:
    """`me` may stand first among them."""
    after = phrase.peek(1)
    if (_ends_names(after) or one_of(",", "and")(after)) and phrase.take("self", "myself", "me"):
        return tuple(dict.fromkeys((who, *phrase.ids(_ends_names)))) if phrase.take(",", "and") else (who,)
    if place := phrase.place_instead(_ends_names):
        return (place,)
    return phrase.ids(_ends_names)


@verb(
    GROUP, "cast SPELL [on TARGETS] [at level N][: COMMAND]", "cast magic missile: damage Grik 3d4+3 force", deed=True
)
def cast(phrase: Phrase) -> list[do.Command]:
    """Play a spell that the caster has, and spend the lowest slot that will do. TARGETS are names, or on a map a zone
    or a melee. Any other spell is only recorded. After a colon, the command is what happens. Straight after the step
    that it answers, a reaction such as Shield plays that step again."""
    return _deed(phrase, "cast", "the name of a spell")


@verb(GROUP, "use ABILITY [on TARGETS] [for N][: COMMAND]", "use a potion: heal Ada 2d4+2", deed=True)
def use(phrase: Phrase) -> list[do.Command]:
    """The same for a feature, a breath or an item. `for` gives the amount of one such as Lay on Hands."""
    return _deed(phrase, "use", "what is used")


def read_presets(phrase: Phrase) -> list[do.Command]:
    """What follows `react`, if it is one of the actor's abilities."""
    start, presets = phrase.at, list[do.Command]()
    if not any(each.abilities for each in phrase.roster.named):
        return presets
    for who in tuple(each.id for each in phrase.named_actors) or _users(phrase, start):
        phrase.at = start
        if not (name := _ability_here(phrase, _names_of(phrase, who))):
            return []
        how = phrase.take("always", "off")
        presets.append(do.React(who, name, always=how == "always", off=how == "off"))
    return presets


@verb(GROUP, "stand", deed=True)
def stand(phrase: Phrase) -> list[do.Command]:
    """Get up from being prone."""
    phrase.take("up")
    return [do.Stand(who) for who in phrase.actors()]


@verb(GROUP, "rest [NAMES] short|long", "rest long", players=True)
def rest(phrase: Phrase) -> do.Command:
    """Give back the uses and slots that such a rest gives back, and with a long one all hit points. With no names, it
    is the party. A player's is a request to the GM."""
    length = phrase.take("short", "long")
    phrase.take("for")
    if phrase.peek():
        who = phrase.ids(one_of("short", "long", or_end=True))
    elif not (who := tuple(each.id for each in phrase.roster.named if each.side == PARTY)):
        phrase.fail("Nobody is in the party. Name those who rest.")
    return do.Rest(who, (length or phrase.need("short", "long")) == "long")


@verb(GROUP, "meaning LABEL = MODIFIERS", "meaning heartened = +1d4 attacks, +2 saves, resist cold")
def meaning(phrase: Phrase) -> do.Command:
    """Say what a label does in this fight, also for those who have it already. `= nothing` makes it a mere word."""
    from fracas.books.notation.meanings import read_meaning  # most commands read no notation

    label, equals, modifiers = phrase.rest("a label and its modifiers").partition("=")
    label = label.strip().strip("\"'")
    if not (equals and 0 < len(label) <= limits.NAME):
        phrase.fail(f"It needs a label of up to {limits.NAME} characters, and an equals sign.")
    return do.SetMeaning(read_meaning(label, modifiers.strip().strip('"')))
