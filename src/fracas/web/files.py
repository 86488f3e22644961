"""The pages' files. Scripts and styles go without comments and indentation, to lighten a phone's load."""

import re
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

JSDOC = re.compile(r"^ */\*\*.*?\*/", re.MULTILINE | re.DOTALL)
# No script has a string of several lines, which this would change.
MARGIN = re.compile(r"^ *(?://.*)?", re.MULTILINE)
STYLE_PADDING = re.compile(r"/\*.*?\*/\s*|(?<=[;{}])\s+", re.DOTALL)


class PageFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        found = await super().get_response(path, scope)
        if not (isinstance(found, FileResponse) and path.endswith((".js", ".css"))):
            return found
        text = await run_in_threadpool(Path(found.path).read_text, encoding="utf-8")
        bare = MARGIN.sub("", without_jsdoc(text)) if path.endswith(".js") else STYLE_PADDING.sub("", text)
        return Response(bare, headers={"etag": found.headers["etag"]}, media_type=found.media_type)


def without_jsdoc(script: str) -> str:
    """Its line breaks stay, so that a browser's errors name the right line."""
    return JSDOC.sub(lambda comment: "\n" * comment[0].count("\n"), script)
