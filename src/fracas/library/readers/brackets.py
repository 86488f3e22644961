"""Split a list of attacks, whose brackets may hold the same commas and words as part them."""

import re


def split_outside_brackets(text: str, separator: str) -> list[tuple[str, str]]:
    """Each part with the separator before it, in lower case. `separator` is a pattern."""
    parts, start, depth, before = [], 0, 0, ""
    for found in re.finditer(rf"[()]|{separator}", text, re.I):
        if found[0] == "(":
            depth += 1
        elif found[0] == ")":
            depth = max(0, depth - 1)
        elif not depth:
            parts.append((before, text[start : found.start()]))
            start, before = found.end(), found[0].lower()
    return [*parts, (before, text[start:])]
