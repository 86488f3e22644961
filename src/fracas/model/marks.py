"""Sentences that rules write before anyone knows who will read them.

A rule never spells out a name or a foe's number. It leaves a mark, and `views.wording` fills it in for each viewer.
The marks are control characters, which no command can contain.
"""

import re
from functools import lru_cache

# A mention is NAME, an id and END_NAME. A private part is WHOSE, an id, WORDS, its words and END_WORDS.
_NAME, _END_NAME = "\x02", "\x03"
_WHOSE, _WORDS, _END_WORDS = "\x04", "\x05", "\x06"
MENTION = re.compile(f"{_NAME}([^{_END_NAME}]*){_END_NAME}")
PRIVATE = re.compile(f"{_WHOSE}([^{_WORDS}]*){_WORDS}([^{_END_WORDS}]*){_END_WORDS}")


@lru_cache(maxsize=4096)
def mention(who: str) -> str:
    """A combatant's name, its alias or "something", by who is reading."""
    return f"{_NAME}{who}{_END_NAME}"


def private(text: str, of: str = "") -> str:
    """Words for the GM, and for players too if they may see the numbers of the combatant `of`."""
    if _WHOSE in text:
        text = PRIVATE.sub(lambda part: _within(of, whose=part[1], words=part[2]), text)
    return f"{_WHOSE}{of}{_WORDS}{text}{_END_WORDS}" if text else ""


def _within(outer: str, whose: str, words: str) -> str:
    """Marks don't nest. Another's private part ends the outer one, is kept for the GM alone, and opens it again."""
    if whose == outer:
        return words
    return f"{_END_WORDS}{_WHOSE}{_WORDS}{words}{_END_WORDS}{_WHOSE}{outer}{_WORDS}"
