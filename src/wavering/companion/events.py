"""What is stored of a battle: the things that happened, never inputs to run through the rules again."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from wavering.core.effects import Effect
from wavering.core.facts import Fact
from wavering.core.roster import Roster


@dataclass(frozen=True)
class Clock:
    """Where the players are in the battle, and the question that is open, if one is."""

    round: int = 0  # 0 while setting up
    active: int = 0  # the side whose turn it is, or that has the initiative
    first: int = 0
    phase: int = 0  # the next to run, or the one that is asking
    rule: int = 0
    asking: bool = False
    called: str = ""  # the fighter, if the question is a test that the players called for
    ticks: Mapping[str, int] = field(default_factory=dict)  # tapped, but not yet Done
    answers: Mapping[str, str] = field(default_factory=dict)
    may_leave: tuple[str, ...] = ()  # the warbands that the rules have just offered the chance

    def unasked(self) -> "Clock":
        """With no question open, and nothing left of one."""
        return replace(self, asking=False, called="", answers={}, ticks={})


@dataclass(frozen=True)
class Aftermath:
    ended: bool = False  # though nobody has left the field
    undecided: bool = False  # time is up, and the players have yet to say who won the scenario
    fates: Mapping[str, Literal["recovered", "dead"]] = field(default_factory=dict)
    heirs: Mapping[str, str] = field(default_factory=dict)  # by warband


@dataclass(frozen=True)
class Event:
    """One action. A part that is None is left as it was."""

    title: str = ""  # its line in the log; empty for a mere tick
    facts: tuple[Fact, ...] = ()
    rosters: tuple[Roster, ...] | None = None
    renamed: Mapping[str, str] = field(default_factory=dict)  # fighters, old name to new
    rulings: Mapping[str, str | bool | int] | None = None
    effects: tuple[Effect, ...] | None = None  # the club's own
    clock: Clock | None = None
    aftermath: Aftermath | None = None
    rewinds: Literal["undo", "redo"] | None = None
