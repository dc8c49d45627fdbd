"""A referee for morale and psychology in skirmish wargames. These names are the public API."""

from wavering.core.faults import BadInput
from wavering.games import game_named
from wavering.referee.forecast import Forecast, exact_odds
from wavering.referee.rehearsal import NotMeasured
from wavering.referee.resolution import Resolution, resolve
from wavering.rosters import parse_roster, read_roster
from wavering.situations import Situation, parse_situation, read_situation

__all__ = [
    "BadInput",
    "Forecast",
    "NotMeasured",
    "Resolution",
    "Situation",
    "exact_odds",
    "game_named",
    "parse_roster",
    "parse_situation",
    "read_roster",
    "read_situation",
    "resolve",
]
