import struct
import zlib

import pillow_heif
import pytest
from PIL import Image

from bot.jobs.pictures import PORTRAIT, Size, check, shrink
from rules.core import Refusal
from tests.photos import noise, opened, photo, saved


def claiming(width, height):
    """A small PNG whose header gives it another size."""
    png = saved(Image.new("1", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def as_heic(content):
    pillow_heif.register_heif_opener()
    return saved(opened(content), "HEIF", enc_params={"preset": "ultrafast"})


@pytest.mark.parametrize("stored", [bytes, as_heic])
def test_a_photo_comes_out_small_upright_and_without_its_location(stored):
    upload = stored(photo())
    assert b"Greenwich" in upload
    small = shrink(upload, PORTRAIT)
    image = opened(small)
    assert (image.format, image.size) == ("WEBP", (128, 256))
    assert image.getpixel((64, 10))[0] > 200 > image.getpixel((64, 245))[0], "red is on top"
    assert b"Greenwich" not in small
    assert not image.getexif()
    check(small, PORTRAIT)


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "expected"),
    [
        ("CMYK", (0, 255, 255, 0), "JPEG", (255, 0, 0, 255)),
        ("I;16", 32768, "PNG", (128, 128, 128, 255)),
        ("LA", (90, 128), "PNG", (90, 90, 90, 128)),
        ("P", (0, 255, 0), "GIF", (0, 255, 0, 255)),
    ],
)
def test_every_kind_of_pixel_keeps_its_colour(mode, colour, kind, expected):
    image = opened(shrink(saved(Image.new(mode, (2000, 1), colour), kind), PORTRAIT))
    assert image.size == (256, 1)
    assert image.convert("RGBA").getpixel((5, 0)) == pytest.approx(expected, abs=5)


def test_a_picture_that_packs_badly_is_made_smaller_still():
    small = shrink(noise(200), Size(200, 5000))
    assert len(small) <= 5000
    assert 50 < opened(small).width < 200


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "not a picture"),
        (b"<svg/>", "JPEG, PNG, HEIC, WebP or GIF"),
        (b"\0\0\0\x18ftypheic" + bytes(50), "screenshot"),
        (photo()[:-900], "cut short"),
        (claiming(9000, 9000), "over 64 million pixels"),
        (claiming(100_000, 100_000), "over 64 million pixels"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_bad_upload_is_refused_with_the_cause(content, words):
    with pytest.raises(Refusal, match=words):
        shrink(content, PORTRAIT)
