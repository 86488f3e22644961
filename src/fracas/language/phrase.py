"""One line of the language, read word by word."""

import re
from collections.abc import Callable
from typing import NamedTuple, NoReturn

from fracas.dice.notation import parse_dice, terms, write
from fracas.dice.rolling import maximum
from fracas.language.names import Found, Names, namesakes
from fracas.model import limits
from fracas.model.combatant import GM
from fracas.model.commands import Ids
from fracas.model.errors import Ambiguous, Illegal, Malformed
from fracas.model.marks import mention
from fracas.model.roster import TO_COME, Named
from fracas.model.text import listed, name_key

QUOTED = r""""[^"]*"|'[^']*'(?=[\s,:]|$)"""
NUMBER_SIGN = r"#(?=[0-9])"  # as in Guard #2, where it starts no comment
TOKEN = re.compile(
    rf"""([A-Za-z_][\w-]*)\s*=\s*(?!\w+\s*=)({QUOTED}|(?:[^\s#]|{NUMBER_SIGN})*)|({QUOTED})"""
    rf"""|[,:"]|(?:[^\s,:#"]|{NUMBER_SIGN})+|(#.*)"""
)
INTEGER = re.compile(r"[-+]?[0-9]+")
AMOUNT = re.compile(r"-?[0-9(]|d[0-9%]")
GOES_ON = re.compile(r"[-+*/×)]|x[0-9]*$")
LONGEST_NAME = 12  # words


class Token(NamedTuple):
    text: str
    start: int
    end: int
    quoted: bool = False
    key: str = ""  # of key=value

    @property
    def word(self) -> str:
        """What it is as a keyword."""
        return "" if self.quoted or self.key else self.text.casefold()


Follows = Callable[[Token | None], bool]  # may this come after a name? None is the end of the line


def at_end(token: Token | None) -> bool:
    return token is None


def anything(token: Token | None) -> bool:
    return token is not None


def is_amount(token: Token | None) -> bool:
    return bool(token and not token.key and AMOUNT.match(token.text.casefold()))


def is_integer(token: Token | None) -> bool:
    return bool(token and INTEGER.fullmatch(token.word))


def one_of(*words: str, or_end: bool = False) -> Follows:
    return lambda token: token.word in words if token else or_end


def tokenize(line: str) -> list[Token]:
    tokens = []
    for match in TOKEN.finditer(line):
        if match[4]:
            break
        text = match[2] if match[1] else match[0]
        quoted = bool(re.fullmatch(QUOTED, text))
        text = " ".join(text[1:-1].split()) if quoted else text
        tokens.append(Token(text, match.start(), match.end(), quoted, (match[1] or "").casefold()))
    return tokens


class Phrase:
    def __init__(self, line: str, names: Names, tokens: list[Token] | None = None) -> None:
        self.line, self.known, self.roster = line, names, names.roster
        self.tokens = tokenize(line) if tokens is None else tokens
        self.at = 0
        self.depth = 0  # of commands within commands
        self.usage = ""
        self.named_actors: list[Named] = []
        self.mentions: dict[tuple[int, int], str] = {}
        self.remarks: list[str] = []

    # Plain words

    def peek(self, ahead: int = 0) -> Token | None:
        return self.tokens[self.at + ahead] if self.at + ahead < len(self.tokens) else None

    def fail(self, cause: str) -> NoReturn:
        raise Malformed(f"{cause} Write: {self.usage}" if self.usage else cause)

    def remark(self, text: str) -> None:
        if text and text not in self.remarks:
            self.remarks.append(text)

    def expected(self, what: str) -> NoReturn:
        token = self.peek()
        self.fail(f"Expected {what}, not '{self.line[token.start : token.end]}'." if token else f"It needs {what}.")

    def take(self, *words: str) -> str:
        token = self.peek()
        if token is None or token.word not in words:
            return ""
        self.at += 1
        return token.word

    def need(self, *words: str) -> str:
        return self.take(*words) or self.expected(listed((f"`{word}`" for word in words), "or"))

    def token(self, what: str) -> Token:
        if (token := self.peek()) is None:
            self.expected(what)
        if not token.quoted and token.text.startswith('"'):
            self.fail("A quote is not closed.")
        self.at += 1
        return token

    def integer(self, what: str, low: int = 0, high: int = limits.NUMBER) -> int:
        if not is_integer(self.peek()):
            self.expected(what)
        value = int(self.token(what).text)
        if not low <= value <= high:
            self.fail(f"For {what}, give {low:,} to {high:,}.")
        return value

    def label(self, what: str, until: Callable[[], bool] = lambda: False) -> str:
        """One quoted phrase, or at least one word and then more `until` something else begins."""
        first = self.peek()
        if first is None or first.key or first.word in (",", ":"):
            self.expected(what)
        words = [self.token(what).text]
        while not first.quoted and (token := self.peek()) and token.word not in ("", ",", ":") and not until():
            words.append(self.token(what).text)
        label = " ".join(words)
        if not label or len(label) > limits.NAME:
            self.fail(f"For {what}, give 1 to {limits.NAME} characters.")
        return label

    def rest(self, what: str) -> str:
        """The rest of the line, as it was typed."""
        left = self.tokens[self.at :]
        text = self.line[left[0].start : left[-1].end] if left else ""
        if len(left) == 1 and left[0].quoted and not left[0].key:
            text = left[0].text
        if not text:
            self.fail(f"It needs {what}.")
        self.at = len(self.tokens)
        return " ".join(text.split())

    def end(self) -> None:
        if self.peek() is not None:
            self.expected("the end of the line")

    def amount(self, what: str = "an amount") -> str:
        if not is_amount(self.peek()):
            self.expected(what)
        return checked_amount(self.joined(self.token(what).text))

    def joined(self, text: str) -> str:
        """With the rest of a sum that has spaces in it."""
        while (token := self.peek()) and token.word and (text.endswith(tuple("+-*/x×(")) or GOES_ON.match(token.word)):
            text += " " + self.token("a number").text
        return text

    # Names

    def find(self, follows: Follows, whole_kinds: bool = False, in_list: bool = True) -> Found:
        """The longest name here that leaves something sensible after it. An exact one beats any prefix."""
        spans = self._spans()

        def fits(length: int) -> bool:
            token = self.peek(length)
            return follows(token) or bool(in_list and token and token.word in (",", "and"))

        fitting = [span for span in spans if fits(span[0])]
        for candidates in (fitting, spans):
            for exact in (True, False):
                for length, words in candidates:
                    if found := self.known.find(words, exact, whole_kinds):
                        if found.kind and is_integer(self.peek(length)) and fits(length + 1):
                            raise self.known.unknown(f"{words} {self.tokens[self.at + length].text}")
                        if not found.group and self._has_its_own_name(found.members[0]):
                            span = self.tokens[self.at].start, self.tokens[self.at + length - 1].end
                            self.mentions[span] = found.members[0].id
                        self.at += length
                        return found
        numbered = [span for span in fitting if is_integer(self.peek(span[0] - 1))]
        raise self.known.unknown((numbered or fitting or spans)[-1][1])

    def _has_its_own_name(self, found: Named) -> bool:
        """Fixtures that share one are told apart only by the words that were typed."""
        return bool(found.side) or found.id not in namesakes(self.roster.fixtures)

    def with_mentions(self) -> str:
        """The line, with each name that was found in it left for the views to fill in."""
        line = self.line
        for (start, end), who in sorted(self.mentions.items(), reverse=True):
            line = line[:start] + mention(who) + line[end:]
        return line

    def _spans(self) -> list[tuple[int, str]]:
        first = self.peek()
        if first is None or first.key or first.word in (",", ":") or not first.text:
            self.expected("a name")
        if first.word == '"':
            self.fail("A quote is not closed.")
        if first.quoted:
            return [(1, first.text)]
        words = [first.text]
        while len(words) < LONGEST_NAME and (token := self.peek(len(words))) and token.word not in ("", ",", ":"):
            words.append(token.text)
        return [(length, " ".join(words[:length])) for length in range(len(words), 0, -1)]

    def several(self, follows: Follows = at_end, leaving_out: tuple[str, ...] = ("dead", "fled")) -> list[Named]:
        """A list of names, kinds, sides and ranges."""
        chosen: dict[str, Named] = {}
        while True:
            start = self.at
            found = self.find(follows)
            members = [each for each in found.members if not found.group or each.status not in leaving_out]
            if not (members := members or found.members):
                raise Illegal(f"Nobody is in '{self.tokens[start].text}' yet.")
            chosen |= {each.id: each for each in members}
            while (more := self._next_of_kind(members[-1], follows)) is not None:
                chosen[more.id] = more
            if not self.take(",", "and") or (is_amount(self.peek()) and follows(self.peek()) and not self._is_name()):
                return list(chosen.values())

    def _next_of_kind(self, last: Named, follows: Follows) -> Named | None:
        """The 2 of `Zib 1, 2`."""
        joiner, mark, after = self.peek(), self.peek(1), self.peek(2)
        if not (one_of(",", "and")(joiner) and mark and is_integer(mark) and last.name[-1].isdigit()):
            return None
        if (found := self.known.exactly(f"{last.kind} {mark.text}")) is None:
            return None
        if not (follows(after) or one_of(",", "and")(after)):
            raise Ambiguous(f"Is {mark.text} {found.members[0].name}, or the amount? Add an amount, or drop the comma.")
        self.at += 2
        return found.members[0]

    def _is_name(self) -> bool:
        return any(self.known.exactly(words) for _, words in self._spans())

    def ids(self, follows: Follows = at_end, leaving_out: tuple[str, ...] = ("dead", "fled")) -> Ids:
        return tuple(each.id for each in self.several(follows, leaving_out))

    def one(self, follows: Follows = at_end) -> str:
        start = self.at
        found = self.find(follows)
        members = [each for each in found.members if each.status == "up"] or found.members
        if coming := [each.kind for each in members if each.id.startswith(TO_COME)]:
            raise Illegal(f"{coming[0]} has yet to come, so a wave can name it only as the one that it acts on.")
        if found.group and members and self.roster.nth is not None:
            return members[min(self.roster.nth, len(members) - 1)].id
        if len(members) != 1:
            words = " ".join(token.text for token in self.tokens[start : self.at])
            if not members:
                raise Illegal(f"Nobody is in '{words}' yet.")
            raise Ambiguous(f"'{words}' could be {listed((each.name for each in members), 'or', 8)}.")
        return members[0].id

    def zone(self, follows: Follows) -> str:
        return self._one_of(self.known.of_zones(), follows)

    def spot(self, follows: Follows, near: str = "", zones: bool = True) -> str:
        """A combatant, a fixture or a zone."""
        return self._one_of(self.known.of_spots(near, zones), follows)

    def place_instead(self, follows: Follows) -> str:
        """The zone or fixture named here in full, if no combatant is."""
        if not self.roster.zones:
            return ""
        places = self.known.of_spots(people=False)
        shared = {name_key(each.name) for each in self.roster.fixtures}
        for length, words in self._spans():
            if follows(self.peek(length)):
                if self.known.exactly(words):
                    break
                if places.exactly(words) or name_key(words) in shared:
                    return self._one_of(places, follows)
        return ""

    def _one_of(self, names: Names, follows: Follows) -> str:
        combatants, self.known = self.known, names
        try:
            return self.one(follows)
        finally:
            self.known = combatants

    def actors(self, among: Ids | None = None) -> Ids:
        """Those named before a colon, or else the one who is up or the player who sent it."""
        roster = self.roster
        able = roster.up if among is None else among
        if named := tuple(each.id for each in self.named_actors):
            return tuple(who for who in named if who in able) or named
        if roster.sender != GM:
            mine = [who for who in roster.mine if who in able]
            if roster.acting in mine:
                return (roster.acting,)
            return (mine[0] if mine and roster.sender not in mine else roster.sender,)
        if roster.acting in able or len(able) == 1:
            return (roster.acting if roster.acting in able else able[0],)
        names = [each.name for each in roster.named if each.id in able]
        if not names:
            raise Illegal(f"Nobody is up{roster.why_nobody}.")
        raise Ambiguous(f"Who does it: {listed(names, 'or', 8)}? Put the name first, as in `{names[0]}: {self.line}`.")

    def source(self) -> str:
        """Who deals an amount, if anybody is said to."""
        if len(self.named_actors) > 1:
            raise Ambiguous("Name one dealer before the colon, and the targets after the command.")
        if self.named_actors:
            return self.named_actors[0].id
        return "" if self.roster.sender == GM else self.roster.sender


def checked_amount(text: str) -> str:
    """Dice or a whole number, written the usual way."""
    node = parse_dice(text)
    if not terms(node):
        value = maximum(write(node))
        if text.count("/") > 1:
            raise Malformed(f"'{text}' is a row of numbers. Give one amount, or dice such as 1d8+3.")
        if not 0 <= value <= limits.NUMBER or (value.denominator != 1 and "/" not in text):
            raise Malformed(f"An amount is a whole number from 0 to {limits.NUMBER:,}, or dice. '{text}' is neither.")
        return str(int(value))
    return write(node)
