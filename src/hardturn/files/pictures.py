"""The picture under a map."""

import io
from pathlib import Path

from msgspec import Struct

from hardturn.core.errors import BadFile
from hardturn.files.text import MEGABYTE, read_bytes

LARGEST_PICTURE = 50 * MEGABYTE
LONGEST_SIDE = 16_384
_FORMATS = ("PNG", "JPEG", "WEBP")


class Picture(Struct, frozen=True):
    data: bytes
    media_type: str
    width: int
    height: int


def picture_in(data: bytes, source: str) -> Picture:
    """Only these formats are taken, as none of them can hold a script."""
    from PIL import Image

    if len(data) > LARGEST_PICTURE:
        raise BadFile(f"{source} is larger than the limit of {LARGEST_PICTURE // MEGABYTE} MB.")
    too_big = BadFile(f"{source} has too many pixels. Scale it down to {LONGEST_SIDE:,} a side or less.")
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            picture = Picture(data, image.get_format_mimetype() or "image/jpeg", image.width, image.height)
    except Image.DecompressionBombError:
        raise too_big from None
    except (OSError, ValueError):
        raise BadFile(f"{source} is not a PNG, JPEG or WebP picture.") from None
    if max(picture.width, picture.height) > LONGEST_SIDE:
        raise too_big
    return picture


def picture_beside(folder: Path | None, name: str) -> Picture:
    """A scenario may name a picture in or below its own folder, and no other file."""
    if folder is None:
        raise BadFile(f'The map picture "{name}" was not given with this scenario. Add it, or remove [map].')
    path = (folder / name).resolve()
    if not path.is_relative_to(folder.resolve()):
        raise BadFile(
            f'The map picture "{name}" is outside the scenario\'s folder. Copy it in beside the file.'
        )
    return picture_in(read_bytes(path, LARGEST_PICTURE), name)
