"""Wyrdcry's early edition: its Morale Phase, played with the lists and attacks of edition 0.5."""

from functools import partial

from wavering.core.battle import Status
from wavering.core.game import Game, Step
from wavering.core.orders import Orders
from wavering.core.table import Rule
from wavering.games.wyrdcry.early import morale, objectives, panic
from wavering.games.wyrdcry.early.attack import attacks
from wavering.games.wyrdcry.early.options import EarlyBattle, Options
from wavering.games.wyrdcry.lists import BRAVERY, DATA, LISTS, regear
from wavering.games.wyrdcry.succession import succession


def morale_phase(battle: EarlyBattle, orders: Orders) -> list[Rule]:
    step_one: list[Rule] = [morale.check_morale, morale.offer_withdrawal]
    if battle.options.withdraw == "before-the-roll":
        step_one.reverse()
    scoring = [partial(objectives.control, name) for name in orders.objectives]
    return [panic.clear_tokens, *step_one, morale.wiped_out, panic.make_panic_tests, *scoring]


GAME = Game(
    name="wyrdcry-early",
    title="Wyrdcry, early edition",
    lists=LISTS,
    scale=BRAVERY,
    options=Options,
    steps={
        "morale": Step("the Morale Phase", morale_phase, takes=("objectives",), bars_leaving=morale.bars_withdrawal),
        "attack": Step("attacks", attacks, needs=("attacks",)),
        "succession": Step("who leads after the battle", succession, takes=("rehired", "heir")),
    },
    statuses=(Status.STANDING, Status.OUT, Status.DEAD),
    rule_files=(DATA / "early-rules.toml",),
    roster_formats=("wyrdcry-builder",),
    felled_at="health",
    regear=regear,
)
