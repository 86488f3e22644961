"""Help: the manual, which MkDocs builds from its Markdown when it is first asked for. It needs no link."""

import mimetypes
import tempfile
import threading
from functools import cache
from pathlib import Path

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

HERE = Path(__file__).parent
PACKED, IN_A_CLONE = HERE / "docs", HERE.parents[3] / "docs"
MEDIA = {".webp": "image/webp"}  # which Python knows only from 3.13

router = APIRouter(prefix="/help", include_in_schema=False)
_building = threading.Lock()


def build(docs: Path, strict: bool = False) -> dict[str, bytes]:
    """Each file of the site, by its path. If `strict`, a broken link or a page that is in no menu is an error."""
    from mkdocs.commands import build as mkdocs  # slow to load, and most evenings need no help
    from mkdocs.config import load_config

    with tempfile.TemporaryDirectory() as folder:
        mkdocs.build(load_config(str(HERE / "mkdocs.yml"), docs_dir=str(docs), site_dir=folder, strict=strict))
        files = (each for each in Path(folder).rglob("*") if each.is_file())
        return {each.relative_to(folder).as_posix(): each.read_bytes() for each in files}


@cache
def _site() -> dict[str, bytes]:
    return build(PACKED if PACKED.is_dir() else IN_A_CLONE)


@router.get("")
def contents() -> Response:
    return RedirectResponse("/help/")


@router.get("/{path:path}")
def page(path: str) -> Response:
    with _building:
        site = _site()
    if f"{path}/index.html" in site:
        return RedirectResponse(f"/help/{path}/")
    name = f"{path}index.html" if path.endswith("/") or not path else path
    if name not in site:
        return Response(site["404.html"], 404, media_type="text/html")
    return Response(site[name], media_type=MEDIA.get(Path(name).suffix) or mimetypes.guess_type(name)[0])
