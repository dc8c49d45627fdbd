"""Edition 0.5 at the table. Activations alternate too fast to walk, so each card shows its fighter's tests."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from wavering.engine.tape import Tape
from wavering.engine.test import Test
from wavering.games.wyrdcry.bravery import BRAVERY
from wavering.games.wyrdcry.current import end
from wavering.games.wyrdcry.current.activation import at_the_table
from wavering.games.wyrdcry.current.options import CurrentBattle
from wavering.games.wyrdcry.guide import RAISE_DEAD, SPENDING, tests_owed
from wavering.games.wyrdcry.options import causes_fear
from wavering.games.wyrdcry.psychology import (
    STUPID_REACH,
    dreaded_places,
    forced_tests,
    numbers,
    shed_panic,
    stupid,
    terrifying_test,
)
from wavering.games.wyrdcry.scenarios import SCORINGS
from wavering.games.wyrdcry.withdrawal import GIVES_UP
from wavering.kit.guide import Guide, Standing, effects_of, hated_by, to_mark
from wavering.model.battle import Fighter, Warband
from wavering.model.facts import Fact
from wavering.model.words import listing


def standing(battle: CurrentBattle, warband: Warband) -> Standing:
    lost, wavering = end.losses(battle, warband), "wavering" in warband.conditions
    share = "half" if battle.options.break_at == 50 else f"{battle.options.break_at}% of"
    cost = "Each fighter tests on first activating." if battle.options.psychology else "Nobody tests, by a house rule."
    note = cost if wavering else f"No roll: it wavers at {share} its number."
    to_go = None if wavering else max(0, lost.threshold - lost.out)
    may_leave = not end.bars_withdrawal(battle, warband)
    return Standing(lost.out, lost.of, to_go, "wavering", "in the End Phase", None, note, may_leave, "wavering")


def tests(battle: CurrentBattle, fighter: Fighter) -> list[Test]:
    moments = {"activation": "on first activating", "reaction": "to react or use an ability"}
    faced = [
        replace(test, cause=test.cause._replace(words=f"{when}: {test.cause.words}"))
        for moment, when in moments.items()
        for test in forced_tests(BRAVERY, fighter, moment)
    ]
    if any(not foe.out and causes_fear(foe) for foe in battle.foes(fighter)):
        faced.append(terrifying_test(BRAVERY, fighter, "a Terrifying enemy"))
    return [test for test in faced if not (sure := test.sure(Tape())) or sure.effect.spends]


def psychology(fighter: Fighter) -> dict[str, object]:
    minds = fighter.battle.options.psychology
    scars = {name: minds and fighter.counts_as(name) for name in ("paranoid", "claustrophobic")}
    return {"Terrifying": causes_fear(fighter), **scars, "stupid": stupid(fighter), "hatred": hated_by(fighter)}


def reminders(battle: CurrentBattle, fighter: Fighter) -> list[str]:
    hated = hated_by(fighter)
    minds = battle.options.psychology
    said = {
        "Terrifying: whoever attacks it tests first.": causes_fear(fighter),
        f"Stupid: with no Hero or enemy within {STUPID_REACH} inches, acts only on a 5+.": stupid(fighter),
        "Paranoid: panicked while a friend is within 1 inch.": minds and fighter.counts_as("paranoid"),
        "Claustrophobic: tests on activating or ending a move in enclosed terrain.": minds
        and fighter.counts_as("claustrophobic"),
        "Denounce: cancels a spell by rolling above, not on, its own Bravery.": fighter.counts_as("denounce"),
        f"Hates {listing(hated)}: one hit of each attack is critical.": hated,
    }
    return [*effects_of(fighter), *to_mark(fighter), *(words for words, true in said.items() if true)]


def at_once(battle: CurrentBattle) -> Iterator[Fact]:
    for warband in battle.in_order():
        yield from end.waver_at_once(battle, warband)
        for fighter in warband.on_table:
            yield from shed_panic(fighter)


def _wavering_test(_: CurrentBattle, fighter: Fighter) -> Test | None:
    return next(
        (test for test in forced_tests(BRAVERY, fighter, "activation") if test.cause.rule == "waver.test"), None
    )


GUIDE = Guide(
    standing=standing,
    tests=tests,
    reminders=reminders,
    psychology=psychology,
    buttons=dreaded_places,
    leave=end.withdraw,
    leave_label="Withdraw",
    gives_up=GIVES_UP,
    broken=("wavering",),
    afterwards=_wavering_test,
    walks_every_test=False,
    at_once=at_once,
    scorings=SCORINGS,
    activation=at_the_table,
    owed=partial(tests_owed, BRAVERY),
    numbers=numbers,
    summons=RAISE_DEAD,
    spending=SPENDING,
)
