"""TOML text cut into headers, assignments and the lines between, each knowing where in the data it is."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from hardturn.core.names import fold
from hardturn.core.schema import Path

_STRING = r""""(?:\\.|[^"\\\n])*+"|'[^'\n]*+'"""
_LONG_STRING = r'''"""(?:\\[\s\S]|[^\\])*?"{3,5}''' + r"""|'''[\s\S]*?'{3,5}"""
_TOKEN = re.compile(rf"{_LONG_STRING}|{_STRING}|#.*|[\[\]{{}}\n]")
_KEY = re.compile(rf"""((?:{_STRING}|[^="'])++)=[ \t]*""")


class Statement(NamedTuple):
    kind: Literal["header", "assignment", "comment", "blank"]
    code: str
    tail: str = "\n"
    """The spaces, comment and line end that follow it."""
    path: Path = ()
    """With its keys folded."""
    table: Path = ()

    @property
    def text(self) -> str:
        return self.code + self.tail

    def sides(self) -> tuple[str, str]:
        """An assignment's text up to its value, and the value's."""
        key = _KEY.match(self.code)
        assert key
        return key[0], self.code[key.end() :]


def folded(path: Path) -> Path:
    return tuple(fold(key) if isinstance(key, str) else key for key in path)


def statements(text: str) -> list[Statement]:
    """`text` is valid TOML that ends in a line end. Their texts join up to give it back."""
    found = []
    blocks: Counter[Path] = Counter()
    table: Path = ()
    for code, tail in _cut(text):
        if not code:
            found.append(Statement("comment" if "#" in tail else "blank", code, tail))
        elif (header := code.strip()).startswith("["):
            table, keys = (), _keys(header.strip("[]"))
            for depth, key in enumerate(keys, 1):
                table += (key,)
                blocks[table] += header.startswith("[[") and depth == len(keys)
                table += (blocks[table] - 1,) if blocks[table] else ()
            found.append(Statement("header", code, tail, table, table))
        else:
            line = Statement("assignment", code, tail, table=table)
            found.append(line._replace(path=table + _keys(line.sides()[0].rstrip(" \t="))))
    return found


def _cut(text: str) -> Iterator[tuple[str, str]]:
    start = depth = 0
    remark = None
    for token in _TOKEN.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth:
            continue
        if token[0].startswith("#"):
            remark = token.start()
        elif token[0] == "\n":
            code = text[start : token.start() if remark is None else remark].rstrip()
            yield code, text[start + len(code) : token.end()]
            start, remark = token.end(), None


@lru_cache(maxsize=1024)
def _keys(dotted: str) -> Path:
    keys, inner = [], tomllib.loads(f"{dotted} = 0")
    while inner:
        ((key, inner),) = inner.items()
        keys.append(fold(key))
    return tuple(keys)
