"""The commands that draw the map, and those that are played on it."""

from typing import Any, get_args

from fracas.language.grammar.abilities import read_presets
from fracas.language.grammar.harm import read_attack_extras, read_damage_type, read_save, starts_attack_extras
from fracas.language.phrase import Phrase, Token, anything, at_end, is_amount, is_integer, one_of
from fracas.language.traits import new_name
from fracas.language.verbs import parts_of, verb
from fracas.model import commands as do
from fracas.model import limits
from fracas.model.errors import Malformed, suggest
from fracas.model.zones import LEAST_BOX, Box, Fixture, Move, Sight

DRAWING, PLAYING = "Drawing the map", "On the map"
WAYS = {"move": get_args(Move), "sight": get_args(Sight)}


def _ends_border(token: Token | None) -> bool:
    return token is None or bool(token.key) or token.word in ("none", "open", "difficult", "blocked")


def _ends_fixture(token: Token | None) -> bool:
    return token is None or bool(token.key) or token.word in ("cover", "difficult", "hidden", "item")


@verb(DRAWING, "zone NAME [hidden]", "zone Great hall")
def zone(phrase: Phrase) -> do.Command:
    """Add a zone, about 30 feet across. `hide`, `reveal`, `rename` and `remove` work on zones and fixtures too."""
    name = phrase.label("a name", until=lambda: one_of("hidden")(phrase.peek()) and not phrase.peek(1))
    return do.AddZone(new_name(name), bool(phrase.take("hidden")))


@verb(
    DRAWING,
    "border A B [move=open|difficult|blocked] [sight=clear|cover|blocked] [none]",
    "border Hall Yard sight=cover",
)
def border(phrase: Phrase) -> do.Command:
    """Join two zones, or change how they are joined. `none` takes the border away."""
    one = phrase.zone(anything)
    phrase.take(",", "and", "to")
    other, ways = phrase.zone(_ends_border), dict[str, Any]()
    if word := phrase.take(*WAYS["move"]):
        ways["move"] = word
    while (token := phrase.peek()) and token.key:
        value = phrase.token("a value").text.casefold().removesuffix(",")
        if token.key not in WAYS:
            raise Malformed(f"A border has no '{token.key}'. {suggest(token.key, WAYS)}")
        if value not in WAYS[token.key]:
            raise Malformed(f"{token.key} can't be '{value}'. {suggest(value, WAYS[token.key])}")
        ways[token.key] = value
    return do.SetBorder(one, other, erase=bool(phrase.take("none")), **ways)


@verb(DRAWING, "fixture NAME in ZONE [cover] [difficult] [effect=LABEL] [hidden]", "fixture Pillar in Hall cover")
def fixture(phrase: Phrase) -> do.Command:
    """Put something in a zone that can be approached: cover, difficult ground, a ward, or with none of those an item
    or a door. Saying it again changes it."""
    name = new_name(phrase.label("a name", until=lambda: one_of("in")(phrase.peek())))
    phrase.need("in")
    where, gives = phrase.zone(_ends_fixture), dict[str, Any]()
    while token := phrase.peek():
        if token.key == "effect" and 0 < len(token.text) <= limits.NAME:
            gives["effect"] = phrase.token("a label").text
        elif not phrase.take("item", ","):
            gives[
                phrase.take("cover", "difficult", "hidden")
                or phrase.expected("cover, difficult, hidden or effect=LABEL")
            ] = True
    return do.SetFixture(Fixture("", name, where, **gives))


@verb(DRAWING, "arrange ZONE LEFT TOP WIDTH HEIGHT[, ...] | none", "arrange Hall 5 10 40 30")
def arrange(phrase: Phrase) -> do.Command:
    """Say where the pages draw a zone, in hundredths of the map. It changes no distance. `none` lays all out by their
    borders again."""
    if not phrase.peek(1) and phrase.take("none"):
        return do.Arrange(())
    boxes = [(phrase.zone(is_integer), _box(phrase))]
    while phrase.take(","):
        boxes.append((phrase.zone(is_integer), _box(phrase)))
    return do.Arrange(tuple(boxes))


def _box(phrase: Phrase) -> Box:
    left, top = (phrase.integer(f"its {edge} edge", 0, 100 - LEAST_BOX) for edge in ("left", "top"))
    width = phrase.integer("its width", LEAST_BOX, 100 - left)
    return left, top, width, phrase.integer("its height", LEAST_BOX, 100 - top)


@verb(DRAWING, "place NAME ZONE", "place Grik Yard")
def place(phrase: Phrase) -> do.Command:
    """Put someone in a zone, at no cost and with none of their links."""
    who = phrase.ids(anything)
    if phrase.peek(1):
        phrase.take("in")
    return do.PlaceIn(who, phrase.zone(at_end))


@verb(PLAYING, "move ZONE", "move Yard", deed=True)
def move(phrase: Phrase) -> list[do.Command]:
    """Go to a bordering zone, or as many open borders as speed / 30. A move, or both actions over a difficult
    border."""
    if phrase.peek(1):
        phrase.take("to")
    where = phrase.zone(at_end)
    return [do.Move(who, where) for who in phrase.actors()]


@verb(PLAYING, "approach NAME", "approach Pillar", deed=True)
def approach(phrase: Phrase) -> list[do.Command]:
    """Go up to a fixture or an ally in the zone, and have its cover, ward or aura. A move."""
    actors = phrase.actors()
    target = phrase.spot(at_end, near=actors[0], zones=False)
    return [do.Approach(who, target) for who in actors if who != target or len(actors) == 1]


@verb(PLAYING, "engage NAME [reach]", "engage Grik", deed=True)
def engage(phrase: Phrase) -> list[do.Command]:
    """Close to melee with an enemy in the zone, or hold them at the point of a reach weapon. A move."""
    if phrase.peek(1):
        phrase.take("with")
    target = phrase.one(one_of("reach", "at", or_end=True))
    phrase.take("at")
    reach = bool(phrase.take("reach"))
    return [do.Engage(who, target, reach) for who in phrase.actors()]


@verb(PLAYING, "disengage", deed=True)
def disengage(phrase: Phrase) -> list[do.Command]:
    """Drop every link, so as to go elsewhere. A move."""
    if phrase.take("from"):
        phrase.ids()  # every link is dropped, whoever is named
    return [do.Disengage(who) for who in phrase.actors()]


@verb(PLAYING, "charge NAME [with WEAPON] [adv|dis] [+N]", "charge Grik", deed=True)
def charge(phrase: Phrase) -> list[do.Command]:
    """Engage and attack at +2, in this zone or across one open border, if neither is linked to anything. Both
    actions."""
    target = phrase.one(starts_attack_extras)
    weapon, edge, flat, bonus, dice, times, _ = read_attack_extras(phrase)
    if times != 1:
        phrase.fail("A charge is one attack. Make any others with `attack`.")
    return [do.Charge(who, target, weapon, edge, bonus, dice, flat) for who in phrase.actors()]


@verb(PLAYING, "interact NAME[: COMMAND]", "interact Pillar", deed=True)
def interact(phrase: Phrase) -> list[do.Command]:
    """Work on a fixture that you are at, as the standard action, or tend to an ally beside you, as a move."""
    actors = phrase.actors()
    if phrase.peek(1):
        phrase.take("with")
    target = phrase.spot(one_of(":", or_end=True), near=actors[0], zones=False)
    command = phrase.rest("a command after the colon") if phrase.take(":") else ""
    return [do.Interact(who, target, parts_of(phrase, who, command)) for who in actors]


@verb(PLAYING, "provoke TEXT", "provoke climb the wall", deed=True)
def provoke(phrase: Phrase) -> list[do.Command]:
    """Do something else that drops your guard, and so can be interrupted. It costs no action by itself."""
    text = phrase.rest("what is done")
    return [do.Cast(who, "provoke", text) for who in phrase.actors()]


@verb(
    PLAYING,
    "react interrupt|evade|defend NAME|flank|ABILITY|none [always|off]",
    "react defend Ada",
    players=True,
    actor=True,
)
def react(phrase: Phrase) -> list[do.Command]:
    """Set a reaction, free, which holds from the end of this turn until your next. `always` keeps it. The GM may set
    one for anyone at any time. An ability such as Shield can be preset at any time, and goes off only when it would
    matter. `off` takes that back."""
    if presets := read_presets(phrase):
        return presets
    name = phrase.token("a reaction").text.casefold()
    ally = "" if one_of("always", or_end=True)(phrase.peek()) else phrase.one(one_of("always", or_end=True))
    always, in_turn = bool(phrase.take("always")), bool(phrase.roster.mine) or not phrase.named_actors
    actors = phrase.actors() if in_turn else tuple(each.id for each in phrase.named_actors)
    return [do.React(who, name, ally, always, in_turn) for who in actors]


@verb(PLAYING, "area ZONE|NAME AMOUNT [type] [SAVE]", "area Hall 8d6 fire save dex 15", deed=True)
def area(phrase: Phrase) -> do.Command:
    """Hit everyone in a zone, or someone and all who are linked to them. A player's is a request to the GM, and
    belongs after a spell, as in `cast fireball: area Hall 8d6`."""
    source = phrase.source()
    centre, amount, damage_type = phrase.spot(is_amount, near=source), phrase.amount(), read_damage_type(phrase)
    return do.Area(centre, amount, damage_type, read_save(phrase) if phrase.take("save") else None, source)


@verb(PLAYING, "options [NAME]", players=True, actor=True)
def options(phrase: Phrase) -> do.Command:
    """List what those who are up can do now, each as the command that does it."""
    return do.Query("options", who=phrase.ids() if phrase.peek() else tuple(each.id for each in phrase.named_actors))


@verb(PLAYING, "range [A] B", "range Ada Grik", players=True)
def range_(phrase: Phrase) -> do.Command:
    """Say how far it is between two combatants, zones or fixtures, and with what cover."""
    spots = [phrase.spot(lambda token: token is None or token.word != ":")]
    if phrase.peek():
        phrase.take(",", "to", "and")
        spots.append(phrase.spot(at_end, near=spots[0]))
    return do.Query("range", who=(*phrase.actors()[:1], *spots) if len(spots) == 1 else tuple(spots))


@verb(PLAYING, "map", players=True)
def map_(phrase: Phrase) -> do.Command:
    """Show the zones, and who is where in them."""
    return do.Query("map")
