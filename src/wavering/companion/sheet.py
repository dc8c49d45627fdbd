"""The printable page: all that a warband may come to face, whatever has happened so far."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from wavering.companion.board import Card, Panel, cards, outlook, panels
from wavering.companion.position import Position
from wavering.companion.standings import as_mustered
from wavering.core.battle import MissingStat, State, Status

_MOST_ROLLERS = 4


@dataclass(frozen=True)
class Section:
    panel: Panel
    rollers: list[tuple[str, str]]
    if_it_fails: str


def sections(position: Position) -> list[Section]:
    fresh = as_mustered(position)
    return [
        Section(replace(panel, cards=_cards(fresh, side)), _line_of_command(fresh, side), _if_it_fails(fresh, side))
        for side, panel in enumerate(panels(fresh))
    ]


def _moments(position: Position, side: int) -> Iterator[Position]:
    """A fighter's tests may depend on whose turn it is, and on whether his warband has broken."""
    for active in (side, (side + 1) % len(position.rosters)):
        yield replace(position, clock=replace(position.clock, active=active))
    for condition in position.game.lists.warband_conditions:
        moment = replace(position, conditions={position.rosters[side].name: (condition,)})
        battle = moment.battle()
        with suppress(MissingStat):  # then a test is still to come
            if position.game.guide.standing(battle, battle.warbands[side]).to_go is None:
                yield moment


def _cards(position: Position, side: int) -> list[Card]:
    battles = (moment.battle() for moment in _moments(position, side))
    merged = []
    for same in zip(*(cards(position.game, battle, battle.warbands[side]) for battle in battles), strict=True):
        tests = {(faced.test.kind, faced.test.cause.words): faced for card in same for faced in card.tests}
        merged.append(replace(same[0], tests=list(tests.values())))
    return merged


def _line_of_command(position: Position, side: int) -> list[tuple[str, str]]:
    """Who rolls the warband's test, and on what, as one after another falls."""
    battle, standing, line = position.battle(), position.game.guide.standing, list[tuple[str, str]]()
    try:
        while len(line) < _MOST_ROLLERS and (test := standing(battle, battle.warbands[side]).test):
            line.append((test.fighter.name, outlook(test)))
            test.fighter.state = State(Status.OUT)
    except MissingStat:
        pass  # the rest have no number yet
    return line


def _if_it_fails(position: Position, side: int) -> str:
    battle, standing = position.battle(), position.game.guide.standing
    warband = battle.warbands[side]
    try:
        if test := standing(battle, warband).test:
            for change in test.if_failed.changes:
                change.apply(battle)
            return f"If it fails: {test.if_failed.words}. {'' if warband.left else standing(battle, warband).note}"
    except MissingStat:
        pass
    return ""
