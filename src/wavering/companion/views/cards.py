"""A fighter's card: his state, the tests that he may come to face, and what is easy to forget."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from wavering.companion.outlook import outlook_if_known
from wavering.engine.test import Test
from wavering.kit.game import Game
from wavering.kit.guide import ACTIVATED
from wavering.model.battle import Battle, Fighter, Warband
from wavering.model.roster import Roster, stem
from wavering.model.words import listing


class Faced(NamedTuple):
    """A test that some on a card may come to face."""

    test: Test
    needs: str  # its numbers in words
    fighters: list[Fighter]
    who: str = ""  # unless it is all of them


class Health(NamedTuple):
    label: str
    left: int
    whole: int


@dataclass
class Card:
    """A fighter, or identical henchmen who share a row."""

    name: str
    members: list[Fighter]
    morale: int | None = None  # with whatever injuries and skills change it, for the first still on the table
    tests: list[Faced] = field(default_factory=list)
    reminders: list[str] = field(default_factory=list)
    psychology: list[str] = field(default_factory=list)  # what holds for all of them
    numbers: Mapping[str, int] = field(default_factory=dict)  # likewise
    health: dict[str, Health] = field(default_factory=dict)  # by id, of those on the table

    meanings: list[str] = field(default_factory=list)  # of the conditions that have buttons

    @property
    def activated(self) -> bool:
        return self.members[0].has(ACTIVATED)

    @property
    def may_activate(self) -> bool:
        return may_activate(self.members[0])

    @staticmethod
    def conditions(*fighters: Fighter) -> list[str]:
        """Those that are shown by name."""
        return list(dict.fromkeys(name for fighter in fighters for name in fighter.conditions if name != ACTIVATED))

    def effect(self, game: Game, condition: str) -> str:
        """What it means for those of the row who have it. One that stacks is told for a single mark."""
        bearers = [fighter for fighter in self.members if fighter.has(condition) and not fighter.out]
        known = self.members[0].lists.conditions[condition]
        meant = {meaning(game, fighter, condition) for fighter in bearers}
        return meant.pop() if len(meant) == 1 and not known.stacks else known.effect

    @staticmethod
    def unspent(fighter: Fighter) -> list[str]:
        """The conditions that would mark his one-use help with tests as used, such as a holy relic's."""
        return [e.spends for e in fighter.battle.effects.borne_by(fighter) if e.spends and e.spends != e.name]


def meaning(game: Game, fighter: Fighter, condition: str) -> str:
    return game.guide.tallies(fighter).get(condition) or fighter.lists.conditions[condition].effect


def _meanings(game: Game, present: list[Fighter]) -> list[str]:
    """Each names its fighters only if the condition means something else for another of the row."""
    meant: dict[str, dict[str, list[str]]] = {}
    for fighter in present:
        for name in Card.conditions(fighter):
            if fighter.lists.conditions[name].on_card and name not in game.guide.scorings.marks:
                meant.setdefault(name, {}).setdefault(meaning(game, fighter, name), []).append(fighter.name)
    return [f"{listing(who)}: " * (len(ways) > 1) + words for ways in meant.values() for words, who in ways.items()]


def may_activate(fighter: Fighter) -> bool:
    present = not (fighter.out or fighter.warband.left or fighter.has("in-reserve"))
    return present and ACTIVATED in fighter.lists.conditions


def health_of(game: Game, fighter: Fighter) -> Health | None:
    if (key := game.felled_at or game.guide.wounds) not in fighter.stats:
        return None
    whole, label = game.guide.numbers(fighter)[key], game.lists.stats[key].label if game.felled_at else "Wounds"
    return Health(label, max(0, whole - fighter.damage) if fighter.standing else 0, whole)


def morale_numbers(game: Game, roster: Roster) -> dict[str, int]:
    """By name, the numbers that a roster's cards will show, with whatever injuries and skills change them."""
    stat, battle = game.morale_stat, game.muster([replace(roster, absent=())], {})
    return {name: stat.number(fighter) for name, fighter in battle.fighters.items() if stat.key in fighter.entry.stats}


def _row_name(fighter: Fighter) -> str:
    return fighter.name if fighter.is_hero else stem(fighter.name)


def _likeness(fighter: Fighter) -> str:
    return repr(replace(fighter.entry, name=_row_name(fighter)))


def mates(fighter: Fighter) -> list[Fighter]:
    """Those of his row who are on the table, himself among them."""
    return [other for other in fighter.warband.on_table if _likeness(other) == _likeness(fighter)]


def cards(game: Game, battle: Battle[Any], warband: Warband, singly: bool = False) -> list[Card]:
    rows: dict[object, Card] = {}
    for fighter in warband.fighters:
        rows.setdefault(fighter if singly else _likeness(fighter), Card(_row_name(fighter), [])).members.append(fighter)
    for card in rows.values():
        if len(card.members) == 1:
            card.name = card.members[0].name
        present = [fighter for fighter in card.members if not fighter.out]
        card.numbers = game.guide.numbers(first := (present or card.members)[0])
        if game.morale_stat.key in first.stats:
            card.morale = game.morale_stat.number(first)
            card.numbers = {**card.numbers, game.morale_stat.key: card.morale}
        card.health = {fighter.id: health for fighter in present if (health := health_of(game, fighter))}
        card.meanings = _meanings(game, present)
        if not warband.left:
            _brief(card, game, battle, present)
    return list(rows.values())


def _brief(card: Card, game: Game, battle: Battle[Any], present: list[Fighter]) -> None:
    """Henchmen share a row, but one who is fleeing or drugged has tests and reminders of his own."""
    alike: dict[object, list[Fighter]] = {}
    for fighter in present:
        alike.setdefault((fighter.status, fighter.marks), []).append(fighter)
    tests: dict[tuple[str, str, str], tuple[Test, list[Fighter]]] = {}
    reminders: dict[str, list[Fighter]] = {}
    for fighters in alike.values():
        for test in game.guide.tests(battle, fighters[0]):
            tests.setdefault((test.kind, test.cause.words, outlook_if_known(test)), (test, []))[1].extend(fighters)
        for words in game.guide.reminders(battle, fighters[0]):
            reminders.setdefault(words, []).extend(fighters)

    def who(fighters: Iterable[Fighter]) -> str:
        return "" if set(fighters) == set(present) else listing(dict.fromkeys(fighter.name for fighter in fighters))

    minds = [game.guide.psychology(fighters[0]) for fighters in alike.values()]
    card.psychology = [words for words in (minds[0] if minds else ()) if all(mind[words] for mind in minds)]
    card.tests = [Faced(test, needs, some, who(some)) for (*_, needs), (test, some) in tests.items()]
    card.reminders = [f"{who(some)} · {words}" if who(some) else words for words, some in reminders.items()]
