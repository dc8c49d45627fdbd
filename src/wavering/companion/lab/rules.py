"""A club's rules as the lab plays them, and what its reports call them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from wavering import catalogue
from wavering.kit.game import Game
from wavering.kit.options import Value
from wavering.model.roster import Roster
from wavering.model.words import listing
from wavering.situations.club_rules import ClubRules

_BOOK = "the book's rules"


def book(game: Game) -> ClubRules:
    return ClubRules(_BOOK, game.name)


def editions(game: Game) -> dict[str, str]:
    """The titles of the other editions that field the same warbands, or that they can be carried over to."""
    related = {*catalogue.SUPERSEDED, *catalogue.SUPERSEDED.values()}
    others = (
        catalogue.game_named(name) for name in catalogue.NAMES if game.name != name and {game.name, name} <= related
    )
    later = catalogue.SUPERSEDED.get(game.name)
    return {other.name: other.title for other in others if other.is_edition_of(game) or other.name == later}


def called(rules: ClubRules, set_here: Mapping[str, Value], alone: bool) -> str:
    """`alone` leaves the rules unnamed, as they are what the changes are compared with."""
    changes = [rules.played.switches[key].called(value) for key, value in set_here.items()]
    return listing(changes if changes and (alone or rules.name == _BOOK) else [rules.name, *changes])


def for_the_same_scenario(rules: ClubRules, other: ClubRules) -> ClubRules:
    """With the other's scenario, or a comparison would measure that too."""
    switches = rules.played.switches
    kept = {key: value for key, value in rules.rulings.items() if not switches[key].of_the_scenario}
    return replace(
        rules, rulings=kept | {key: value for key, value in other.rulings.items() if switches[key].of_the_scenario}
    )


def lists_for(rosters: Iterable[Roster], rules: ClubRules) -> dict[str, Any]:
    """Those of the rules, over any that the warbands need whatever they play by."""
    lists: dict[str, Any] = {}
    for tables in (*(roster.club_lists for roster in rosters), rules.lists):
        for table, rows in tables.items():
            if isinstance(rows, Mapping):
                lists[table] = {**lists.get(table, {}), **rows}
            else:
                lists[table] = list(dict.fromkeys((*lists.get(table, ()), *rows)))
    return lists
