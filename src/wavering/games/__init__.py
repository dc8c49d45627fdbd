"""The games. This table is the only place outside a game's package that names it."""

from importlib import import_module

from wavering.core.faults import BadInput, Fault, quoted, suggest
from wavering.core.game import Game

# Where two games read the same roster format, the first is the default.
_GAMES = {
    "wyrdcry": ("Wyrdcry 0.5", "wavering.games.wyrdcry.current"),
    "wyrdcry-early": ("Wyrdcry, early edition", "wavering.games.wyrdcry.early"),
    "coreheim": ("Coreheim", "wavering.games.coreheim"),
    "mordheim": ("Mordheim", "wavering.games.mordheim"),
}
NAMES = tuple(_GAMES)
TITLES = {name: title for name, (title, _) in _GAMES.items()}


def game_named(name: str) -> Game:
    """Import a game on first use, so that a command pays for one game only."""
    if name not in _GAMES:
        raise BadInput(Fault("game", f"Unknown game {quoted(name)}.", suggest(name, NAMES)))
    game: Game = import_module(_GAMES[name][1]).GAME
    return game
