"""The pieces of HTML that all the lab's reports are made of."""

import re
from html import escape
from pathlib import Path

STYLES = [Path(__file__).parents[2] / "web/static" / name for name in ("base.css", "report.css")]


def paragraphs(lines: list[str]) -> str:
    return "".join(f"<p>{_with_code(each)}</p>" for each in lines)


def _with_code(line: str) -> str:
    """What stands between backticks is a command."""
    return re.sub("`([^`]*)`", r"<code>\1</code>", escape(line))


def table(name: str, corner: str, titles: list[str], rows: list[list[str]]) -> str:
    heads = "".join(f'<th scope="col">{escape(each)}</th>' for each in (corner, *titles))
    lines = "".join(
        f'<tr><th scope="row">{escape(label)}</th>{"".join(f"<td>{escape(each)}</td>" for each in cells)}</tr>'
        for label, *cells in rows
    )
    frame = f'<div class="figures" tabindex="0" role="region" aria-label="{escape(name)}">'
    return f"{frame}<table><tr>{heads}</tr>{lines}</table></div>"


def listing(heading: str, notes: list[str]) -> str:
    items = "".join(f"<li>{_with_code(note)}</li>" for note in notes)
    return f"<h2>{heading}</h2><ul>{items}</ul>" if notes else ""


def document(article: str, name: str) -> str:
    """One file, which needs no other and runs no script."""
    styles = "".join(path.read_text(encoding="utf-8") for path in STYLES)
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(name)}: Fracas lab</title><style>{styles}</style></head>
<body><main class="alone"><h1>{escape(name)}</h1>{article}</main></body></html>
"""
