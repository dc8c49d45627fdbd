"""What is stored of a battle: the things that happened, never inputs to run through the rules again."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from wavering.companion.record.clock import Clock
from wavering.companion.record.edits import RosterEdit
from wavering.model.effects import Effect
from wavering.model.facts import Change, Fact, Loses
from wavering.model.game_data import GameData

BY_HAND = "players"  # the rule id of a fact that the players state
SKIPPED = "skipped"  # opens the path of a finding that names whose test was not taken
DENIED = "denied"  # and of one that names those of whom a check was not true
UNROLLED = "unrolled"  # and of one that names who passed a test without a roll
NTH = ("nth",)  # the path of one that numbers a test among several that a fighter took at once
ENTER = "enter"  # the action that only fills in a question
MARK_ATTACK, ROLL_ATTACK = "mark_attack", "roll_attack"  # and those that settle an attack

Fate = Literal["recovered", "dead"]


@dataclass(frozen=True)
class Aftermath:
    ended: bool = False  # though nobody has left the field
    undecided: bool = False  # time is up, and the players have yet to say who won the scenario
    fates: Mapping[str, Fate] = field(default_factory=dict)
    heirs: Mapping[str, str] = field(default_factory=dict)  # by warband
    rolls: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # each casualty's dice and choices, by key
    mark: str = ""  # tells this battle's injuries from any other's


@dataclass(frozen=True)
class Passage:
    """The facts of one turn. They know fighters and warbands by id."""

    round: int = 0
    active: int = 0
    facts: tuple[Fact, ...] = ()


@dataclass(frozen=True)
class Entered:
    """What was tapped or typed into a question. It is no step of the battle, so undo leaves it alone."""

    question: str
    fields: Mapping[str, str]


@dataclass(frozen=True)
class Sequel:
    """The battle that a side has come straight from, and its id there."""

    battle: str
    side: str


@dataclass(frozen=True)
class Source:
    pasted: str = ""  # the text that it was read from
    own: bool = False  # it was one of our own files
    shelf: str = ""  # or this warband on the player's shelf
    after: Sequel | None = None


@dataclass(frozen=True)
class Event:
    """One action. A part that is None is left as it was."""

    title: str = ""  # its line in the log
    passages: tuple[Passage, ...] = ()
    sides: tuple[str, ...] | None = None  # the warbands' ids
    edits: tuple[RosterEdit, ...] = ()
    source: Source | None = None  # of a roster that has just come to the table
    rulings: Mapping[str, str | bool | int] | None = None
    effects: tuple[Effect, ...] | None = None  # the club's own
    lists: Mapping[str, Any] | None = None  # likewise, as `Game.with_lists` takes them
    club: str | None = None  # the name of the club's rules that are played by
    clock: Clock | None = None
    entered: Entered | None = None
    aftermath: Aftermath | None = None
    felled_by: Mapping[str, str] | None = None  # who took each of these casualties out; "" takes that back
    rewinds: Literal["undo", "redo"] | None = None
    action: str = ""  # what the player tapped
    id: str = ""

    @property
    def facts(self) -> list[Fact]:
        return [fact for passage in self.passages for fact in passage.facts]

    @property
    def called(self) -> str:
        """What Undo and Redo name it, even if it has no line in the log."""
        return self.title or {"answer": "the last answer", "skip": "Skip this"}.get(self.action, "the last step")

    @property
    def is_step(self) -> bool:
        """Whether it does more than fill in a question."""
        return self.action != ENTER


def nth_of(fact: Fact) -> int:
    """0 if the test was the fighter's only one, or it is no test."""
    return next((int(str(finding.value)) for finding in fact.findings if finding.path == NTH), 0)


def unrolled_by(fact: Fact) -> str:
    """The id of the fighter who passed this test without a roll, if that is what it tells of."""
    return next((f.value[0] for f in fact.findings if f.path[:1] == (UNROLLED,) and f.value), "")


def choices_spent(changes: Iterable[Change], lists: GameData) -> set[Change]:
    """Those that use up a help which the players chose, such as a wyrd die."""
    choices = {name for name, condition in lists.conditions.items() if condition.kind == "choice"}
    return {change for change in changes if isinstance(change, Loses) and change.condition in choices}


def skips(fact: Fact) -> bool:
    return any(finding.path[:1] == (SKIPPED,) for finding in fact.findings)
