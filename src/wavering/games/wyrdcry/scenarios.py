"""What both older editions are played for."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from wavering.games.wyrdcry.objectives import can_carry
from wavering.kit.scoring import Scoring, Scorings, most_of_them
from wavering.model.battle import Battle, Warband
from wavering.model.facts import Fact, Wins
from wavering.model.scenario import Scenario, most_points

_MARKERS = {"the west objective": 9 + 18j, "the centre objective": 18 + 18j, "the east objective": 27 + 18j}
_LOOTS = 2  # of each cluster


@dataclass(frozen=True)
class Clusters(Scenario):
    places: tuple[complex, ...] = ()

    @property
    def sites(self) -> tuple[complex, ...]:
        return self.places

    @property
    def fronts(self) -> tuple[complex, ...]:
        return self.places

    @property
    def tokens(self) -> tuple[complex, ...]:
        return self.places * _LOOTS


_HUNT = Clusters("hunt", size=36, depth=3, rounds=5, places=tuple(_MARKERS.values()))
SCENARIOS = (Scenario("three objectives", size=36, depth=3, rounds=5, objectives=_MARKERS), _HUNT)

_PLAYED = (
    Scoring(
        "hunt",
        "Wyrdstone Hunt",
        "Each of 3 clusters can be looted twice. Whoever carries the most tokens at the end wins.",
        judge=most_of_them,
        counts="Tokens carried",
        unit="token",
        most=len(_HUNT.tokens),
        mark="wyrdstone",
        carried=True,
    ),
    Scoring(
        "three objectives",
        "Three Objectives",
        "Not in the book. As each round ends, each of 3 objectives scores 1 for its holder. The most points win.",
        judge=most_of_them,
        counts="Points",
        unit="point",
        most=15,
    ),
)
SCORINGS = Scorings(_PLAYED, carries=can_carry)
# The early edition leaves the length of a battle to its scenario, so the players end it, from the fourth round on.
EARLY_SCORINGS = replace(SCORINGS, listed=[replace(scoring, rounds=4) for scoring in _PLAYED])


def ahead(battle: Battle[Any], warband: Warband) -> bool:
    scoring = SCORINGS.of(battle)
    return (
        most_points({side.name: scoring.held(side) if scoring else side.score for side in battle.warbands})
        == warband.name
    )


def on_the_score(battle: Battle[Any]) -> Iterator[Fact]:
    """scenario.table: when time is up, the highest score wins."""
    if (scoring := SCORINGS.of(battle)) and (winner := most_of_them(scoring, battle).winner):
        score = ", ".join(f"{name} {points}" for name, points in scoring.points(battle).items())
        says = f"{scoring.title} ({scoring.counts.lower()}: {score}): {winner} wins."
        yield Fact("scenario.table", says, changes=(Wins(winner),))
