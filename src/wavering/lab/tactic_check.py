"""A study played again with everyone on each other tactic, to see whether its findings hold."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from math import ceil
from typing import Any

from wavering.lab.club import Club
from wavering.lab.findings import findings
from wavering.lab.study import FEWEST_TO_JUDGE, Progress, Study, Sums, side_by_side, so_far
from wavering.lab.tactics import TACTICS

Watch = Callable[[Club], None]


def check_tactics(
    club: Club,
    *,
    watch: Watch | None = None,
    earlier: Mapping[str, Sequence[Sums]] | None = None,
    progress: Progress | None = None,
    **how: Any,
) -> Club:
    """If anything is real, play again with everyone on each other tactic. They share as many battles as it had.

    `watch` is shown the club as it stands. Given the `earlier` sums of any tactics, it goes on from there.
    """
    if club.interrupted or not any(found.real for found in findings(club)):
        return club
    club = _planned(club, earlier or {})
    for tactic in club.unchecked:
        club = _tried(club, tactic, watch, progress, how)
        if tactic in club.unchecked:  # Ctrl-C
            break
    return club


def _planned(club: Club, earlier: Mapping[str, Sequence[Sums]]) -> Club:
    first = club.studies[0]
    others = [tactic for tactic in TACTICS if {tactic} != set(first.matchups[0].tactics)]
    fewest = FEWEST_TO_JUDGE * club.battles / club.gains(*club.questions[0]).battles
    battles = 4 * ceil(max(fewest, club.battles / len(others)) / 4)
    for tactic in others:
        pairings = [[replace(m, tactics=(tactic, tactic)) for m in study.matchups] for study in club.studies]
        club = _with(club, tactic, so_far(pairings, battles, first.seed, first.baseline, earlier.get(tactic, ())))
    return club


def _tried(club: Club, tactic: str, watch: Watch | None, progress: Progress | None, how: dict[str, Any]) -> Club:
    begun, tactics = [study.checks[tactic] for study in club.studies], list(club.studies[0].checks)

    def needed(checks: Sequence[Study]) -> int:
        if watch:
            watch(_with(club, tactic, checks))
        return begun[0].asked

    def of_all_tactics(played: int, of: int) -> None:
        if progress:
            progress(tactics.index(tactic) * of + played, len(tactics) * of)

    needed(begun)  # so that the watcher knows of the check before any of it is played
    checks = side_by_side(
        [check.matchups for check in begun],
        begun[0].asked,
        seed=begun[0].seed,
        baseline=club.baseline,
        earlier=[check.sums for check in begun],
        needed=needed,
        progress=of_all_tactics,
        **how,
    )
    return _with(club, tactic, checks)


def _with(club: Club, tactic: str, checks: Sequence[Study]) -> Club:
    pairs = zip(club.studies, checks, strict=True)
    return replace(club, studies=[replace(study, checks={**study.checks, tactic: check}) for study, check in pairs])
