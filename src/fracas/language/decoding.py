"""From a file's bytes to its text, and what to tell its owner about how it was read."""

import codecs
import re

from msgspec import Struct

from fracas.language.source import printable
from fracas.model.errors import Malformed

# With any other legacy encoding to choose from, the detector takes short Western files for it: "Zoë" becomes "Zoл".
DETECTED = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
UTF_8 = ("ascii", "utf-8", "utf-8-sig")
EXAMPLES = "such as cp1251 for Cyrillic, cp1250 for Polish or cp932 for Japanese"
ADVICE = f"name its encoding with --encoding, {EXAMPLES}."
NO_OTHER_ENCODING = "choose another file."  # the advice where none can be named
FOREIGN_WORD = re.compile(r"[A-Za-z]{0,12}[^\0-\x7f][^\0-@\[-`{-\x7f]{0,20}")
UNKNOWN_KIND = "application/octet-stream"  # which may yet be text, with a control code in it
PDF, DATABASE = "application/pdf", "application/x-sqlite3"
KINDS = {"image": "a picture", "audio": "a sound", "video": "a video", PDF: "a PDF", DATABASE: "a database"}
INSTEAD = {
    PDF: "Copy the text out of it, or choose another file.",
    DATABASE: "If it is a backup, press Go back to a file on the Backups page. Otherwise choose another file.",
}


class Detected(Struct, frozen=True):
    encoding: str
    media_type: str


class Decoded(Struct, frozen=True):
    text: str
    remark: str  # nothing for UTF-8


def decode(data: bytes, encoding: str = "", advice: str = ADVICE) -> Decoded:
    """Without an `encoding`, it is UTF-8, UTF-16 or Windows-1252. Raises Malformed.

    `advice` ends a sentence that says how to name another.
    """
    codec = codec_named(encoding or _detected(data).encoding)
    try:
        text = data.decode(codec).removeprefix("\ufeff")
    except UnicodeError:
        tried = _title(codec) if encoding else "UTF-8, UTF-16 or Windows-1252"
        raise Malformed(_refusal(data, tried, advice)) from None
    if codec in UTF_8:
        return Decoded(text, "")
    remark = f"It was read as {_title(codec)}."
    if codec == "cp1252" and not encoding and (word := FOREIGN_WORD.search(text)):
        remark += f" If '{printable(word[0])}' is garbled, {advice}"
    return Decoded(text, remark)


def codec_named(encoding: str) -> str:
    """Python's own name for it. Raises Malformed."""
    try:
        "a".encode(encoding)  # which also refuses the codecs that are not for text, such as base64
    except (LookupError, ValueError):
        raise Malformed(f"There is no encoding called '{encoding}'. Give one {EXAMPLES}.") from None
    return codecs.lookup(encoding).name


def _refusal(data: bytes, tried: str, advice: str) -> str:
    """No encoding will mend a file of another kind."""
    media_type = _detected(data).media_type
    if media_type.startswith("text/") or media_type == UNKNOWN_KIND:
        return f"That is not a text file in {tried}. If it is meant to be text, save it as UTF-8, or {advice}"
    kind = KINDS.get(media_type) or KINDS.get(media_type.partition("/")[0], "another kind of file")
    return f"That is {kind}, not a text file. {INSTEAD.get(media_type, 'Choose another file.')}"


def _detected(data: bytes) -> Detected:
    import chardet  # slow to load, and most commands read no file

    found = chardet.detect(data, include_encodings=DETECTED, max_bytes=len(data) + 1, compat_names=False)
    encoding = found["encoding"] or "utf-8"  # it names none for text with a terminal's colour codes
    return Detected(encoding, found["mime_type"] or UNKNOWN_KIND)


def _title(codec: str) -> str:
    return re.sub(r"^CP(?=125)", "Windows-", codec.upper())
