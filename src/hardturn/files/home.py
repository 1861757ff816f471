"""Where a user's own things are kept."""

import os
import re
import time
import unicodedata
from pathlib import Path

from platformdirs import user_data_path

SAVE_SUFFIX = ".hardturn"


def home() -> Path:
    return Path(os.environ.get("HARDTURN_HOME") or user_data_path("hardturn", appauthor=False))


def battles_folder() -> Path:
    return home() / "battles"


def library_file(system: str) -> Path:
    return home() / "library" / f"{system}.toml"


def new_save_path(title: str) -> Path:
    letters = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode()
    slug = re.sub(r"\W+", "-", letters.lower()).strip("-")[:40] or "battle"
    stem = f"{slug}-{time.strftime('%Y%m%d-%H%M%S')}"
    path, copy = battles_folder() / f"{stem}{SAVE_SUFFIX}", 1
    while path.exists():
        copy += 1
        path = path.with_name(f"{stem}-{copy}{SAVE_SUFFIX}")
    return path
