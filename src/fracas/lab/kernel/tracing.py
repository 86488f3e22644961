"""Write the trace of a fight, if one is wanted."""

from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import members, rarely
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted


@inlined
def is_on(f: Fray) -> bool:
    return rarely(f.tracing)


@inlined
def begin(f: Fray, actor: int, means: int) -> None:
    """Of a job."""
    f.actor, f.means = actor, means


@inlined
def note(f: Fray, actor: int, operation: int, target: int, roll: int) -> None:
    if is_on(f):
        _write(f, actor, operation, target, roll, 0)


@inlined
def note_deed(f: Fray, actor: int, operation: int, target: int, roll: int) -> None:
    """With its means, if it is the doing of the one whose job is in hand."""
    if is_on(f):
        _write(f, actor, operation, target, roll, f.means if actor == f.actor else 0)


@inlined
def note_name(f: Fray, actor: int, operation: int, name: int) -> None:
    if is_on(f):
        _write(f, actor, operation, k.NONE, 0, name)


@inlined
def note_each(f: Fray, actors: int, operation: int) -> None:
    if is_on(f):
        for actor in members(actors):
            _write(f, actor, operation, k.NONE, 0, 0)


@jitted
def _write(f: Fray, actor: int, operation: int, target: int, roll: int, means: int) -> None:
    """Rows past the last are counted, and lost."""
    at, subject = f.traced, actor if target == k.NONE else target
    f.traced += 1
    if at < k.TRACE_ROWS:
        hp = 0 if subject == k.NONE or f.hp[subject] > k.ENDLESS // 2 else f.hp[subject]
        for column, value in enumerate((f.round, actor, operation, target, roll, hp, means)):
            f.trace[at, column] = value
