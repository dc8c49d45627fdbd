"""Whole battles, played by the rules that referee the table. It knows no game's name."""

from wavering.lab.club import Club, all_play_all
from wavering.lab.conclusion import conclusion, doubts
from wavering.lab.digest import figures, to_json
from wavering.lab.findings import Finding, findings
from wavering.lab.holding_on import Holding, holding
from wavering.lab.matchup import Matchup
from wavering.lab.prospects import Prospects, play_on
from wavering.lab.study import Study, compare, simulate, sweep
from wavering.lab.tactic_check import check_tactics
from wavering.lab.watching import Replay, replay
from wavering.lab.worth import Worth, worth_of

__all__ = [
    "Club",
    "Finding",
    "Holding",
    "Matchup",
    "Prospects",
    "Replay",
    "Study",
    "Worth",
    "all_play_all",
    "check_tactics",
    "compare",
    "conclusion",
    "doubts",
    "figures",
    "findings",
    "holding",
    "play_on",
    "replay",
    "simulate",
    "sweep",
    "to_json",
    "worth_of",
]
