"""What an action is given, and the checks that actions share."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NoReturn, TypeVar

from wavering.companion.match import Match
from wavering.companion.position import Position
from wavering.companion.shelf import Kept
from wavering.core.battle import Battle, Fighter, Warband
from wavering.core.faults import BadInput, Fault
from wavering.core.form import Form
from wavering.core.game import Game
from wavering.core.lists import Stat

T = TypeVar("T")


def refuse(problem: str, fix: str = "") -> NoReturn:
    raise BadInput(Fault("", problem, fix))


@dataclass
class Context:
    match: Match
    form: Form
    shelf: Callable[[str], Kept]  # the player's kept warbands, by id
    seed: str  # the battle's own, for dice that are rolled for the players

    @property
    def position(self) -> Position:
        return self.match.position

    @property
    def game(self) -> Game:
        return self.match.game

    @cached_property
    def battle(self) -> Battle[Any]:
        return self.position.battle()

    def needed(self, value: T | None, what: str) -> T:
        self.form.finish()
        return refuse(f"Give {what}.") if value is None else value

    def number(self, key: str, stat: Stat) -> int:
        return self.needed(self.form.number(key, stat), stat.label)

    def side(self) -> int:
        return self.number("side", Stat("a side", 0, len(self.position.rosters) - 1))

    def warband(self) -> Warband:
        return self.battle.warbands[self.side()]

    def fighter(self) -> Fighter:
        return self.battle.fighters[self.needed(self.form.one_of("fighter", self.battle.fighters), "a fighter")]

    def in_play(self) -> Position:
        if not self.position.started or self.position.over:
            refuse("The battle is not under way.")
        return self.position

    def between_questions(self) -> None:
        if self.position.clock.asking:
            refuse("A question is open.", "Answer it, or skip it.")
