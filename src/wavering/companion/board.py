"""What the board shows, worked out by asking the game."""

from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any, NamedTuple

from wavering.companion.match import Match
from wavering.companion.people import Question
from wavering.companion.position import Position
from wavering.companion.standings import lacks_heroes, may_leave
from wavering.companion.walk import Walk
from wavering.companion.weighing import at_the_offer
from wavering.core.battle import Battle, Fighter, MissingStat, Warband
from wavering.core.facts import Fact
from wavering.core.game import Game
from wavering.core.guide import Standing
from wavering.core.nerve import Test
from wavering.core.roster import stem
from wavering.core.words import listing
from wavering.lab.stakes import Holding, holding


class Faced(NamedTuple):
    """A test that some on a card may come to face."""

    test: Test
    needs: str  # its numbers in words
    who: str = ""  # unless it is all of them


@dataclass
class Card:
    """A fighter, or identical henchmen who share a row."""

    name: str
    members: list[Fighter]
    nerve: int | None = None  # with whatever injuries and skills change it, for the first still on the table
    tests: list[Faced] = field(default_factory=list)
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
    holding: Holding | None = None  # and its chances if it stays


def outlook(test: Test) -> str:
    try:
        return test.outlook()
    except MissingStat:
        return f"{test.scale.label} not given"


def _brief(card: Card, game: Game, battle: Battle[Any], present: list[Fighter]) -> None:
    """Henchmen share a row, but one who is fleeing or drugged has tests and reminders of his own."""
    alike: dict[object, list[Fighter]] = {}
    for fighter in present:
        alike.setdefault((fighter.status, fighter.marks), []).append(fighter)
    tests: dict[tuple[str, str, str], tuple[Test, list[Fighter]]] = {}
    reminders: dict[str, list[Fighter]] = {}
    for fighters in alike.values():
        for test in game.guide.tests(battle, fighters[0]):
            tests.setdefault((test.kind, test.cause.words, outlook(test)), (test, []))[1].extend(fighters)
        for words in game.guide.reminders(battle, fighters[0]):
            reminders.setdefault(words, []).extend(fighters)

    def who(fighters: list[Fighter]) -> str:
        return "" if set(fighters) == set(present) else listing(dict.fromkeys(fighter.name for fighter in fighters))

    card.tests = [Faced(test, needs, who(fighters)) for (*_, needs), (test, fighters) in tests.items()]
    card.reminders = [f"{who(some)} · {words}" if who(some) else words for words, some in reminders.items()]


def cards(game: Game, battle: Battle[Any], warband: Warband) -> list[Card]:
    rows: dict[object, Card] = {}
    for fighter in warband.fighters:
        name = fighter.name if fighter.is_hero else stem(fighter.name)
        rows.setdefault(repr(replace(fighter.entry, name=name)), Card(name, [])).members.append(fighter)
    for card in rows.values():
        if len(card.members) == 1:
            card.name = card.members[0].name
        present = [fighter for fighter in card.members if not fighter.out]
        if game.scale.stat in (first := (present or card.members)[0]).stats:
            card.nerve = game.scale.number(first)
        if not warband.left:
            _brief(card, game, battle, present)
    return list(rows.values())


def panels(position: Position) -> list[Panel]:
    game, battle, shown = position.game, position.battle(), []
    for side, warband in enumerate(battle.warbands):
        panel = Panel(side, warband, cards(game, battle, warband))
        shown.append(panel)
        if warband.left:
            continue
        panel.lacks_heroes = lacks_heroes(position, side)
        try:
            panel.standing = standing = game.guide.standing(battle, warband)
            panel.needs = standing.test.outlook() if standing.test else ""
            if may_leave(position, battle, warband):
                panel.leaving = game.guide.leave(battle, warband).text
                situation, moment = at_the_offer(position, warband.name)
                panel.holding = holding(situation, warband.name, moment=moment) if warband.on_table else None
        except MissingStat as missing:
            panel.missing = missing
    return shown


def next_step(position: Position) -> tuple[str, bool]:
    """The words on the one button, and whether the players might rightly pass over where it leads."""
    walk, clock = Walk(position).onward(), position.clock
    if walk.stop and walk.phase and (walk.clock.round, walk.clock.active) == (clock.round, clock.active):
        needless = isinstance(walk.stop, Question) and walk.stop.optional
        return walk.phase.title, needless or isinstance(walk.stop, MissingStat)
    return ("End turn" if position.game.guide.turns else "End round"), False


def news(match: Match) -> list[Fact]:
    """What the last action brought about. A tick is no action, or the rows would shift under the finger."""
    facts = next((m.event.facts for m in reversed(match.done) if m.event.title or m.event.facts), ())
    return [fact for fact in facts if fact.text and (fact.changes or (fact.test and fact.test.roll))]


def ending(match: Match) -> list[Fact]:
    """The rulings that ended the battle."""
    last = list(takewhile(lambda moment: moment.position.over, reversed(match.done)))[-1]
    return [fact for fact in last.event.facts if fact.test or fact.findings or (fact.text and fact.changes)]
