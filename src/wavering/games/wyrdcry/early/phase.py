"""The order of the Morale Phase."""

from functools import partial

from wavering.core.orders import Orders
from wavering.core.table import Rule
from wavering.games.wyrdcry import objectives
from wavering.games.wyrdcry.early import morale, panic
from wavering.games.wyrdcry.early.options import EarlyBattle


def morale_phase(battle: EarlyBattle, orders: Orders) -> list[Rule]:
    tests: list[Rule] = [partial(morale.check_morale, warband.name) for warband in battle.in_order()]
    ending: list[Rule] = [morale.wiped_out, morale.offer_withdrawal]
    early = battle.options.withdraw == "before-the-roll"
    step_one = [*ending, *tests] if early else [*tests, *ending]
    scoring = [partial(objectives.control, name) for name in orders.objectives]
    return [panic.clear_tokens, *step_one, panic.make_panic_tests, *scoring]
