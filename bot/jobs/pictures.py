"""Shrinking an uploaded picture to a small WebP. Decoding is slow and its input untrusted, so a worker does it.

Pillow is imported where it is used, because the bot's own process needs only the sizes.
"""

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from rules.core import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image as Picture


class Size(NamedTuple):
    """The most that a kept picture may take."""

    pixels: int  # along the longer side
    bytes: int


PORTRAIT, HANDOUT = Size(256, 30_000), Size(1600, 200_000)
LARGEST_UPLOAD = 10 << 20
MOST_PIXELS = 64_000_000

_TOO_LARGE = f"That picture has over {MOST_PIXELS // 10**6} million pixels. Send a smaller copy, or a screenshot of it."


def shrink(content: bytes, size: Size) -> bytes:
    """The picture upright and within the size, with none of its metadata: a photo's can say where it was taken."""
    import pillow_heif
    from PIL import ExifTags, ImageOps

    pillow_heif.register_heif_opener(thumbnails=False)
    with _opened(content, "JPEG", "PNG", "WEBP", "GIF", "HEIF") as given:
        given.draft("RGB", (size.pixels, size.pixels))  # a JPEG is then decoded at a fraction of its size
        image = _in_colour(given)
        image.info.clear()  # only the orientation is copied, as Pillow fails on rewriting other tags if they are odd
        image.getexif()[ExifTags.Base.Orientation] = given.getexif().get(ExifTags.Base.Orientation)
        ImageOps.exif_transpose(image, in_place=True)
    side = min(size.pixels, max(image.size))
    while True:
        image.thumbnail((side, side))
        image.save(file := io.BytesIO(), "WEBP", quality=75, method=2)
        if file.tell() <= size.bytes:
            return file.getvalue()
        side = side * 3 // 4


def check(content: bytes, size: Size) -> None:
    """Refuse what `shrink` could not have made."""
    with _opened(content, "WEBP") as image:
        if len(content) > size.bytes or max(image.size) > size.pixels:
            raise Refusal(f"A kept picture is at most {size.pixels} pixels across, and {size.bytes:,} bytes.")
        image.load()


def _in_colour(image: "Picture") -> "Picture":
    if image.mode.startswith("I"):  # 16-bit grey, which converting would clip to white
        image = image.convert("I").point(lambda level: level / 256)
    return image.convert("RGBA" if image.has_transparency_data else "RGB")


@contextmanager
def _opened(content: bytes, *formats: str) -> Iterator["Picture"]:
    """Open a picture, and turn each way in which reading it can fail into a refusal."""
    from PIL import Image, UnidentifiedImageError

    try:
        with Image.open(io.BytesIO(content), formats=formats) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Refusal(_TOO_LARGE)
            yield image
    except Image.DecompressionBombError:
        raise Refusal(_TOO_LARGE) from None
    except UnidentifiedImageError:
        raise Refusal(
            "That file is not a picture that I can read. Send a JPEG, PNG, HEIC, WebP or GIF. A screenshot will do."
        ) from None
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError, struct.error):
        raise Refusal("That picture is damaged or cut short. Save it again, or send a screenshot of it.") from None
