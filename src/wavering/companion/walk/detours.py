"""Rules that run out of turn."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from wavering.companion.record.clock import Detour
from wavering.engine.table import Table, take_tests
from wavering.kit.game import Game
from wavering.kit.turn import Agenda
from wavering.model.battle import Battle, Fighter
from wavering.model.facts import Fact
from wavering.model.orders import Orders


def agenda_of(detour: Detour, game: Game, battle: Battle[Any]) -> Agenda:
    if detour.kind == "late":
        return {
            key: rule
            for phase in game.turn.walked
            for key, rule in game.turn.at_table(phase, battle).items()
            if key.split()[0] in game.turn.on_losses and key.split()[1:] in ([], [detour.who])
        }
    if detour.kind == "again":
        phase = next((phase for phase in game.turn.walked if phase.key == detour.who), None)
        return game.turn.at_table(phase, battle) if phase and not battle.active.left else {}
    fighter = next((fighter for fighter in battle.fighters.values() if fighter.id == detour.who), None)
    if fighter is None:
        return {}
    if detour.kind == "activation":
        return {"activation": partial(game.guide.activation, fighter.name)}
    if detour.test:
        return {"test": partial(_card_test, game, fighter, detour.test)}
    *first, rule = game.steps["test"].rules(battle, Orders(fighter=fighter.name))
    # Stored battles know the last of these by the bare word.
    return {**{f"test {nth}": each for nth, each in enumerate(first)}, "test": rule}


def _card_test(game: Game, fighter: Fighter, rule: str, battle: Battle[Any], table: Table) -> Iterator[Fact]:
    """The players have seen that it is due."""
    tests = [] if fighter.out else game.guide.tests(battle, fighter)
    return take_tests(table, [replace(test, only_if=None) for test in tests if test.cause.rule == rule][:1])
