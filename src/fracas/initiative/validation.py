"""Find the mistakes in a system that its types alone don't show."""

import re
from collections.abc import Iterator

from fracas.dice.formula import FUNCTIONS
from fracas.dice.notation import Call, Name, Node, parse_dice, parse_formula, terms, walk
from fracas.initiative.cards import deck
from fracas.initiative.scope import ABOUT_A_WORD, FACTS, OF_A_SIDE
from fracas.model import limits
from fracas.model.errors import Malformed, suggest
from fracas.model.stats import SYNONYMS, WEAPON_INITIATIVE
from fracas.model.system import Face, System

TIES = ("rolloff", "reroll", "simultaneous")
WORD_STATS = ("class", "pace", "size")
MOST_ITEMS = 120  # faces, cards, ties or phases

# The names that a formula has besides stats, and those that can't be known yet where others are worked out.
GIVEN = {
    "turns": ("score",),
    "turn_score": ("score", "turn"),
    "test.passes": ("roll", "target"),
    "test.great": ("roll", "target"),
}
ROLLED = re.compile(
    r"(foes\.)?score|weapon_damage|tables\..*|test\.(roll|target)|questions\.number|surprise_test\.(?!at_).*"
)


class Mistake(Malformed):
    """In a system file. It has no `key` if it is in the file as a whole."""

    def __init__(self, key: str, reason: str) -> None:
        super().__init__(f"`{key}`: {reason}" if key else reason)
        self.key, self.reason = key, reason


def validate(system: System) -> None:
    """Raises Mistake."""
    if system.mechanism in ("test", "cards", "questions") and getattr(system, system.mechanism) is None:
        raise Mistake("mechanism", f"it is {system.mechanism}, so the file needs a [{system.mechanism}] table.")
    if system.surprise == "test" and system.surprise_test is None:
        raise Mistake("surprise", "it is test, so the file needs a [surprise_test] table.")
    if system.close < 0:
        raise Mistake("close", "it can't be below 0.")
    if system.object and system.object.bearers < 1:
        raise Mistake("object.bearers", "it takes at least 1.")
    for name in system.tables:
        if name not in WORD_STATS:
            raise Mistake(f"tables.{name}", f"a table is for a stat that takes words. {suggest(name, WORD_STATS)}")
    _check_lists(system)
    for key, text in formulas(system):
        _check_formula(system, key, text)
    dice = [("rolloff", system.rolloff), *([("object.risk", system.object.risk)] if system.object else [])]
    for key, text in dice + [(f"{key}.damage", face.damage) for key, face in _faces(system) if face.damage]:
        try:
            parse_dice(text)
        except Malformed as error:
            raise Mistake(key, error.cause) from None


def _check_lists(system: System) -> None:
    sizes = {"ties": len(system.ties), "phases": len(system.phases)}
    if system.cards:
        sizes["cards.ranks"] = len(system.cards.ranks) * max(1, len(system.cards.suits)) + len(system.cards.jokers)
    if system.die:
        sizes["die.faces"] = len(system.die.faces)
    for key, size in sizes.items():
        if size > MOST_ITEMS or (not size and "." in key):
            raise Mistake(key, f"it takes 1 to {MOST_ITEMS} items.")
    if system.cards:
        cards = deck(system.cards)
        if len(set(cards)) < len(cards) or not all(each.strip() for each in (*cards, *system.cards.ranks)):
            raise Mistake("cards", "each card needs a name of its own.")
    for key, face in _faces(system):
        if (face.first or face.later_if) and system.mechanism != "score":
            raise Mistake(key, "a face can change the order only under the score mechanism.")
        if face.choices and not face.ask:
            raise Mistake(f"{key}.ask", 'say who chooses: "gm" or "party".')
        if len(face.effect) > limits.NAME:
            raise Mistake(f"{key}.effect", f"a label has at most {limits.NAME} characters.")


def _faces(system: System) -> list[tuple[str, Face]]:
    found = [(f"die.faces[{index}]", face) for index, face in enumerate(system.die.faces if system.die else ())]
    for key, face in found:  # it grows as it is read
        found += [(f"{key}.choices.{name}", choice) for name, choice in face.choices.items()]
    return found


def formulas(system: System) -> Iterator[tuple[str, str]]:
    """Each formula that the system uses, with its key."""
    keys = {
        "score": ("score", "foes.score", "bearer", "later_if", "turns", "turn_score"),
        "test": ("test.roll", "test.target", "test.passes", "test.great", "test.early_foes"),
        "bag": ("bag.pc", "bag.henchman", "bag.foe"),
        "cards": ("cards.draws",),
        "questions": ("questions.number",),
    }.get(system.mechanism, ())
    tests = (f"surprise_test.{key}" for key in ("roll", "at_most", "passed", "failed"))
    for key in (*keys, *tests, "die.only_if", "actions", "swings", "weapon_damage"):
        table, _, field = key.rpartition(".")
        holder = getattr(system, table) if table else system
        if holder is not None and (
            getattr(holder, field)
            or key in ("score", "test.roll", "test.passes")
            or table in ("bag", "cards", "questions", "surprise_test")
        ):
            yield key, getattr(holder, field)
    yield from (("ties", tie) for tie in system.ties if tie not in TIES)
    yield from ((f"{key}.later_if", face.later_if) for key, face in _faces(system) if face.later_if)
    for name, entries in system.tables.items():
        yield from ((f"tables.{name}.{word}", text) for word, text in entries.items())


def stats_of(system: System) -> list[str]:
    """The stats and flags that the system reads, and that a GM gives."""
    found = ["seat"] if system.clockwise else []
    for key, text in formulas(system):
        parts = walk(parse_formula(text))
        words = [part.args[0] for part in parts if isinstance(part, Call) and part.name in ("has", "declared")]
        found += [
            part.name
            for part in parts
            if isinstance(part, Name) and part not in words and part.name not in GIVEN.get(key, ())
        ]
    names = dict.fromkeys(SYNONYMS.get(each, each) for each in found)
    return [name for name in names if name not in FACTS and name != WEAPON_INITIATIVE]


def _check_formula(system: System, key: str, text: str) -> None:
    if unknown := re.search(r"\$\w*", text):
        raise Mistake(key, f"there is no option for {unknown[0]}. {suggest(unknown[0][1:], system.options)}")
    try:
        node = parse_formula(text)
    except Malformed as error:
        raise Mistake(key, error.cause.partition(" Write dice")[0]) from None
    for part in walk(node):
        if isinstance(part, Call):
            _check_call(system, key, part)
        if isinstance(part, Name) and part.name in OF_A_SIDE:
            raise Mistake(key, f"{part.name} is a function, so it needs brackets: {part.name}(...).")
        if isinstance(part, Name) and key.startswith("tables.") and part.name in system.tables:
            raise Mistake(key, "a table can't look up a table.")
        if (
            isinstance(part, Name)
            and part.name in WORD_STATS
            and part.name not in system.tables
            and f"given({part.name})" not in text
        ):
            raise Mistake(key, f"{part.name} is a word, so it needs a [tables.{part.name}] to make it a number.")
    if not ROLLED.fullmatch(key) and _rolls(system, node):
        hint = ' For a roll, write "rolloff" here and set the key `rolloff`.' if key == "ties" else ""
        raise Mistake(key, f"nothing is rolled for this, so it can't have dice in it.{hint}")


def _check_call(system: System, key: str, call: Call) -> None:
    takes = {name: (least, most) for name, (_, least, most) in FUNCTIONS.items()}
    takes |= dict.fromkeys((*OF_A_SIDE, *ABOUT_A_WORD), (1, 1)) | {"count": (0, 1), "dice": (2, 2)}
    if call.name not in takes:
        raise Mistake(key, f"there is no function '{call.name}'. {suggest(call.name, takes)}")
    least, most = takes[call.name]
    if not least <= len(call.args) <= most:
        wanted = f"{least} to {most}" if most > least else least
        raise Mistake(key, f"{call.name}() takes {wanted}, not {len(call.args)}, in its brackets.")
    if call.name in ABOUT_A_WORD and not isinstance(call.args[0], Name):
        raise Mistake(key, f"{call.name}() takes a plain word, with _ for a space.")
    if call.name in (*OF_A_SIDE, "dice") and any(_rolls(system, arg) for arg in call.args):
        raise Mistake(key, f"{call.name}() can't have dice in it. Add them outside, as in d20 + best(init).")


def _rolls(system: System, node: Node) -> bool:
    parts = walk(node)
    asked_about = [part.args[0] for part in parts if isinstance(part, Call) and part.name in ABOUT_A_WORD and part.args]
    names = {part.name for part in parts if isinstance(part, Name) and part not in asked_about}
    rolling = {
        name
        for name, table in system.tables.items()
        if any(re.search(r"d[0-9%]|hd|dice", each) for each in table.values())
    }
    return bool(terms(node) or names & {"hd", *rolling}) or any(isinstance(p, Call) and p.name == "dice" for p in parts)
