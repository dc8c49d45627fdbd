"""One battle of a run, played again with its words and its map."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from wavering.kit.turn import Phase
from wavering.lab.fight import Counts, Fight
from wavering.lab.matchup import Matchup
from wavering.model.battle import Fighter, State, Status
from wavering.model.facts import Fact
from wavering.model.scenario import Scenario
from wavering.simulated.arena import Arena
from wavering.simulated.field import Field
from wavering.simulated.luck import Luck
from wavering.simulated.ruins import Ruins

_STEP = 5  # events, after which a step ends at the next chance


class Move(NamedTuple):
    fighter: str
    start: complex
    end: complex
    how: str
    via: Sequence[complex] = ()  # the corners that he turns

    @property
    def path(self) -> list[complex]:
        return [self.start, *self.via, self.end]

    @property
    def text(self) -> str:
        far = sum(abs(to - start) for start, to in pairwise(self.path))
        if self.how != "charges":
            return f"{self.fighter} {self.how} {far:.1f} inches."
        return f"{self.fighter} {'steps' if far < 1 else f'moves {far:.1f} inches,'} into contact."


@dataclass
class Turn:
    """What happened, and how things stood afterwards."""

    title: str
    events: list[Fact | Move] = field(default_factory=list)
    places: dict[str, complex] = field(default_factory=dict)
    states: dict[str, State] = field(default_factory=dict)
    score: str = ""  # in words, once anybody has scored
    carriers: Collection[str] = ()  # of tokens, which lie where a carrier has fallen
    loose: Sequence[complex] = ()  # where tokens lie that somebody could pick up

    def on_table(self, name: str) -> bool:
        return self.states[name].status not in (Status.OUT, Status.DEAD)

    @property
    def log(self) -> list[str]:
        return [event.text for event in self.events if event.text]


@dataclass(frozen=True)
class Replay:
    matchup: Matchup
    seed: int
    number: int
    turns: list[Turn]  # the deployment first
    counts: Counts
    scenario: Scenario
    ruins: Ruins | None
    steps: list[Turn]  # the same events in smaller parts

    @property
    def result(self) -> str:
        winner = next((name for side, name in enumerate(self.matchup.names) if self.counts["wins", side]), None)
        ending = next(key[1] for key in self.counts if key[0] == "ended")
        return f"{f'{winner} wins' if winner else 'A draw'} in round {self.counts['rounds',]} ({ending})."

    def concerned(self, turn: Turn) -> list[str]:
        """The fighters whom its log names."""
        every = (*turn.places, *self.matchup.names)  # so that Crixxit's Pack does not name Crixxit
        names = "|".join(map(re.escape, sorted(every, key=len, reverse=True)))
        named = set(re.findall(rf"(?<!\w)(?:{names})(?!\w)", " ".join(turn.log)))
        return [name for name in self.tokens if name in named]

    @property
    def tokens(self) -> dict[str, str]:
        """What stands for each fighter on a map: A1, A2 and so on, and B1, B2."""
        sides = zip("AB", self.matchup.rosters, strict=True)
        return {entry.name: f"{letter}{n}" for letter, roster in sides for n, entry in enumerate(roster.fielded, 1)}

    def to_json(self) -> dict[str, Any]:
        turns = [
            {
                "title": turn.title,
                "log": turn.log,
                "score": turn.score,
                "fighters": {
                    name: {
                        "at": [round(at.real, 2), round(at.imag, 2)],
                        "status": turn.states[name].status.value,
                        "conditions": [mark.condition for mark in turn.states[name].marks],
                    }
                    for name, at in turn.places.items()
                },
            }
            for turn in self.turns
        ]
        about: dict[str, Any] = {
            "rules": self.matchup.rules,
            "seed": self.seed,
            "battle": self.number,
            "result": self.result,
        }
        pieces = {"buildings": self.ruins.buildings, "rubble": self.ruins.rubble} if self.ruins else {}
        ground = {kind: [[round(edge, 2) for edge in box] for box in boxes] for kind, boxes in pieces.items()}
        about |= {"scenario": self.scenario.name, "terrain": ground}
        return about | {"turns": turns, "left_out": self.matchup.left_out, "not_modelled": self.matchup.not_modelled}


class _WatchedField(Field):
    before_move: Callable[[Move], None]

    def move(
        self,
        fighter: Fighter,
        point: complex,
        how: str,
        among: Iterable[Fighter] | None = None,
        via: Sequence[complex] = (),
    ) -> None:
        self.before_move(Move(fighter.name, fighter.at, point, how, via))
        super().move(fighter, point, how, among)


class _Watched(Fight):
    def __init__(self, matchup: Matchup) -> None:
        super().__init__(matchup)
        self.turns: list[Turn] = []
        self.steps: list[Turn] = []
        self._events: list[Fact | Move] = []  # of this turn
        self._unstepped: list[Fact | Move] = []
        self._heading = ""  # of the step under way

    def new_arena(self, luck: Luck) -> Arena:
        self.field = _WatchedField(self.battle, self._skirmish.engaged)
        self.field.before_move = self._moving
        return Arena(self.field, luck)

    def facts(self, phase: Phase, opened: bool, arena: Arena) -> Iterator[Fact]:
        if not self.turns:
            self.turns.append(self._as_it_stands(f"Deployment: {self.battle.scenario.name.title()}", []))
            self.steps.append(self.turns[0])
        self._heading = f"{self._turn_title} \u00b7 {self._skirmish.titles.get(phase.key, phase.title)}"
        for fact in super().facts(phase, opened, arena):
            before, carriers = self._statuses(), self._carriers()
            self._note(fact)
            yield fact
            for carrier in carriers:
                if carrier.is_casualty:
                    self._note(Fact("", f"{carrier.subject} drops a token."))
            if self._statuses() != before:
                self.end_step(_STEP)
        if any(isinstance(e, Move) or e.then or (e.says and e.changes) for e in self._unstepped):
            self.end_step()  # or else the phase is not worth a tap, and is told with the next

    def _moving(self, move: Move) -> None:
        last = next((event for event in reversed(self._unstepped) if event.text), None)
        declared = isinstance(last, Fact) and move.how == "charges" and move.fighter in last.text
        if isinstance(last, Fact) and not declared:  # a run of moves is one step, and so is a charge with its tests
            self.end_step(_STEP)
        self._note(move)

    def _note(self, event: Fact | Move) -> None:
        self._events.append(event)
        self._unstepped.append(event)

    def _statuses(self) -> list[Status]:
        return [fighter.status for fighter in self.battle.fighters.values()]

    def _carriers(self) -> list[Fighter]:
        scoring = self._scorings.named(self.battle.scenario.name)
        return [f for side in self.sides for f in scoring.holders(side)] if scoring and scoring.carried else []

    def end_step(self, fewest: int = 1) -> None:
        if sum(bool(event.text) for event in self._unstepped) >= fewest:
            self.steps.append(self._as_it_stands(self._heading, self._unstepped))
            self._unstepped = []

    def turn_ended(self, arena: Arena) -> None:
        self.turns.append(self._as_it_stands(self._turn_title, self._events))
        self._events = []

    @property
    def _turn_title(self) -> str:
        return f"Round {self.battle.round}{f': {self.battle.active}' if self._turn.alternates else ''}"

    def _as_it_stands(self, title: str, events: list[Fact | Move]) -> Turn:
        fighters = self.battle.fighters.items()
        turn = Turn(title, events, {n: f.at for n, f in fighters}, {n: f.state for n, f in fighters})
        if scoring := self._scorings.named(self.battle.scenario.name):
            points = scoring.points(self.battle)
            score = ", ".join(f"{side} {points[side.name]}" for side in self.sides if side.name in points)
            turn.score = f"{scoring.counts}: {score}." if any(points.values()) else ""
            turn.carriers = [name for name, fighter in fighters if scoring.carried and fighter.has(scoring.mark)]
        turn.loose = max(map(self._skirmish.loose, self.battle.fighters.values()), key=len)
        return turn


def replay(matchup: Matchup, seed: int, number: int = 1) -> Replay:
    """Battle `number` of the run with this seed, counting from 1."""
    fight = _Watched(matchup)
    counts = fight.play_afresh(seed, number)
    fight.end_step()
    return Replay(matchup, seed, number, fight.turns, counts, fight.battle.scenario, fight.field.ruins, fight.steps)
