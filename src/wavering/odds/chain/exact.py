"""List every state of a melee, then pour its chances through them a turn at a time."""

from collections import defaultdict
from collections.abc import Iterable
from math import log

from wavering.model.orders import Orders
from wavering.model.records import uncollected
from wavering.odds.chain.board import Key
from wavering.odds.chain.effort import Effort, Progress, TooBig
from wavering.odds.chain.flow import Edges, flow_of, most_states
from wavering.odds.chain.states import RESTING, SIDE, Chain
from wavering.odds.chain.tally import Ending

_NEGLIGIBLE = 1e-11
_STALLED = 1e-7  # of what is left, so little drains in a turn that a stalemate is worth looking for
_BATCH = 2048


class _Graph:
    def __init__(self, chain: Chain, effort: Effort, start: Iterable[Key], turns: int | None) -> None:
        self.edges = defaultdict[tuple[int, int], Edges](Edges)  # by side and rank
        self.pauses: tuple[list[Key], list[Key]] = ([], [])  # by side, where the fight goes on
        self.ends: list[Key] = []
        self._chain, self._effort = chain, effort
        self.numbers = {key: number for number, key in enumerate(start)}
        fresh, turn = list(self.numbers), 0
        while fresh and turn != turns:
            fresh, turn = self._explore(fresh), turn + 1

    def _explore(self, stack: list[Key]) -> list[Key]:
        """Everything new in one turn from these states. Returns the new pauses after it."""
        numbers, ahead, reached = self.numbers, self._chain.ahead, list[Key]()
        while stack:
            self._check()
            batch, stack[-_BATCH:] = stack[-_BATCH:], []
            for key in batch:
                rank, spread = ahead(key)
                sources, widths, targets, chances = self.edges[key & SIDE, rank].columns
                before = len(targets)
                for after, chance in spread:
                    number = numbers.get(after)
                    if number is None:
                        number = numbers[after] = len(numbers)
                        (stack if rank else reached).append(after)
                    targets.append(number)
                    chances.append(chance)
                sources.append(numbers[key])
                widths.append(len(targets) - before)
        going = []
        for key in reached:
            if self._chain.winner(key):
                self.ends.append(key)
            else:
                going.append(key)
                self.pauses[key & SIDE].append(key)
        return going

    def _check(self) -> None:
        count = len(self.numbers)
        if count > (most := most_states(self._effort.limits.states, count)):
            raise TooBig(f"it has more than {most:,} states")
        self._effort.tick(Progress(f"Listing the ways that it can go ({count:,} so far)", None))


@uncollected()
def solve(chain: Chain, orders: Orders, effort: Effort) -> tuple[Ending, int]:
    """How the melee ends, and how many states it has."""
    ending = Ending()
    for key, chance in chain.first_blows(chain.opening(orders)):
        ending.opened[key] += chance
    graph = _Graph(chain, effort, ending.opened, orders.turns)
    numbers, ranked = graph.numbers, sorted(graph.edges.items(), reverse=True)
    flow = flow_of(
        len(numbers),
        {numbers[key]: chance for key, chance in ending.opened.items()},
        [[edges for (whose, _), edges in ranked if whose == side] for side in (0, 1)],
        [[numbers[key] for key in pauses] for pauses in graph.pauses],
    )
    going, turn = 1.0, 0
    while going - ending.stalemate > _NEGLIGIBLE and turn != orders.turns:
        before, going = going, flow.pour(turn % 2)
        turn += 1
        ending.length[turn] = max(0.0, before - going)
        if not orders.turns and turn % 8 == 0 and before - going < _STALLED * going:
            pauses = graph.pauses[turn % 2]
            held = zip(pauses, flow.held([numbers[key] for key in pauses]), strict=True)
            ending.stalemate = sum(chance for key, chance in held if chance and chain.stuck(key))
        effort.tick(Progress(f"Following turn {turn}", log(max(min(going, 1), _NEGLIGIBLE), _NEGLIGIBLE)))
    resting = [key for key in numbers if key & RESTING] if orders.turns or ending.stalemate else graph.ends
    held = zip(resting, flow.held([numbers[key] for key in resting]), strict=True)
    ending.closed = {key: chance for key, chance in held if chance}
    for side, pauses in enumerate(graph.pauses if chain.leavers else ()):
        ending.passed |= zip(pauses, flow.passed(side), strict=True)
    return ending, len(numbers)
