"""What each battle of a run is played for, and on what ground."""

from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter

from wavering.kit.game import Game
from wavering.kit.missions import Mission
from wavering.lab.contests import BUILDING
from wavering.model.scenario import Scenario
from wavering.simulated.geometry import BASE
from wavering.simulated.luck import Luck
from wavering.simulated.ruins import LAYOUTS, Box, Ruins, layout

# With what each leaves out. The usual one is first.
TERRAINS = {
    "ruins": "heights, climbing and going indoors; sight matters only to attacks and charges",
    "open": "terrain and cover",
}
USUAL_TERRAIN = next(iter(TERRAINS))
_ROUND_A_SITE = 5  # the side of the square that is kept free of buildings
_MORALE = attrgetter("routs", "routing", "rout_ends")


def scenarios_of(game: Game, name: object) -> tuple[Scenario, ...]:
    """The one of that name, or else all those that try a warband's morale as the usual one does."""
    usual = game.scenarios[0]
    named = tuple(scenario for scenario in game.scenarios if scenario.name == name)
    return named or tuple(s for s in game.scenarios if _MORALE(s) == _MORALE(usual))


def about_a_find(scenario: Scenario) -> bool:
    return isinstance(scenario, Mission) and scenario.aim == "find"


def ruins_for(scenario: Scenario, luck: Luck) -> Ruins:
    middle = complex(scenario.size, scenario.size) / 2 if scenario.garrisoned else None
    return layout(luck.draw("the ruins", LAYOUTS), scenario.size, scenario.depth, *_fixed(scenario.sites, middle))


def trodden(ruins: Ruins, points: Sequence[complex]) -> Ruins:
    """For a battle that is under way: a building in which anybody stands is rubble."""
    entered = [box for box in ruins.buildings if any(map(box.grown(BASE).holds, points))]
    return Ruins([box for box in ruins.buildings if box not in entered], [*ruins.rubble, *entered])


@lru_cache(maxsize=64)
def _fixed(sites: tuple[complex, ...], garrison: complex | None) -> tuple[tuple[Box, ...], tuple[Box, ...]]:
    """What is kept clear, and the rubble in which a garrison stands."""
    clear = tuple(Box.about(site, _ROUND_A_SITE, _ROUND_A_SITE) for site in sites)
    if garrison is None:
        return clear, ()
    heap = Box.about(garrison, BUILDING, BUILDING)
    return (*clear, heap.grown(BUILDING / 2 + 1)), (heap,)
