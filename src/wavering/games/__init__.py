"""The games. This table is the only place outside a game's package that names it."""

from importlib import import_module

from wavering.core.faults import BadInput, Fault, quoted, suggest
from wavering.core.game import Game

# Where two games read the same roster format, the first is the default.
_MODULES = {"wyrdcry-early": "wavering.games.wyrdcry.early", "coreheim": "wavering.games.coreheim"}
NAMES = tuple(_MODULES)


def game_named(name: str) -> Game:
    """Import a game on first use, so that a command pays for one game only."""
    if name not in _MODULES:
        raise BadInput(Fault("game", f"Unknown game {quoted(name)}.", suggest(name, NAMES)))
    game: Game = import_module(_MODULES[name]).GAME
    return game
