"""What the board shows, worked out by asking the game."""

from dataclasses import dataclass, field, replace
from typing import Any

from wavering.companion.people import Question
from wavering.companion.position import Position
from wavering.companion.walk import Walk, lacks_heroes
from wavering.core.battle import Battle, Fighter, MissingStat, State, Status, Warband
from wavering.core.game import Game
from wavering.core.guide import Standing
from wavering.core.nerve import Test
from wavering.core.roster import stem


@dataclass
class Card:
    """A fighter, or identical henchmen who share a row."""

    name: str
    members: list[Fighter]
    tests: list[tuple[Test, str]] = field(default_factory=list)  # each with its numbers in words
    reminders: list[str] = field(default_factory=list)


@dataclass
class Panel:
    side: int
    warband: Warband
    cards: list[Card]
    standing: Standing | None = None
    needs: str = ""  # the number for the warband's test, and its chance
    missing: MissingStat | None = None
    lacks_heroes: bool = False
    leaving: str = ""  # what follows if it quits, while it may


def outlook(test: Test) -> str:
    try:
        return test.outlook()
    except MissingStat:
        return f"{test.scale.label} not given"


def cards(game: Game, battle: Battle[Any], warband: Warband) -> list[Card]:
    rows: dict[object, Card] = {}
    for fighter in warband.fighters:
        name = fighter.name if fighter.is_hero else stem(fighter.name)
        rows.setdefault(repr(replace(fighter.entry, name=name)), Card(name, [])).members.append(fighter)
    for card in rows.values():
        if len(card.members) == 1:
            card.name = card.members[0].name
        if typical := next((f for f in card.members if f.standing), next((f for f in card.members if not f.out), None)):
            card.tests = [(test, outlook(test)) for test in game.guide.tests(battle, typical)]
            card.reminders = list(game.guide.reminders(battle, typical))
    return list(rows.values())


def panels(position: Position) -> list[Panel]:
    game, battle, shown = position.game, position.battle(), []
    for side, warband in enumerate(battle.warbands):
        panel = Panel(side, warband, cards(game, battle, warband))
        panel.lacks_heroes = lacks_heroes(position, position.rosters[side])
        try:
            panel.standing = standing = game.guide.standing(battle, warband)
            panel.needs = standing.test.outlook() if standing.test else ""
            if standing.may_leave and warband.name in position.clock.may_leave:
                panel.leaving = game.guide.leave(battle, warband).text
        except MissingStat as missing:
            panel.missing = missing
        shown.append(panel)
    return shown


def next_step(position: Position) -> tuple[str, bool]:
    """The words on the one button, and whether the players might rightly pass over where it leads."""
    walk, clock = Walk(position).onward(), position.clock
    if walk.stop and walk.phase and (walk.clock.round, walk.clock.active) == (clock.round, clock.active):
        needless = isinstance(walk.stop, Question) and walk.stop.optional
        return walk.phase.title, needless or isinstance(walk.stop, MissingStat)
    return ("End turn" if position.game.guide.turns else "End round"), False


def as_mustered(position: Position) -> Position:
    return replace(position, states={}, conditions={}, winner=None)


def line_of_command(position: Position, side: int, most: int = 4) -> list[tuple[str, str]]:
    """Who rolls the warband's test, and on what, as one after another falls."""
    battle, line = position.battle(), list[tuple[str, str]]()
    try:
        while len(line) < most and (test := position.game.guide.standing(battle, battle.warbands[side]).test):
            line.append((test.fighter.name, outlook(test)))
            test.fighter.state = State(Status.OUT)
    except MissingStat:
        pass  # the rest have no number yet
    return line


def if_it_fails(position: Position, side: int) -> str:
    """What a failure of the warband's test would bring."""
    battle, standing = position.battle(), position.game.guide.standing
    try:
        if test := standing(battle, battle.warbands[side]).test:
            for change in test.if_failed.changes:
                change.apply(battle)
            return f"If it fails: {test.if_failed.words}. {standing(battle, battle.warbands[side]).note}"
    except MissingStat:
        pass
    return ""
