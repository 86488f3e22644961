"""Work out a formula from a sheet or from our tables, as far as it goes without rolling."""

import math
import re
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from fracas.dice.formula import bind
from fracas.dice.notation import Call, Node, parse_formula, write
from fracas.model.errors import Malformed


class _Names(NamedTuple):
    known: Mapping[str, int]

    def value(self, name: str) -> Node:
        if name not in self.known:
            raise Malformed(f"'{name}' has no value.")
        return self.known[name]

    def call(self, call: Call) -> Node:
        raise Malformed(f"'{call.name}' has no value.")


def worked_out(formula: str, known: Mapping[str, int]) -> str:
    """A whole number, or dice as stat blocks write them: 1d6+2. Raises Malformed."""
    node = bind(parse_formula(formula), _Names(known))
    if isinstance(node, int | Fraction):
        return str(math.floor(node))
    return re.sub(r"(?<![0-9a-z])d(?=[0-9])", "1d", write(node).replace(" ", ""))
