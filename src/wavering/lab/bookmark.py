"""How far a run has come, as text that a browser can keep and hand back."""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Sequence
from typing import Any, NamedTuple

from wavering.lab.study import Study, Sums
from wavering.lab.tally import Tally

_MOST_BYTES = 50_000_000


class Bookmark(NamedTuple):
    study: list[Sums]  # for each pairing
    checks: dict[str, list[Sums]]  # the same, by tactic


def written(studies: Sequence[Study]) -> str:
    checks = {tactic: _rows([study.checks[tactic] for study in studies]) for tactic in studies[0].checks}
    return b64encode(zlib.compress(json.dumps([_rows(studies), list(checks.items())]).encode())).decode()


def read(text: str, pairings: int, rules: int) -> Bookmark:
    """An empty one, unless its sums fit such a run."""
    try:
        study, checks = json.loads(zlib.decompressobj().decompress(b64decode(text), _MOST_BYTES))
        found = Bookmark(_sums(study), {tactic: _sums(rows) for tactic, rows in checks})
    except (ValueError, TypeError, zlib.error):
        return Bookmark([], {})
    fits = all(list(map(len, sums)) == [rules] * pairings for sums in (found.study, *found.checks.values()))
    return found if fits else Bookmark([], {})


def _rows(studies: Sequence[Study]) -> list[Any]:
    return [[list(map(_row, pair)) for pair in study.sums] for study in studies]


def _sums(rows: list[Any]) -> list[Sums]:
    return [[(_tally(*own), _tally(*less)) for own, less in pairing] for pairing in rows]


def _row(tally: Tally) -> tuple[int, list[Any]]:
    return tally.battles, [(measure, tally.sums[measure], square) for measure, square in tally.squares.items()]


def _tally(battles: int, rows: list[Any]) -> Tally:
    tally = Tally(int(battles))
    for measure, total, square in rows:
        tally.sums[tuple(measure)], tally.squares[tuple(measure)] = int(total), int(square)
    return tally
