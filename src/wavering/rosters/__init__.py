"""Reads the rosters that players already have."""

import re
from pathlib import Path

from wavering import files, games
from wavering.core.faults import BadInput, Fault
from wavering.core.game import Game
from wavering.core.roster import Roster
from wavering.rosters import builder


def read_roster(file: str | Path, game: str | None = None) -> Roster:
    """Read a roster file. Without `game`, the file's format decides it."""
    with files.blaming(file):
        return parse_roster(files.read_bytes(files.locate(file)), game)


def parse_roster(content: bytes | str, game: str | None = None) -> Roster:
    """Read a roster from the content of its file."""
    text = files.decode(files.within_limit(content.encode(errors="replace") if isinstance(content, str) else content))
    if re.match(r"[\s\[]*+\{", text):  # a sheet may open with a [link]
        return builder.read(files.parse_json(text), _game_for("wyrdcry-builder", game))
    if "|" in text:
        from wavering.rosters import sheet  # markdown-it is slow to import

        return sheet.read(text, _game_for("coreheim-sheet", game))
    problem = "It is not a roster that wavering reads." if text.strip() else "It is empty."
    if '"fighters"' in text:
        raise BadInput(Fault("", problem, "If it is the builder's export, remove all that comes before the first {."))
    raise BadInput(Fault("", problem, "Give the Wyrdcry warband builder's export, or Coreheim's Markdown sheet."))


def _game_for(form: str, asked: str | None) -> Game:
    if asked and form in (game := games.game_named(asked)).roster_formats:
        return game
    owner = next(game for game in map(games.game_named, games.NAMES) if form in game.roster_formats)
    if asked:
        raise BadInput(Fault("", f"It is a roster for {owner.name}, not {asked}.", f"Choose the game {owner.name}."))
    return owner
