"""Many battles under one set of rules or several, on common seeds, in this process or through any executor."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, Executor
from dataclasses import dataclass, field
from itertools import chain, islice
from random import randrange
from threading import local
from typing import NamedTuple

from wavering.kit.options import Value
from wavering.lab.fight import Fight
from wavering.lab.matchup import Matchup
from wavering.lab.tally import Tally
from wavering.model.faults import BadInput, Fault
from wavering.model.records import uncollected

BATTLES, MOST_BATTLES, MOST_RULES = 2000, 10**9, 25
_BATCH = 200  # battles in a job: enough to outweigh mustering and sending, and few enough to stop soon
_MOST_KEPT = 128  # fights, each of which holds what it has learnt
_worker = local()
FEWEST_TO_JUDGE = 100
Progress = Callable[[int, int], None]  # battles played, and to play, under each set of rules
Sums = list[tuple[Tally, Tally]]  # for each match-up: its own, and its differences from the baseline
_Kept = dict[int, tuple[Sequence[Matchup], list[Fight]]]  # by pairing


@dataclass(frozen=True)
class Study:
    matchups: Sequence[Matchup]
    seed: int
    asked: int
    baseline: int  # the match-up that the others are compared with
    tallies: Sequence[Tally]
    differences: Sequence[Tally]  # battle by battle, so that the luck which they share cancels
    checks: Mapping[str, Study] = field(default_factory=dict)  # the same again, by the tactic that both sides use

    @property
    def battles(self) -> int:
        return self.tallies[0].battles

    @property
    def interrupted(self) -> bool:
        return self.battles < self.asked

    @property
    def sums(self) -> Sums:
        return list(zip(self.tallies, self.differences, strict=True))

    @property
    def wins(self) -> list[int]:
        return [self.tallies[self.baseline].sums["wins", side] for side in (0, 1)]

    @property
    def can_judge(self) -> bool:
        """Whether there are battles enough for a difference's interval to mean what it says."""
        return self.battles >= FEWEST_TO_JUDGE


def simulate(
    matchup: Matchup,
    battles: int = BATTLES,
    *,
    seed: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Study:
    """Play one match-up."""
    return compare([matchup], battles, seed=seed, executor=executor, progress=progress)


def sweep(matchup: Matchup, key: str, values: Iterable[Value]) -> list[Matchup]:
    """The match-up at each value of one option, for `compare`."""
    return [matchup.under({key: value}) for value in values]


def compare(
    matchups: Sequence[Matchup],
    battles: int = BATTLES,
    *,
    seed: int | None = None,
    baseline: int = 0,
    executor: Executor | None = None,
    progress: Progress | None = None,
    jobs_ahead: int = 256,
) -> Study:
    """Play each match-up on the same seeds. Ctrl-C ends it early, with the battles finished so far."""
    (study,) = side_by_side(
        [matchups], battles, seed=seed, baseline=baseline, executor=executor, progress=progress, jobs_ahead=jobs_ahead
    )
    return study


def side_by_side(
    pairings: Sequence[Sequence[Matchup]],
    battles: int,
    *,
    seed: int | None = None,
    baseline: int = 0,
    executor: Executor | None = None,
    progress: Progress | None = None,
    jobs_ahead: int = 256,
    needed: Callable[[Sequence[Study]], int] | None = None,
    earlier: Sequence[Sums] = (),
) -> list[Study]:
    """A study of each pairing under its sets of rules. All advance together, each on the seed after the last one's.

    Whenever they are level, `needed` says how many battles each should have. It is asked at the same points whoever
    plays them, so the seed alone decides where the run stops. Given the `earlier` sums of one of those points,
    it goes on from there.
    """
    if not 1 <= battles <= MOST_BATTLES:
        raise BadInput(Fault("", f"{battles} battles cannot be played.", f"Ask for 1 to {MOST_BATTLES:,}."))
    if not 1 <= (rules := len(pairings[0])) <= MOST_RULES:
        raise BadInput(Fault("", f"There are {rules} sets of rules.", f"Give 1 to {MOST_RULES}."))
    kept: _Kept = {}
    for n, matchups in enumerate(pairings):
        _fights(kept, n, matchups)  # so that bad input is refused here, and not in a worker
    seed = randrange(1_000_000) if seed is None else seed
    size = max(20, _BATCH // (rules * len(pairings)) // 4 * 4)  # any four in a row are fair to both sides
    totals = list(earlier) or [_nothing(rules) for _ in pairings]
    begun = totals[0][0][0].battles
    work = (
        _Work(n, matchups, baseline, seed + n, range(first, min(first + size, battles + 1)))
        for first in range(begun + 1, battles + 1, size)
        for n, matchups in enumerate(pairings)
    )
    results = _in_turn(executor, jobs_ahead, work) if executor else (_play(kept, item) for item in work)
    asked, played = battles, begun * len(pairings)
    fresh: list[Sums] = []

    def studies(asked: int) -> list[Study]:
        return so_far(pairings, asked, seed, baseline, totals)

    def enough() -> int:
        return min(battles, max(needed(studies(battles)), totals[0][0][0].battles)) if needed else battles

    if begun and begun >= (asked := enough()):
        return studies(asked)
    try:
        for sums in results:
            fresh.append(sums)
            played += sums[0][0].battles
            if len(fresh) == len(pairings):
                totals, fresh = list(map(_added, totals, fresh)), []  # in one step, which Ctrl-C cannot split
                asked = enough()
            if progress:
                progress(played, asked * len(pairings))
            if totals[0][0][0].battles >= asked:
                break
    except KeyboardInterrupt:
        pass
    finally:
        results.close()
    return studies(asked)


def so_far(
    pairings: Sequence[Sequence[Matchup]], asked: int, seed: int, baseline: int, totals: Sequence[Sums] = ()
) -> list[Study]:
    """The studies of `side_by_side`, as they stand with these sums, or with nothing played."""
    totals = totals or [_nothing(len(matchups)) for matchups in pairings]
    return [
        Study(matchups, seed + n, asked, baseline, [own for own, _ in sums], [less for _, less in sums])
        for n, (matchups, sums) in enumerate(zip(pairings, totals, strict=True))
    ]


def _nothing(count: int) -> Sums:
    return [(Tally(), Tally()) for _ in range(count)]


def _added(*parts: Sums) -> Sums:
    totals = _nothing(len(parts[0]))
    for part in parts:
        for total, tally in zip(chain(*totals), chain(*part), strict=True):
            total.merge(tally)
    return totals


class _Work(NamedTuple):
    pairing: int
    matchups: Sequence[Matchup]
    baseline: int
    seed: int
    numbers: range


def _fights(kept: _Kept, pairing: int, matchups: Sequence[Matchup]) -> list[Fight]:
    """A fight learns as it is played, so it is kept for the pairing's next batch."""
    if pairing in kept and kept[pairing][0] == matchups:
        return kept[pairing][1]
    fights = [Fight(matchup) for matchup in matchups]
    if pairing * len(matchups) < _MOST_KEPT:
        kept[pairing] = matchups, fights
    return fights


@uncollected()
def _play(kept: _Kept, work: _Work) -> Sums:
    fights = _fights(kept, work.pairing, work.matchups)
    results = [[fight.play(work.seed, number) for number in work.numbers] for fight in fights]
    sums = _nothing(len(fights))
    for n, (own, difference) in enumerate(sums):
        own.add(results[n])
        if n != work.baseline:
            difference.add(results[n], less=results[work.baseline])
    return sums


def _job(work: _Work) -> Sums:
    return _play(vars(_worker).setdefault("kept", {}), work)


def _in_turn(executor: Executor, ahead: int, work: Iterator[_Work]) -> Generator[Sums, None, None]:
    """Results in order. Unlike `Executor.map`, it holds only a few jobs at a time, however many there are."""
    pending = deque(executor.submit(_job, item) for item in islice(work, ahead))
    try:
        while pending:
            yield pending.popleft().result()
            pending.extend(executor.submit(_job, item) for item in islice(work, 1))
    except BrokenExecutor:
        pending.clear()  # the pool is failing them itself, and hangs if it meets one that is cancelled
        raise
    finally:
        for future in pending:
            future.cancel()
