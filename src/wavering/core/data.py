"""The data files that ship inside a game's package."""

import tomllib
from pathlib import Path
from typing import Any


def load(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))
