"""Edition 1.0 at the table. The Morale Phase is walked, and each card shows the tests of the Combat Phase."""

from wavering.engine.tape import Tape
from wavering.engine.test import Test
from wavering.games.wyrdcry.guide import RAISE_DEAD, SPENDING, tests_owed
from wavering.games.wyrdcry.losses import health_left
from wavering.games.wyrdcry.one import morale
from wavering.games.wyrdcry.one.activation import at_the_table, crumbles
from wavering.games.wyrdcry.one.bravery import BRAVERY, exempt, terrifies
from wavering.games.wyrdcry.one.harm import (
    LOYAL_REACH,
    LOYALTY,
    PHYLACTERY,
    catch_up,
    dregs_of,
    gets_through,
    has_phylactery,
)
from wavering.games.wyrdcry.one.options import OneBattle
from wavering.games.wyrdcry.one.scenarios import named
from wavering.games.wyrdcry.one.scoring import SCORINGS
from wavering.games.wyrdcry.one.victory import forfeits, prospects
from wavering.games.wyrdcry.psychology import (
    STUPID_REACH,
    dreaded_places,
    forced_tests,
    numbers,
    stupid,
    terrifying_test,
)
from wavering.kit.guide import Guide, Standing, StandIns, effects_of, hated_by, to_mark
from wavering.model.battle import Fighter, Warband
from wavering.model.words import listing


def standing(battle: OneBattle, warband: Warband) -> Standing:
    lost, wavering = morale.losses(battle, warband), "wavering" in warband.conditions
    cost = (
        "Each fighter tests in every Morale Phase." if battle.options.psychology else "Nobody tests, by a house rule."
    )
    linchpins = [fighter for fighter in warband.on_table if fighter.counts_as("unbending-will")]
    note = cost if wavering else f"Or at once, if {listing(linchpins, 'or')} falls." if linchpins else ""
    if wavering and (victory := named(battle)) and victory.counts == "nerve":
        note = "In this scenario it flees as the round ends, whatever its tests."
    if any(map(crumbles, warband.on_table)):
        note += " Thralls never roll, but take 2 damage on activating."
    if warband.on_table and any(other.left for other in battle.warbands):
        note = f"{note} It may play on for the scenario.".strip()
    to_go = None if wavering else max(0, lost.threshold - lost.out)
    may_leave = not morale.bars_withdrawal(battle, warband)
    return Standing(lost.out, lost.of, to_go, "wavering", "in the Morale Phase", None, note, may_leave, "wavering")


def tests(battle: OneBattle, fighter: Fighter) -> list[Test]:
    faced = list(forced_tests(BRAVERY, fighter, "activation"))
    dreads = any(not foe.out and terrifies(battle, foe, fighter) for foe in battle.foes(fighter))
    if dreads and not exempt(battle, fighter) and not fighter.has("steeled"):
        faced.append(terrifying_test(BRAVERY, fighter, "a Terrifying enemy in melee"))
    return [test for test in faced if not (sure := test.sure(Tape())) or sure.effect.spends]


def owed(fighter: Fighter) -> dict[str, str]:
    crumbling = {"undead.crumble": "2 damage from crumbling"} if crumbles(fighter) else {}
    poison = {"weapon.poisoned": "the roll for poison"} if fighter.has("poisoned") else {}
    return crumbling | poison | tests_owed(BRAVERY, fighter)


def psychology(fighter: Fighter) -> dict[str, object]:
    traits = {"Terrifying": "fear"} | {name: name for name in ("hallucinations", "paranoia", "claustrophobia")}
    minds = {words: fighter.battle.options.psychology and fighter.counts_as(trait) for words, trait in traits.items()}
    return minds | {"stupid": stupid(fighter), "hatred": hated_by(fighter)}


def reminders(battle: OneBattle, fighter: Fighter) -> list[str]:
    hated = hated_by(fighter)
    minds, counts_as = battle.options.psychology, fighter.counts_as
    said = {
        f"Undying Loyalty: a Dreg within {LOYAL_REACH} inches may take a felling blow.": dregs_of(fighter),
        "Terrifying: whoever attacks it in melee tests first.": minds and counts_as("fear"),
        "Unbending Will: if it goes out of action, the warband wavers at once.": counts_as("unbending-will"),
        f"Phylactery: once, keeps the last point of Health on {PHYLACTERY}+.": has_phylactery(fighter),
        "Thrall: passes every test, but crumbles while the warband wavers.": counts_as("thrall"),
        "Unfeeling Flesh: +1 Armour against an attack with no critical hit.": counts_as("unfeeling-flesh"),
        "Crumbling: takes 2 damage each time that it activates.": crumbles(fighter),
        "Primal Fury: once marked wounded, passes every test and has +1 Fight.": counts_as("primal-fury"),
        f"Stupid: with no Hero or enemy within {STUPID_REACH} inches, acts only on a 5+.": stupid(fighter),
        "Paranoia: panicked while a friend is within 1 inch.": minds and counts_as("paranoia"),
        "Hallucinations: every enemy is Terrifying to it.": minds and counts_as("hallucinations"),
        "Claustrophobia: tests on activating or ending a move under a platform.": minds and counts_as("claustrophobia"),
        "Denounce: cancels a spell by rolling above, not on, its own Bravery.": counts_as("denounce"),
        f"Hates {listing(hated)}: +1 Fight and Shoot when attacking.": hated,
    }
    return [
        *effects_of(fighter, ["unbreakable"] * counts_as("thrall")),
        *to_mark(fighter, [LOYALTY]),
        *(words for words, true in said.items() if true),
    ]


def stand_ins(fighter: Fighter, damage: int) -> StandIns | None:
    if not (dregs := dregs_of(fighter)) or damage < health_left(fighter):
        return None
    question = f"Undying Loyalty: does a Dreg within {LOYAL_REACH} inches take this blow?"
    return StandIns(question, LOYALTY, {dreg: health_left(dreg) for dreg in dregs})


GUIDE = Guide(
    standing=standing,
    tests=tests,
    reminders=reminders,
    psychology=psychology,
    buttons=dreaded_places,
    leave=morale.withdrawal_at_the_table,
    leave_label="Withdraw",
    gives_up="",
    forfeits=forfeits,
    prospects=prospects,
    broken=("wavering",),
    afterwards=morale.wavering_test,
    leaves_untested=True,
    walks_every_test=False,
    at_once=catch_up,
    broken_harms=("undead.crumble",),
    scorings=SCORINGS,
    activation=at_the_table,
    owed=owed,
    numbers=numbers,
    gets_through=gets_through,
    stand_ins=stand_ins,
    summons=RAISE_DEAD,
    spending=SPENDING,
)
