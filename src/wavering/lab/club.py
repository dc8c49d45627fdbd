"""Warbands that play one another, with each one's results pooled over its opponents."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from math import ceil
from typing import Any

from wavering.lab.fight import Counts
from wavering.lab.labels import told_apart
from wavering.lab.matchup import Matchup
from wavering.lab.study import BATTLES, FEWEST_TO_JUDGE, MOST_BATTLES, Study, side_by_side
from wavering.lab.tally import Estimate, Tally
from wavering.model.faults import BadInput, Fault
from wavering.model.roster import Roster, numbered

WITHIN = 2.0  # points
MOST_WARBANDS = 32
WINS = ("wins",)


@dataclass(frozen=True)
class Club:
    """Warbands and sets of rules go by their places in `names` and `labels`."""

    names: Sequence[str]
    labels: Sequence[str]
    pairs: Sequence[tuple[int, int]]
    studies: Sequence[Study]  # one for each pair
    judged: Sequence[int]  # the warbands that the question is about
    within: float | None = None  # the points to which their figures were to be known

    @classmethod
    def of(cls, study: Study) -> Club:
        return cls(study.matchups[0].names, told_apart(study.matchups, study.baseline), [(0, 1)], [study], (0, 1))

    @property
    def battles(self) -> int:
        """For each pair, under each set of rules."""
        return self.studies[0].battles

    @property
    def baseline(self) -> int:
        return self.studies[0].baseline

    @property
    def interrupted(self) -> bool:
        return self.studies[0].interrupted or bool(self.unchecked)

    @property
    def matchups(self) -> list[Matchup]:
        return [matchup for study in self.studies for matchup in study.matchups]

    @property
    def questions(self) -> list[tuple[int, int]]:
        """Each warband and set of rules that is to be judged."""
        others = [n for n in range(len(self.labels)) if n != self.baseline]
        return [(warband, rules) for rules in others or [self.baseline] for warband in self.judged]

    @property
    def checks(self) -> dict[str, Club]:
        """The same study under each other tactic that has been tried to the end."""
        tried = [key for key in self.studies[0].checks if key not in self.unchecked]
        return {key: replace(self, studies=[study.checks[key] for study in self.studies]) for key in tried}

    @property
    def unchecked(self) -> list[str]:
        """The tactics whose turn in the check is unfinished, or still to come."""
        return [key for key, check in self.studies[0].checks.items() if check.interrupted]

    def share(self, warband: int, rules: int) -> Estimate:
        """Of all its battles, those that it won."""
        return _pooled((study.tallies[rules], side) for study, side in self._played_by(warband)).share(*WINS)

    def draws(self, rules: int) -> float:
        """Of all the battles, those that nobody won."""
        return sum(study.tallies[rules].share("draws").value for study in self.studies) / len(self.studies)

    def gains(self, warband: int, rules: int) -> Tally:
        """Its wins less those under the baseline, battle by battle. For the baseline itself, less its losses."""
        played = list(self._played_by(warband))
        if rules != self.baseline:
            return _pooled((study.differences[rules], side) for study, side in played)
        ours, theirs = (_pooled((study.tallies[rules], side ^ flip) for study, side in played) for flip in (0, 1))
        won, lost = ours.sums[WINS], theirs.sums[WINS]
        return Tally(ours.battles, Counts({WINS: won - lost}), Counts({WINS: won + lost}), ours.peeked)

    def grid(self, rules: int) -> list[list[float | None]]:
        """At [a][b], the share of their battles that `a` won."""
        grid: list[list[float | None]] = [[None] * len(self.names) for _ in self.names]
        for (one, other), study in zip(self.pairs, self.studies, strict=True):
            grid[one][other], grid[other][one] = (study.tallies[rules].share("wins", side).value for side in (0, 1))
        return grid

    @property
    def margin(self) -> float:
        """In points, how far the least certain figure may be out: a change, or with one set of rules a share."""
        if self.labels[1:]:
            return 100 * max(self.gains(*question).change(*WINS).margin for question in self.questions)
        return 100 * max(self.share(*question).margin for question in self.questions)

    def needed(self) -> int:
        """The battles for each pair that should bring `margin` down to `within`.

        Only the intervals' width counts, never their side of zero, so looking again and again favours no answer.
        """
        fewest = ceil(2 * FEWEST_TO_JUDGE / len(list(self._played_by(self.judged[0]))))
        return max(fewest, ceil(self.battles * (self.margin / (self.within or WITHIN)) ** 2))

    def _played_by(self, warband: int) -> Iterator[tuple[Study, int]]:
        return ((s, pair.index(warband)) for pair, s in zip(self.pairs, self.studies, strict=True) if warband in pair)


def _pooled(sides: Iterator[tuple[Tally, int]]) -> Tally:
    pool = Tally()
    for tally, side in sides:
        pool.battles += tally.battles
        pool.peeked |= tally.peeked
        pool.sums[WINS] += tally.sums["wins", side]
        pool.squares[WINS] += tally.squares["wins", side]
    return pool


def all_play_all(
    rosters: Sequence[Roster],
    rules: Sequence[Matchup],
    battles: int | None = None,
    *,
    within: float | None = None,
    baseline: int = 0,
    **how: Any,
) -> Club:
    """Every pair plays by each of `rules`: match-ups, whose own rosters are set aside. `how` is as for `play`."""
    return play(*all_against_all(rosters, rules, within, baseline), battles, baseline=baseline, **how)


def all_against_all(
    rosters: Sequence[Roster], rules: Sequence[Matchup], within: float | None, baseline: int
) -> tuple[Club, list[list[Matchup]]]:
    """The club with nothing played yet, and what each pair is to play."""
    named, pairs = enrolled(rosters), list(combinations(range(len(rosters)), 2))
    pairings = [[between(named[one], named[other], matchup) for matchup in rules] for one, other in pairs]
    names = [roster.name for roster in named] if named[2:] else pairings[0][0].names
    return Club(names, told_apart(rules, baseline), pairs, [], range(len(names)), within), pairings


def enrolled(rosters: Sequence[Roster]) -> list[Roster]:
    """The rosters, under names that tell them apart. A match-up does that for two."""
    if not 2 <= len(rosters) <= MOST_WARBANDS:
        raise BadInput(Fault("", f"{len(rosters)} rosters cannot play one another.", f"Give 2 to {MOST_WARBANDS}."))
    for roster in rosters:
        if roster.game != rosters[0].game:
            problem = f"It is for {roster.game}, and {rosters[0].name} is for {rosters[0].game}."
            raise BadInput(Fault(roster.name, problem, "Give rosters of one game."))
    names = numbered(roster.name for roster in rosters) if rosters[2:] else [roster.name for roster in rosters]
    return [replace(roster, name=name) for roster, name in zip(rosters, names, strict=True)]


def between(one: Roster, other: Roster, rules: Matchup) -> Matchup:
    """These two, by the rules of another match-up, which may be of another edition."""
    if one.game == rules.game.name:
        return replace(rules, rosters=[one, other])
    moved = Matchup([one, other], lists=rules.lists).under({}, rules.game.name)
    return replace(rules, rosters=moved.rosters)


def play(
    club: Club,
    pairings: Sequence[Sequence[Matchup]],
    battles: int | None,
    *,
    watch: Callable[[Club], None] | None = None,
    **how: Any,
) -> Club:
    """Up to `battles` for each pair. `watch` is shown the club as it stands; `how` is as for `compare`."""
    if club.within is not None and not 0.1 <= club.within <= 50:
        raise BadInput(Fault("within", f"{club.within:g} points does not fit here.", "Give from 0.1 to 50."))

    def needed(studies: Sequence[Study]) -> int:
        so_far = replace(club, studies=studies)
        if watch:
            watch(so_far)
        return so_far.needed() if club.within else MOST_BATTLES

    most = (MOST_BATTLES if club.within else BATTLES) if battles is None else battles
    return replace(club, studies=side_by_side(pairings, most, needed=needed, **how))
