"""`fracas systems add`, `check` and `remove`."""

from collections.abc import Callable

from fracas.cli.files import check_no_encoding, read_text
from fracas.cli.output import say
from fracas.cli.systems import stat_notes
from fracas.conformance import check_system, option_settings
from fracas.home import house
from fracas.home.systems.stats import stats_read
from fracas.model.errors import Illegal
from fracas.model.system import System


def add(file: str, encoding: str) -> None:
    system, replaced = house.add(read_text(file, house.MOST_BYTES, encoding), file)
    say([f"{'Replaced' if replaced else 'Added'} {system.id}. Use it with `system {system.id}`.", *_stats(system)])


def check(file: str, encoding: str) -> None:
    system = house.read(read_text(file, house.MOST_BYTES, encoding), file)
    say(_stats(system))
    with house.on_trial(system):
        for setting in option_settings(system):
            if failure := next(check_system(system.id, setting), None):
                say(
                    [
                        f"With seed {failure.seed}:",
                        *(f"  {line}" for each in failure.commands for line in each.split("\n")),
                    ]
                )
                raise Illegal(f"{file}: with {setting or 'the default options'}, {failure.problem}.")
            say([f"Passed with {setting or 'the default options'}."])
    say([f"{system.id} passes the conformance suite."])


def remove(system_id: str, encoding: str) -> None:
    check_no_encoding(encoding)
    house.remove(system_id.casefold())
    say([f"Removed {system_id}. Fights that use it have their own copy."])


def _stats(system: System) -> list[str]:
    lines = [f"It reads: {', '.join(notes)}."] if (notes := stat_notes(system)) else []
    slips = (each for each in stats_read(system) if each.meant)
    return lines + [f"'{each.name}' is taken for a stat of your own. Did you mean {each.meant}?" for each in slips]


ACTIONS: dict[str, Callable[[str, str], None]] = {"add": add, "check": check, "remove": remove}
