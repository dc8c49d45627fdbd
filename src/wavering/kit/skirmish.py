"""What a game tells the lab, so that whole battles can be played with no rules there."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from wavering.model.battle import Battle, Fighter, Warband
from wavering.model.facts import Fact
from wavering.simulated.arena import Arena
from wavering.simulated.geometry import CLOSE

Play = Callable[[Battle[Any], Arena], Iterator[Fact]]


@dataclass(frozen=True)
class Skirmish:
    plays: Mapping[str, Play]  # by key, the phases in which a player decides; the others run as the turn has them
    contact: float  # the gap at which a fighter is placed to fight
    needs: Callable[[Fighter], Sequence[str]]  # the characteristics that a battle may read
    range_of: Callable[[Fighter], float] = lambda _: 0  # of his best missile weapon
    minders: Callable[[Battle[Any], Fighter], Sequence[Fighter]] = lambda *_: ()  # who could help him, if he is stupid
    # For tactics only. Roughly what share of a foe he fells in a turn of melee, allowing for fear.
    threat: Callable[[Fighter, Fighter], float] = lambda *_: 0.25
    actions: int = 1  # in an activation, if the sides act by turns; tactics take each for a blow, allowed or not
    health: Callable[[Fighter], float] = lambda _: 1  # the share that he has left, above 0
    marksman: Callable[[Fighter], bool] = lambda _: True  # whether his shots are worth more than his help in a melee
    pace: Callable[[Fighter], float] = lambda _: 5  # of one move, in a game with markers
    charge_range: Callable[[Fighter], float] | None = None  # as a gap, in a game where the charger strikes first
    in_play: Callable[[Battle[Any]], Collection[str]] = lambda battle: battle.scenario.objectives  # markers, by name
    loose: Callable[[Fighter], Sequence[complex]] = lambda _: ()  # where the tokens lie that he could pick up
    hopeful: Callable[[Battle[Any], Warband], bool] = lambda *_: False  # the score is a reason not to withdraw
    shaken: Callable[[Battle[Any], Warband], bool] = lambda *_: False  # it may rout in any turn
    left_out: tuple[str, ...] = ()
    engaged: float = CLOSE  # the greatest gap at which two are fighting
    names_winner: bool = False  # its rules say who wins, whoever is left and whatever the points
    terrain: tuple[str, ...] = ()  # conditions that nobody has on an open table
    # Functions that roll no dice, hold no tape and change nothing, and that are worth the lab's while to remember.
    # None may read the scenario, which differs from one battle of a run to the next.
    pure: tuple[Callable[..., Any], ...] = ()
    titles: Mapping[str, str] = field(default_factory=dict)  # for a replay, of a phase that is more here than its tests
