"""Turn the tables of a system file, and the GM's options, into a System."""

import re
from typing import Any

import msgspec

from fracas.model.system import Option, System

PROSE = ("name", "family", "summary", "rule", "credit", "rulings", "gives_away", "options")

# The options that every system has, each setting the key of its name.
COMMON = {
    "reroll": ("Whether the order is settled once or again each round.", ("never", "round")),
    "surprise": ("What being surprised costs in the first round.", ("skip", "disadvantage")),
    "group_alike": ("Whether foes of one kind share a roll and a step.", ("false", "true")),
}


def resolve(source: dict[str, Any], chosen: dict[str, str]) -> System:
    """The system that `source` defines, with those of the `chosen` options that it knows."""
    options = _options(source)
    values = {
        name: chosen[name] if name in chosen and allows(option, chosen[name]) else option.default
        for name, option in options.items()
    }
    table = dict(source)
    for name, option in options.items():
        table = merged(table, option.sets.get(values[name], {}))
    table = {key: value if key in PROSE else _filled(value, values) for key, value in table.items()}
    table |= {name: values[name] for name in COMMON if name in values}
    system = msgspec.convert(table | {"options": {}}, System, strict=False)
    return msgspec.structs.replace(system, options=options, source=source)


def allows(option: Option, value: str) -> bool:
    return value in option.values if option.values else bool(re.fullmatch(r"-?[0-9]{1,6}", value))


def merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    result = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        result[key] = merged(base[key], value) if both_tables else value
    return result


def _options(source: dict[str, Any]) -> dict[str, Option]:
    options = msgspec.convert(source.get("options", {}), dict[str, Option])
    for name, (text, values) in COMMON.items():
        if name == "reroll" and source.get("mechanism") == "bag":
            continue  # it fixes no order
        default = str(source.get(name, values[0])).lower()
        options.setdefault(name, Option(text, tuple(dict.fromkeys((default, *values)))))
    return options


def _filled(value: Any, values: dict[str, str]) -> Any:
    """With each `$name` replaced by the value of that option."""
    if isinstance(value, str):
        return re.sub(r"\$(\w+)", lambda match: values.get(match[1], match[0]), value)
    if isinstance(value, dict):
        return {key: _filled(each, values) for key, each in value.items()}
    return [_filled(each, values) for each in value] if isinstance(value, list) else value
