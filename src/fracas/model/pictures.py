"""A fight refers to a picture by a key that is made from its bytes, and gives it to one of these bearers."""

import hashlib
import re

from fracas.model.text import name_key

KEY = re.compile(r"[0-9a-f]{20}")
MAP = "map"


def key_of(picture: bytes) -> str:
    return hashlib.blake2b(picture, digest_size=10).hexdigest()


def own(who: str) -> str:
    return f"one {who}"


def of_kind(kind: str) -> str:
    return f"kind {name_key(kind)}"
