"""Pictures to upload."""

import io
import random

from PIL import ExifTags, Image


def photo(width=600, height=300):
    """As a phone held upright saves one: on its side, with its orientation and location. Its top is red."""
    image = Image.new("RGB", (width, height), "blue")
    image.paste("red", (0, 0, width // 2, height))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6  # turn it clockwise to view it
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSAreaInformation: b"Greenwich"}
    return saved(image, "JPEG", exif=exif)


def noise(side):
    return saved(Image.frombytes("L", (side, side), random.Random(1).randbytes(side * side)), "PNG", compress_level=0)


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def opened(content):
    return Image.open(io.BytesIO(content))
