"""The conformance suite for the Systems page, in a process of its own so that no table waits for it."""

from msgspec import Struct

from fracas.conformance import check_system, option_settings
from fracas.home import house
from fracas.lab.worker import Worker
from fracas.model.errors import Illegal
from fracas.model.system import System


class SystemCheck(Struct):
    settings: list[str]  # all that there are to check. The empty one is the defaults.
    problem: str = ""
    seed: int = 0
    commands: list[str] = []  # which bring it about


def check_apart(text: str, system_id: str, setting: str) -> SystemCheck:
    system = house.read(text, f"{system_id}.toml")
    if setting not in option_settings(system):
        raise Illegal(f"'{setting}' is not a setting of its options.")
    worker = Worker()
    try:
        return worker.call(_check, system, setting)
    finally:
        worker.stop()


def _check(system: System, setting: str) -> SystemCheck:
    with house.on_trial(system):
        failure = next(check_system(system.id, setting), None)
    settings = option_settings(system)
    return SystemCheck(settings, failure.problem, failure.seed, failure.commands) if failure else SystemCheck(settings)
