"""Users' files: their limits, and the way from bytes to data."""

import json
import re
import tomllib
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from pathlib import Path
from typing import Any

from wavering.model.faults import BadInput, Fault, suggest

MOST_BYTES = 2_000_000
DEEPEST = 50
EXAMPLES = Path(__file__).parents[1] / "examples"
_EXAMPLE = "example:"
_ENCODINGS = ["utf_16", "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1257"]  # the likeliest first
# A word of accented Latin letters alone, or one that mixes Latin with Greek or Cyrillic.
_NO_WORD = re.compile(r"\b[\u00c0-\u024f]{3,}\b|[A-Za-z][\u0370-\u04ff]|[\u0370-\u04ff][A-Za-z]")
_TOO_BIG = 10**100
_NOT_TEXT = Fault("", "It is not a text file.", "Save it as plain text, in UTF-8.")

# tomllib takes quadratic time over one very long dotted key, so that is refused before it is parsed.
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DEEP_KEY = re.compile(rf"(?:^|[{{,\[])[ \t]*+(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{{DEEPEST}}}", re.MULTILINE)
TOO_DEEP = Fault("", f"It is nested more than {DEEPEST} deep.", "No roster or situation needs that.")


def examples() -> dict[str, Path]:
    return {path.stem: path for path in sorted(EXAMPLES.iterdir()) if path.is_file()}


def locate(name: str | Path, folder: Path = Path()) -> Path:
    """The file that a name means: a path from `folder`, or `example:NAME` for one that ships with us."""
    if not str(name).startswith(_EXAMPLE):
        return folder / name
    wanted, known = str(name).removeprefix(_EXAMPLE), examples()
    if wanted not in known:
        raise BadInput(Fault("", "There is no such example.", suggest(wanted, known), str(name)))
    return known[wanted]


@contextmanager
def blaming(file: str | Path) -> Iterator[None]:
    """Name the file in any fault that does not yet."""
    try:
        yield
    except BadInput as error:
        error.locate(str(file))
        raise


def read_bytes(path: Path, most: int = MOST_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", None) or error
        raise BadInput(Fault("", f"It cannot be read ({why}).", "Check the path.")) from None
    return within_limit(data, most)


def within_limit(data: bytes, most: int = MOST_BYTES) -> bytes:
    if len(data) > most:
        raise BadInput(Fault("", f"It is over the limit of {most // 10**6} MB.", "Check that it is the right file."))
    return data


def decode(data: bytes) -> str:
    return decoded(data)[0]


def decoded(data: bytes) -> tuple[str, str]:
    """The text, and the Windows code page that it was taken to be in, if it is not Unicode."""
    try:
        text, page = data.decode("utf-8-sig"), ""
    except UnicodeDecodeError:
        text, page = _guessed(data)
    if "\0" in text:
        raise BadInput(_NOT_TEXT)
    return unicodedata.normalize("NFC", re.sub(r"\r\r\n|\r\n?", "\n", text)), page


def _guessed(data: bytes) -> tuple[str, str]:
    from charset_normalizer import CharsetMatch, from_bytes  # slow to import

    def encoding(match: CharsetMatch) -> str:
        return min(match.could_be_from_charset, key=_ENCODINGS.index)

    def doubt(match: CharsetMatch) -> tuple[bool, int, float, int, int]:
        # A roster has too few words to show its language, but its names are made of letters.
        letters = sum(map(str.isalpha, "".join(re.findall(r"[^\W\d]{2,}", str(match)))))
        return (
            encoding(match).startswith("cp"),
            len(_NO_WORD.findall(str(match))),
            match.chaos,
            -letters,
            _ENCODINGS.index(encoding(match)),
        )

    # No reading is refused for looking odd, as a name may look as odd as its owner likes.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    match = min(matches, key=doubt, default=None)
    if match is None:
        raise BadInput(_NOT_TEXT)
    return str(match), encoding(match).replace("cp", "Windows-") if encoding(match).startswith("cp") else ""


def parse_toml(text: str) -> dict[str, Any]:
    if _DEEP_KEY.search(text):
        raise BadInput(TOO_DEEP)
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise BadInput(TOO_DEEP) from None
    except ValueError as error:
        raise BadInput(Fault("", f"It is not valid TOML: {error}.", _toml_fix(text, str(error)))) from None
    _check_limits(data)
    return data


def _toml_fix(text: str, message: str) -> str:
    at = re.search(r"line (\d+)", message)
    line = text.split("\n")[int(at[1]) - 1] if at else ""
    if text.lstrip().startswith("{") or re.search(r"^ ?\|", text, re.MULTILINE):
        return 'If it is a roster, try wavering roster, or name it in a situation: roster = "file".'
    if line.startswith("```"):
        return "Remove the ``` lines."
    if "\\" in line:
        return "Write / in place of \\ in a path."
    if "overwrite" in message or "twice" in message or "Duplicate" in message:
        return "Give each key once, and open each warband with [[warbands]]."
    if re.search("[\u201c\u201d\u2018\u2019]", line):
        return 'Type straight quotes (") in place of curly ones.'
    if "\u00a0" in line:
        return "Type plain spaces in place of the no-break spaces on that line."
    if re.search(r"=\s*\d+\+", line):
        return 'Write a number as 4 or "4+".'
    if "Expected '='" in message and not re.search("[=:]", line):
        return "Remove that line if it is no part of the file, or write it as key = value."
    return "Put words in quotes, commas between items, and each { ... } on one line."


def parse_json(text: str) -> Any:
    try:
        data = json.loads(text)
    except RecursionError:
        raise BadInput(TOO_DEEP) from None
    except ValueError as error:
        raise BadInput(Fault("", f"It is not valid JSON: {error}.", "Export it again, and save it whole.")) from None
    _check_limits(data)
    return data


def _check_limits(data: object) -> None:
    level = [data]
    for _ in range(DEEPEST):
        children = [
            child
            for node in level
            if isinstance(node, dict | list)
            for child in (node.values() if isinstance(node, dict) else node)
        ]
        # Python refuses to print a very long number, so no later message could quote it.
        if any(isinstance(child, int) and abs(child) >= _TOO_BIG for child in children):
            raise BadInput(Fault("", "It has a number of over 100 digits.", "Shorten it."))
        level = [child for child in children if isinstance(child, dict | list)]
    if level:
        raise BadInput(TOO_DEEP)
