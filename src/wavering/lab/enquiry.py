"""An organiser's question, as the command and the companion both put it, and the way to its answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from wavering.lab import bookmark
from wavering.lab.club import Club, all_against_all, play
from wavering.lab.matchup import Matchup
from wavering.lab.study import Study
from wavering.lab.tactic_check import check_tactics
from wavering.lab.watching import Replay, replay
from wavering.lab.worth import Worth, to_be_priced
from wavering.model.faults import BadInput, Fault
from wavering.model.roster import Roster

Answer = Study | Club | Worth
_Plan = tuple[Club, list[list[Matchup]], Callable[[Club], Answer]]


class Look(NamedTuple):
    club: Club
    answer: Answer

    @property
    def place(self) -> str:
        return bookmark.written(self.club.studies)


@dataclass(frozen=True)
class Enquiry:
    """Plain data, so that it can be sent to another process."""

    rosters: Sequence[Roster]
    rules: Sequence[Matchup]  # whose own rosters are set aside
    baseline: int = 0
    worth: str | None = None  # a change to the first roster, to be priced
    battles: int | None = None  # for each pair, at most
    within: float | None = None
    seed: int | None = None
    tactic_check: bool | None = None  # None tries other tactics if anything is compared

    def plan(self) -> _Plan:
        """The club with nothing played, what each pair plays, and the answer that such a club gives."""
        if self.worth is None:
            club, pairings = all_against_all(self.rosters, self.rules, self.within, self.baseline)
            return club, pairings, lambda played: played if self.rosters[2:] else played.studies[0]
        worth, pairings = to_be_priced(self.worth, self.rosters, self.rules[self.baseline], self.within)
        return worth.club, pairings, lambda played: replace(worth, club=played)

    def answer(self, watch: Callable[[Look], None] | None = None, place: str = "", **how: Any) -> tuple[Club, Answer]:
        """`watch` is shown the answer so far. A run goes on from the `place` of any look; `how` is as for `compare`."""
        club, pairings, answer = self.plan()
        earlier, checked = bookmark.read(place, len(pairings), len(club.labels))
        glimpse = (lambda so_far: watch(Look(so_far, answer(_peeked(so_far))))) if watch and not checked else None
        club = play(
            club, pairings, self.battles, watch=glimpse, seed=self.seed, baseline=self.baseline, earlier=earlier, **how
        )
        if bool(club.labels[1:]) if self.tactic_check is None else self.tactic_check:
            glimpse = (lambda so_far: watch(Look(so_far, answer(so_far)))) if watch else None
            club = check_tactics(club, watch=glimpse, earlier=checked, **how)
        return club, answer(club)

    def replay(self, pair: int, rules: int, number: int) -> Replay:
        """One of the battles that its answer rests on."""
        _, pairings, _ = self.plan()
        if self.seed is None or not (0 <= pair < len(pairings) and 0 <= rules < len(pairings[0]) and number > 0):
            raise BadInput(Fault("", "There is no such battle in this study.", "Pick another."))
        return replay(pairings[pair][rules], self.seed + pair, number)


def _peeked(club: Club) -> Club:
    """As it may be shown to someone who can stop the run because of what it says."""
    studies = [
        replace(
            study,
            tallies=[replace(tally, peeked=True) for tally in study.tallies],
            differences=[replace(tally, peeked=True) for tally in study.differences],
        )
        for study in club.studies
    ]
    return replace(club, studies=studies)
