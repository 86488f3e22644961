"""From one line to the commands that it means."""

from itertools import pairwise

from msgspec.structs import replace

from fracas.language.grammar import VERBS
from fracas.language.names import Names
from fracas.language.phrase import Phrase, Token, one_of
from fracas.language.verbs import ALIASES, Verb
from fracas.model.commands import Command, Job, Remark
from fracas.model.errors import Malformed, Refused, nearest
from fracas.model.roster import Roster


def parse(line: str, roster: Roster) -> list[Command]:
    """One command, or one for each actor or target; and then any remarks. Raises Refused."""
    return parse_phrase(Phrase(line, Names(roster)))


def parse_phrase(phrase: Phrase) -> list[Command]:
    try:
        return _commands(phrase)
    except Refused:
        if second := _verb_after_a_semicolon(phrase):
            raise Malformed(f"A semicolon doesn't join commands. Give `{second.name}` a line of its own.") from None
        raise


def _verb_after_a_semicolon(phrase: Phrase) -> Verb | None:
    """Unless the line's own verb takes several commands, as `queue` does."""
    for before, token in pairwise(phrase.tokens):
        if (earlier := _verb_of(before)) and ";" in earlier.usage:
            return None
        if not before.quoted and before.text.endswith(";") and (verb := _verb_of(token)):
            return verb
    return None


def _commands(phrase: Phrase) -> list[Command]:
    forced = bool(verb_at(phrase, 1) or names_actor(phrase, 1)) and bool(phrase.take("force"))
    if names_actor(phrase, 0):
        phrase.named_actors = phrase.several(one_of(":"))
        phrase.need(":")
    forced |= bool(phrase.take("force"))
    verb = verb_at(phrase, 0) or _no_verb(phrase)
    if phrase.named_actors and not verb.actor:
        raise Malformed(f"`{verb.name}` takes no name before it. Write: {verb.usage}")
    phrase.at += 1
    commands = verb.read(phrase)
    if forced and not all(isinstance(command, Job) for command in commands):
        raise Malformed(f"`{verb.name}` can't be forced. Leave `force` out.")
    if forced:
        commands = [replace(command, forced=True) for command in commands]
    return [*commands, *map(Remark, phrase.remarks)]


def verb_at(phrase: Phrase, ahead: int) -> Verb | None:
    token = phrase.peek(ahead)
    return _verb_of(token) if token else None


def _verb_of(token: Token) -> Verb | None:
    return VERBS.get(ALIASES.get(token.word, token.word))


def names_actor(phrase: Phrase, ahead: int) -> bool:
    """A colon follows the actor, unless it belongs to a command's own text."""
    before = phrase.tokens[phrase.at + ahead :]
    colon = next((index for index, token in enumerate(before) if token.word == ":"), 0)
    if not colon or not verb_at(phrase, ahead):
        return bool(colon)
    return colon == 1 or bool(phrase.known.exactly(" ".join(token.text for token in before[:colon])))


def _no_verb(phrase: Phrase) -> Verb:
    token = phrase.peek()
    if token is None:
        raise Malformed("A command has to follow. `help` lists them.")
    word = phrase.line[token.start : token.end]
    if later := next((ahead for ahead in range(1, 4) if (verb := verb_at(phrase, ahead)) and verb.actor), 0):
        start = phrase.tokens[phrase.at + later].start
        if phrase.known.exactly(phrase.line[token.start : start]):
            raise Malformed(f"Put a colon after the name: `{phrase.line[:start].strip()}: {phrase.line[start:]}`.")
    begun = [name for name in VERBS if name.startswith(token.word)] if len(token.word) > 1 else []
    meant = begun[0] if len(begun) == 1 else nearest(word, VERBS)
    hint = f"Did you mean `{meant}`?" if meant else "`help` lists them."
    raise Malformed(f"'{word}' is not a command. {hint}")
