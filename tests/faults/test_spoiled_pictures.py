"""Pictures that are spoiled, cut short or huge: each becomes a small sound one, or is refused."""

import io
import struct
import zlib
from random import Random

import pytest
from effort import TIMES
from fastapi.testclient import TestClient
from PIL import Image

from fracas import Refused
from fracas.home import pictures
from fracas.home.access import Access
from fracas.web.addresses import PRIVATE, Addresses
from fracas.web.app import create_app

CAUSES = {pictures.NO_PICTURE, pictures.DAMAGED, pictures.TOO_MANY_PIXELS}


def sound(kind, dice):
    """With a camera's notes and a second frame, where that kind can have them."""
    first, second = (Image.frombytes("RGB", (12, 9), dice.randbytes(12 * 9 * 3)) for _ in range(2))
    notes = Image.Exif()
    notes[0x0112], notes[0x010E], notes[0x011A] = 6, "a duke", 72.0
    frames = {"save_all": True, "append_images": [second]} if kind in ("PNG", "GIF", "WEBP") else {}
    first.save(file := io.BytesIO(), kind, exif=notes, **frames)
    return file.getvalue()


def spoiled(whole, dice):
    if dice.random() < 0.25:
        return whole[: dice.randrange(len(whole))]
    data = bytearray(whole)
    for _ in range(dice.choice((1, 1, 2, 5))):
        data[dice.randrange(min(len(data), dice.choice((150, 400, len(data)))))] = dice.choice((0, 1, 2, 5, 127, 255))
    return bytes(data)


@pytest.mark.filterwarnings("ignore::UserWarning:PIL")
@pytest.mark.parametrize("kind", pictures.FORMATS)
def test_spoiled(kind):
    dice, refused = Random(kind), 0
    whole = sound(kind, dice)
    for _ in range(100 * TIMES):
        use = dice.choice(("token", "map"))
        try:
            kept = Image.open(io.BytesIO(pictures.encoded_afresh(spoiled(whole, dice), use)))
        except Refused as refusal:
            assert refusal.cause in CAUSES
            refused += 1
        else:
            assert kept.format == "WEBP" and kept.load() and max(kept.size) <= pictures.SIDES[use]
    assert 10 < refused < 100 * TIMES


def test_a_photo_with_a_spoiled_note_is_still_turned_upright():
    whole, description = sound("JPEG", Random(1)), b"\x01\x0e\x00\x02"
    assert whole.count(description) == 1
    kept = pictures.encoded_afresh(whole.replace(description, b"\x01\x00\x00\x02"), "map")  # words, as its width
    assert Image.open(io.BytesIO(kept)).size == (9, 12)


def claiming(width, height):
    """A PNG of a few bytes."""

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    head = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + head + chunk(b"IDAT", zlib.compress(bytes(9))) + chunk(b"IEND", b"")


@pytest.mark.parametrize("size", [(8_001, 8_000), (2**31 - 1, 2**31 - 1), (1, 64_000_001)])
def test_too_many_pixels_are_refused_unread(size):
    with pytest.raises(Refused, match="at most 64 megapixels"):  # read, it would be found to be cut short
        pictures.keep_picture(claiming(*size), "map")


@pytest.mark.parametrize("size", [(1, 100_000), (100_000, 1)])
@pytest.mark.parametrize("use", pictures.SIDES)
def test_a_sliver(size, use):
    Image.new("RGB", size).save(file := io.BytesIO(), "PNG")
    kept = Image.open(io.BytesIO(pictures.encoded_afresh(file.getvalue(), use)))
    assert sorted(kept.size) == [1, 1 if use == "token" else pictures.SIDES[use]]


def test_too_many_bytes():
    client = TestClient(create_app(Addresses.of(7331, public_url="http://testserver")))
    headers = {"Authorization": f"Bearer {Access().gm_token()}"}
    reply = client.post(f"{PRIVATE}/pictures", content=bytes(pictures.MOST_BYTES + 1), headers=headers)
    assert (reply.status_code, "at most 20 MB" in reply.text) == (413, True)
