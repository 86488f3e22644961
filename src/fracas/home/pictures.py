"""Uploaded pictures. Only pixels are kept, so nothing else in a file, such as a camera's notes, reaches players."""

import io
import struct
import warnings
from contextlib import closing
from typing import Literal

from fracas.model.errors import Malformed
from fracas.model.folder import home
from fracas.store import pictures
from fracas.store.database import Database

Use = Literal["token", "map"]

MOST_BYTES, MOST_PIXELS = 20_000_000, 64_000_000
SIDES: dict[Use, int] = {"token": 384, "map": 2560}
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "AVIF")
MEDIA_TYPE = "image/webp"
FACE = (0.5, 0.25)  # where a portrait is cropped around
TOO_LARGE = f"That file is too large. A picture may be at most {MOST_BYTES // 1_000_000} MB."
TOO_MANY_PIXELS = f"That picture is too large. Scale it down to at most {MOST_PIXELS // 1_000_000} megapixels."
NO_PICTURE = "That file is not a picture that Fracas can read. Use a PNG, JPEG, WebP, GIF, BMP or AVIF."
DAMAGED = "That picture is damaged or cut short. Save it again, or use another."


def keep_picture(upload: bytes, use: Use) -> str:
    """Returns its key, for the `picture` command. Raises Malformed."""
    picture = encoded_afresh(upload, use)
    with closing(Database(home())) as database, database.transaction(write=True):
        return pictures.keep(database, picture)


def find_picture(key: str) -> bytes | None:
    with closing(Database(home())) as database, database.transaction():
        return pictures.find(database, key)


def encoded_afresh(upload: bytes, use: Use) -> bytes:
    from PIL import Image, ImageOps, UnidentifiedImageError  # slow to load, and most evenings need none of it

    warnings.simplefilter("ignore", Image.DecompressionBombWarning)  # our own limit is lower
    side = SIDES[use]
    try:
        with Image.open(io.BytesIO(upload), formats=FORMATS) as opened:
            if opened.width * opened.height > MOST_PIXELS:
                raise Malformed(TOO_MANY_PIXELS)
            opened.draft(None, (side, side))
            opened.load()
            opened.getexif()  # which it keeps. Turning it would write its notes again, and fail on a spoiled one.
            opened.info = {key: value for key, value in opened.info.items() if key == "transparency"}
            image = ImageOps.exif_transpose(opened)
            if image.mode.startswith("I"):  # 16 bits of grey, which converting would clip to white
                image = image.point(lambda value: value / 256)
            image = image.convert("RGBA")
    except UnidentifiedImageError:
        raise Malformed(NO_PICTURE) from None
    except Image.DecompressionBombError:
        raise Malformed(TOO_MANY_PIXELS) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error):
        raise Malformed(DAMAGED) from None
    if use == "token":
        side = min(side, *image.size)
        image = ImageOps.fit(image, (side, side), centering=FACE)
    else:
        image.thumbnail((side, side))
    image.info.clear()
    image.save(out := io.BytesIO(), "WEBP", quality=82)
    return out.getvalue()
