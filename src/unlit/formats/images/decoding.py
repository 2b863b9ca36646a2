"""A PNG, JPEG, WebP or GIF file as an upright, opaque picture of a handy size, by Pillow.

On the page the browser does this instead, with the same figures, in `js/picture/decode.js`.
"""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil, floor
from typing import NamedTuple

from PIL import ExifTags, Image, ImageOps

from unlit.model.errors import ParseError

MOST_BYTES = 64 * 2**20
MOST_PIXELS = 80_000_000  # above a phone's 50 or 64 megapixels
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_BEHIND = "#8890a0"  # shows through where a picture is transparent; unlike black or white cells
_STRIPS = 32
_ON_ITS_SIDE = (5, 6, 7, 8)  # EXIF's orientations that trade width for height


class Decoded(NamedTuple):
    image: Image.Image
    size: tuple[int, int]  # the upright width and height before it was shrunk


@contextmanager
def opened(data: bytes) -> Iterator[Image.Image]:
    """Its first frame. Only the header has been read, and is within the limits."""
    too_large = ParseError(f"this picture is over the limit of {MOST_PIXELS // 10**6} megapixels")
    if len(data) > MOST_BYTES:
        raise ParseError(f"this picture is over the limit of {MOST_BYTES >> 20} MB")
    try:
        with (
            warnings.catch_warnings(action="ignore"),  # of sizes refused here, and of odd EXIF
            Image.open(io.BytesIO(data), formats=_FORMATS) as image,
        ):
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            yield image
    except ParseError:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise ParseError("this picture is damaged, or is no PNG, JPEG, WebP or GIF") from None


def decode(data: bytes, side: int) -> Decoded:
    """In RGB, with no side longer than `side`."""
    with opened(data) as image:
        width, height = image.size
        orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
        image.draft("RGB", (side, side))  # a JPEG can be decoded small, which is much faster
        small = _shrunk(image, side)
        small.getexif()[ExifTags.Base.Orientation] = orientation
        ImageOps.exif_transpose(small, in_place=True)
    return Decoded(small, (height, width) if orientation in _ON_ITS_SIDE else (width, height))


def _shrunk(image: Image.Image, side: int) -> Image.Image:
    """A strip at a time, since each conversion of a whole picture would be another copy of it."""
    scale = min(1, side / max(image.size))
    width, height = (max(1, round(length * scale)) for length in image.size)
    small = Image.new("RGB", (width, height), _BEHIND)
    step = ceil(height / _STRIPS)
    for top in range(0, height, step):
        bottom = min(top + step, height)
        start, stop = (row * image.height / height for row in (top, bottom))
        strip = image.crop((0, floor(start), image.width, ceil(stop)))
        if strip.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip
            strip = strip.point(lambda level: level / 256)
        box = (0, start - floor(start), image.width, stop - floor(start))
        strip = strip.convert("RGBA").resize((width, bottom - top), Image.Resampling.BOX, box)
        small.paste(strip, (0, top), strip)
    return small
