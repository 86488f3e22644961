"""All that a program or a stored file may depend on, a line for each thing.

`python tests/promises/surface.py` adds what is new to `surface.txt`. Nothing ever takes a line out.
"""

import inspect
import json
import os
import tempfile
from pathlib import Path
from unittest import mock

import msgspec
import msgspec.inspect as types
import typer
from typer.testing import CliRunner

import fracas
from fracas.cli import house, library
from fracas.cli.commands import app
from fracas.home import catalog
from fracas.language.traits import KEYS
from fracas.language.verbs import ALIASES, VERBS
from fracas.model.combatant import FLAGS
from fracas.model.creature import Encounter, Party
from fracas.store.export import Export
from fracas.store.fights import Head
from fracas.store.outbox import Message, Webhook
from fracas.web.addresses import Addresses
from fracas.web.app import create_app

PINNED = Path(__file__).with_name("surface.txt")
NAMED_BY_USERS = ("players", "stats", "counters", "options", "dealt_with", "taken_from")
FIRST_NAMES = {"Declaration": "Order"}  # a class with no tag may be renamed, since its name is not stored
PRINT_JSON = [
    "list", "links night", "waiting night", "systems side", "library show goblin",
    "balance crypt --risk 0.8 --fights 20 --engine table --threads 1",
    "day crypt short crypt --days 20 --threads 1", "odds crypt --fights 20 --threads 1",
    "compare crypt --systems side --fights 20 --engine table --threads 1",
]  # fmt: skip


def python_names():
    for name in fracas.__all__:
        thing = getattr(fracas, name)
        if not inspect.isclass(thing):
            yield from _call(name, thing)
            continue
        yield from (f"{name} is {base.__name__}" for base in thing.__mro__[1:] if base.__name__ in fracas.__all__)
        for member, value in vars(thing).items():
            if member in ("__init__", "__enter__") or not member.startswith("_"):
                is_method = inspect.isfunction(value) or isinstance(value, classmethod)
                yield from _call(f"{name}.{member}", getattr(thing, member)) if is_method else [f"{name}.{member}"]
    yield from (f"Refused.{name}" for name in vars(fracas.Refused("")))


def _call(name, function):
    yield f"{name}()"
    given = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    for position, each in enumerate(given, 1):
        default = "" if each.default is each.empty else f"={each.default!r}"
        yield f"{name}({'*' if each.kind is each.KEYWORD_ONLY else position}: {each.name}{default})"


def command_line(command=None, name="fracas"):
    command = command or typer.main.get_command(app)
    yield name
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    yield from (f"{name} argument {position}" for position, _ in enumerate(arguments, 1))
    yield from (f"{name} {flag}" for each in command.params if each not in arguments for flag in each.opts)
    actions = {"fracas systems": house.ACTIONS, "fracas library": library.ACTIONS}
    yield from (f"{name} {action}" for action in actions.get(name, ()))
    for word, inner in getattr(command, "commands", {}).items():
        yield from command_line(inner, f"{name} {word}")


def language():
    yield from (f"command {name}" for name in (*VERBS, *ALIASES))
    yield from (f"trait {name}" for name in (*FLAGS, *KEYS))
    for owner, options in (("any", catalog.OPTIONS), *((each.id, each.options) for each in catalog.systems())):
        for name, option in options.items():
            yield from (f"system {owner} {name}={value}" for value in option.values or ["N"])


def printed_keys():
    def run(words):
        result = CliRunner().invoke(app, words.split())
        assert result.exit_code == 0, result.output
        return result.stdout

    with fracas.Fight.create("night", "add Ada pc\nadd Grik\nstart"):
        for words in PRINT_JSON:
            yield from _keys(f"{words.split()[0]} ", json.loads(run(f"{words} --json")))
        yield from (f"compare column {each}" for each in run(f"{PRINT_JSON[-1]} --csv").splitlines()[0].split(","))
    yield from (f"view {line}" for line in _fields(fracas.View))


def _keys(path, value):
    if isinstance(value, list):
        for each in value:
            yield from _keys(path, each)
    elif isinstance(value, dict):
        for key, inner in value.items():
            name = "*" if path.removesuffix(".").endswith(NAMED_BY_USERS) else key
            yield path + name
            yield from _keys(f"{path}{name}.", inner)


def routes():
    server = create_app(Addresses.of(7331))
    document = server.openapi()
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            name = f"{method.upper()} {path}"
            yield name
            yield from (f"{name} ?{each['name']}" for each in operation.get("parameters", ()))
            for part, body in {"takes": operation.get("requestBody", {}), **operation["responses"]}.items():
                shape = body.get("content", {}).get("application/json", {}).get("schema", {}).get("$ref", "")
                keys = document["components"]["schemas"].get(shape.rpartition("/")[2], {}).get("properties", ())
                yield from (f"{name} {part} {key}" for key in keys)
    others = (getattr(each, "path", "") for each in server.routes)
    yield from (path for path in others if path.startswith(("/api/", "/gm/", "/{role}")))


def stored():
    """With the defaults, since a value that equals its default is not written."""
    return _fields(Export, Head, Party, Encounter, Webhook, Message, defaults=True)


def _fields(*roots, defaults=False):
    seen, left = set(), list(types.multi_type_info(roots))
    while left:
        kind = left.pop()
        if isinstance(kind, types.StructType) and kind.cls not in seen:
            seen.add(kind.cls)
            own = kind.cls.__name__
            name = f"{kind.tag_field}:{kind.tag}" if kind.tag else FIRST_NAMES.get(own, own)
            fields = [_field(each, defaults) for each in kind.fields]
            yield from (f"{name}.{each}" for each in fields) if fields else [name]
            left += [each.type for each in kind.fields]
        for part in ("item_type", "value_type", "item_types", "types"):
            inner = getattr(kind, part, ())
            left += inner if isinstance(inner, tuple) else [inner]


def _field(field, with_default):
    if field.required or not with_default:
        return field.encode_name
    default = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
    return f"{field.encode_name}={msgspec.json.encode(default).decode()}"


def offered():
    parts = {
        "python": python_names, "cli": command_line, "language": language,
        "json": printed_keys, "route": routes, "stored": stored,
    }  # fmt: skip
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, FRACAS_HOME=folder):
        return {f"{label} {line}" for label, part in parts.items() for line in part()}


def pinned():
    return set(PINNED.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in sorted(pinned() | offered())), encoding="utf-8", newline="\n")
