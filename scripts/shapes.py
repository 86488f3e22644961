"""Write the shapes of the server's requests and replies as TypeScript, against which the pages are checked.

`python scripts/shapes.py` brings `server.d.ts` up to date.
"""

import dataclasses
import json
from pathlib import Path
from typing import Any, get_type_hints

import msgspec.inspect as types
from fastapi.routing import APIRoute

from fracas.web.addresses import PRIVATE
from fracas.web.app import ROUTERS
from fracas.web.replies import SHAPES, Refusal

FILE = Path(__file__).resolve().parent.parent / "src/fracas/web/types/server.d.ts"
HEADING = "// Written by scripts/shapes.py from the server's own types. Change those, and run it again."
PLAIN: dict[type, str] = {
    types.StrType: "string",
    types.IntType: "number",
    types.FloatType: "number",
    types.BoolType: "boolean",
    types.NoneType: "null",
}
Record = types.StructType | types.DataclassType | types.TypedDictType


class Interfaces:
    """Those that the types written so far refer to."""

    def __init__(self) -> None:
        self.classes: dict[str, type] = {}
        self.members: dict[str, list[str]] = {}

    def written(self, kind: types.Type) -> str:
        match kind:
            case types.StructType() | types.DataclassType() | types.TypedDictType():
                return self._named(kind)
            case types.UnionType():
                return " | ".join(dict.fromkeys(map(self.written, kind.types)))
            case types.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
            case types.ListType() | types.VarTupleType():
                item = self.written(kind.item_type)
                return f"({item})[]" if " | " in item else f"{item}[]"
            case types.TupleType():
                return f"[{', '.join(map(self.written, kind.item_types))}]"
            case types.DictType():
                return f"Record<string, {self.written(kind.value_type)}>"
        return PLAIN[type(kind)]

    def _named(self, kind: Record) -> str:
        name = kind.cls.__name__
        if self.classes.setdefault(name, kind.cls) is not kind.cls:
            raise ValueError(f"Two of the server's shapes are called {name}.")
        if name not in self.members:
            self.members[name] = []
            for field in kind.fields:
                mark = "?" if _leaves_out_defaults(kind) and not field.required else ""
                self.members[name].append(f"{field.encode_name}{mark}: {self.written(field.type)};")
        return name


def _leaves_out_defaults(kind: Record) -> bool:
    """A request, which is a dataclass, always may."""
    return kind.cls.__struct_config__.omit_defaults if isinstance(kind, types.StructType) else True


def _reply(route: APIRoute) -> str:
    def name(schema: dict[str, Any]) -> str:
        return f"{name(schema['items'])}[]" if "items" in schema else str(schema["$ref"].rpartition("/")[2])

    content = route.responses[200]["content"].get("application/json")
    return name(content["schema"]) if content else "Blob"


def declarations() -> str:
    interfaces, gets, posts = Interfaces(), [], []
    for shape in (*SHAPES, Refusal):
        interfaces.written(types.type_info(shape))
    for route in (each for router in ROUTERS for each in router.routes if isinstance(each, APIRoute)):
        path = json.dumps(route.path.removeprefix(f"{PRIVATE}/").removeprefix("/api/"))
        if route.methods == {"GET"}:
            gets.append(f"{path}: {_reply(route)};")
            continue
        hints = get_type_hints(route.endpoint, include_extras=True).values()
        bodies = [each for each in hints if isinstance(each, type) and dataclasses.is_dataclass(each)]
        body = interfaces.written(types.type_info(bodies[0])) if bodies else "Blob | Record<string, never>"
        posts.append(f"{path}: {{ body: {body}; reply: {_reply(route)} }};")
    lines = [HEADING, "", "declare namespace Server {"]
    for name, members in [("Gets", gets), ("Posts", posts), *sorted(interfaces.members.items())]:
        lines += [f"  interface {name} {{", *(f"    {member}" for member in members), "  }"]
    return "\n".join([*lines, "}", ""])


if __name__ == "__main__":
    FILE.write_text(declarations(), encoding="utf-8", newline="\n")
