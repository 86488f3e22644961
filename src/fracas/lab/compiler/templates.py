"""The compiler's one way in."""

from fracas.lab.compiler.builder import Builder
from fracas.lab.compiler.full import add_the_full_way
from fracas.lab.compiler.mechanisms import add_the_order
from fracas.lab.compiler.short import add_the_short_way
from fracas.lab.kernel.fields import Packed
from fracas.lab.kernel.template import Template, pack
from fracas.model.state import State


def templates_of(arenas: list[State], tactic: str) -> Packed:
    """One for each. Raises Uncovered."""
    return pack([_template(arena, tactic) for arena in arenas])


def _template(arena: State, tactic: str) -> Template:
    build = Builder(arena, tactic)
    add_the_order(build)
    if build.t.in_full:
        add_the_full_way(build)
    else:
        add_the_short_way(build)
    build.tables.write()
    return build.t
