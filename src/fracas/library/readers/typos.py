"""Numbers that begin well and end badly, such as `3o` and `1d6+`, of which a reader would take only the start."""

import re

UNIT = r"(?:hp|hd|ac|xp|ft|feet|foot|in|m|sq|yd|yds|st|nd|rd|th|x)(?![^\W_])"
TERM = r"(?:[0-9]*+d[0-9]++(?:k[hl][0-9]*+)?|[0-9]++)"
SUM = re.compile(rf"(?<![\w.])[-+]?{TERM}(?: ?[-+x×*] ?{TERM})*+", re.I)
BAD_END = re.compile(rf"(?!{UNIT})[^\W_]+| ?[-+]+(?= ?(?:$|[),;]))", re.I)


def typos_in(text: str) -> list[str]:
    ends = ((found[0], BAD_END.match(text, found.end())) for found in SUM.finditer(text))
    return [start + end[0] for start, end in ends if end]


def typos_in_attacks(text: str) -> list[str]:
    """Only in dice and bonuses, since `2claws` is a count."""
    return [each for each in typos_in(text) if re.match("[-+]|[0-9]*[dD][0-9]", each)]


def opens_with_typo(text: str) -> bool:
    found = SUM.match(text)
    return bool(found and BAD_END.match(text, found.end()))
