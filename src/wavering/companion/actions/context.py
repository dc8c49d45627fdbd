"""What an action is given, and the checks that actions share."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple, NoReturn, TypeVar

from wavering.companion.record.events import Event
from wavering.companion.record.match import Match
from wavering.companion.record.position import Position
from wavering.companion.unanswered import answer_in
from wavering.engine.rolling import Faces
from wavering.kit.game import Game
from wavering.model.battle import Battle, Fighter, Warband
from wavering.model.faults import BadInput, Fault
from wavering.model.game_data import Stat
from wavering.model.roster import Entry, Roster
from wavering.reading.form import Form
from wavering.situations.club_rules import ClubRules

T = TypeVar("T")


class Overtaken(Exception):
    """Another screen has changed what the player was looking at."""


def refuse(problem: str, fix: str = "") -> NoReturn:
    raise BadInput(Fault("", problem, fix))


@dataclass
class Context:
    match: Match
    position: Position
    form: Form
    shelf: Callable[[str], Roster]  # the player's kept warbands, by id
    seed: str  # the battle's own, for dice that are rolled for the players
    earlier: Iterable[Roster] = ()  # the player's other rosters, the latest first, for the answers that they hold
    handed: Roster | ClubRules | None = None  # what came in a link, or from the store

    @property
    def game(self) -> Game:
        return self.position.game

    @cached_property
    def battle(self) -> Battle[Any]:
        return self.position.battle()

    def needed(self, value: T | None, what: str) -> T:
        self.form.finish()
        return refuse(f"Give {what}.") if value is None else value

    def number(self, key: str, stat: Stat) -> int:
        return self.needed(self.form.number(key, stat), stat.label)

    def answer(self, question: str, field: str, choices: Collection[str]) -> str:
        return answer_in(self.form, question, field, choices)

    def their_dice(self) -> Faces:
        fields = (f"die{nth}" for nth in count(1))

        def face(sides: int, purpose: str) -> int:
            question = f"Roll a D{sides} for {purpose}. What does it show?"
            return int(self.answer(question, next(fields), [str(n) for n in range(1, sides + 1)]))

        return face

    def entered(self) -> Form:
        """The fields of a form that saves itself: only those that the player has changed."""
        return Form(self.form.form("entered").data, faults=self.form.faults)

    def side(self) -> int:
        return self.number("side", Stat("a side", 0, len(self.position.rosters) - 1))

    def warband(self) -> Warband:
        return self.battle.warbands[self.side()]

    def listed(self, key: str = "fighter") -> tuple[int, Entry]:
        """The side and entry of the fighter meant, who may be sitting the battle out."""
        wanted = self.form.text(key)
        found = ((side, e) for side, r in enumerate(self.position.rosters) for e in r.fighters if e.id == wanted)
        return next(found, None) or refuse("That fighter is not on the roster.")

    def fighter(self) -> Fighter:
        _, entry = self.listed()
        return self.battle.fighters.get(entry.name) or refuse(f"{entry.name} is sitting this battle out.")

    def in_play(self) -> Position:
        if not self.position.started or self.position.over:
            refuse("The battle is not under way.")
        return self.position

    def between_questions(self) -> Position:
        if self.in_play().clock.asking or self.position.clock.in_doubt:
            refuse("A question is open.", "Answer it first.")
        return self.position


class Action(NamedTuple):
    event: Callable[[Context], Event]
    # The part of the position that it hangs on. Without this, any step that the player has not seen refuses it.
    rests_on: Callable[[Context], object] | None = None
    minds_entries: bool = False  # whether it sees to what has been entered in the open question


def nothing(_: Context) -> None:
    return None


def its_side(do: Context) -> object:
    position, side = do.position, str(do.form.data.get("side"))
    return position.started, [(r.id, r) for n, r in enumerate(position.rosters) if str(n) == side]


def its_fighter(do: Context) -> object:
    position, key = do.position, do.form.text("fighter")
    entries = [entry for roster in position.rosters for entry in roster.fighters if entry.id == key]
    return position.clock.turn, position.over, position.state_of(key), entries
