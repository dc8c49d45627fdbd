"""Where the players are in a battle, and the question that is open."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from wavering.model.battle import Status

Said = Literal["", "passed", "failed", "yes", "no", "skipped"]


@dataclass(frozen=True)
class Answer:
    """To one row of a question. With nothing in it, the test that the row offered was not due."""

    said: Said = ""
    dice: str = ""  # as they were typed
    ours: bool = False  # they were rolled for the players, with some to spare
    rest: str = ""  # a whole roll that was made for the players, to go on from where their own dice end

    @property
    def has_result(self) -> bool:
        return bool(self.dice) or self.said in ("passed", "failed")


@dataclass(frozen=True)
class Detour:
    """Rules that run out of turn: a called test, an activation, what late casualties made due, or a phase again."""

    kind: Literal["call", "late", "activation", "again"]
    who: str  # the fighter, the warband, or the phase
    test: str = ""  # the rule of a test on his card
    done: tuple[str, ...] = ()


@dataclass(frozen=True)
class Count:
    """The last time that losses were counted, kept in case some prove to have been marked too late for it."""

    spared: tuple[str, ...] = ()  # the warbands that had not lost enough
    down: Mapping[str, Status] = field(default_factory=dict)  # their fighters who were down then
    taken: tuple[str, ...] = ()  # the rows that were answered


def failure(fighter: str, kind: str) -> str:
    """What the clock knows a failed test by, from the fighter's id."""
    return f"{fighter} {kind}"


@dataclass(frozen=True)
class Clock:
    round: int = 0  # 0 while setting up
    active: int = 0  # the side whose turn it is, or that has the initiative
    first: int = 0
    turn: int = 0  # counts the turns that have opened, whatever the round is called
    phase: str = ""  # the one that is running or is next; none once all have run
    done: tuple[str, ...] = ()  # its rules that have run
    asking: str = ""  # the rule whose question is open
    answers: Mapping[str, Answer] = field(default_factory=dict)  # by row
    detour: Detour | None = None
    detours: int = 0
    may_leave: tuple[str, ...] = ()  # the warbands that the rules have just offered the chance
    offered_in: int = 0  # the round of that offer
    count: Count = field(default_factory=Count)
    caught_up: bool = False  # the players jumped here, so what they mark now may have happened long ago
    in_doubt: tuple[str, ...] = ()  # fighters who were down before that jump; the turn waits to hear of them
    next_active: int | None = None  # who will have the initiative once this round has closed
    failed: tuple[str, ...] = ()  # each `failure` of this turn
    # Those who owed something that needs no dice as the round opened: their damage then, and once they have had it.
    owing: Mapping[str, tuple[int, int]] = field(default_factory=dict)

    @property
    def question(self) -> str:
        """What the open question is known by. It is the same after an undo, and so are the dice rolled for it."""
        return f"{self.turn}.{self.detours if self.detour else 0} {self.asking}" if self.asking else ""

    def unasked(self) -> "Clock":
        return replace(self, asking="", answers={}, detour=None)
