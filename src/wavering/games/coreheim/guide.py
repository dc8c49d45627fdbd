"""Coreheim at the table."""

from wavering.engine.test import Test
from wavering.games.coreheim import fear, panic, rout
from wavering.games.coreheim.gear import wounds_of
from wavering.games.coreheim.hatred import hates
from wavering.games.coreheim.leadership import LD
from wavering.games.coreheim.numbers import sequels
from wavering.games.coreheim.options import CoreheimBattle
from wavering.games.coreheim.saves import REGENERATION
from wavering.games.coreheim.scenarios import SCORINGS
from wavering.games.coreheim.stupidity import MINDER_REACH, stupid
from wavering.kit import house
from wavering.kit.guide import Guide, Standing, changed, effects_of, hated_by
from wavering.model.battle import Fighter, Warband
from wavering.model.roster import Role
from wavering.model.words import inches, listing

_WORDED = ("leader", "officer", "fear", "immune-to-fear", "immune-to-panic", "unbreakable")


def standing(battle: CoreheimBattle, warband: Warband) -> Standing:
    lost = rout.losses(battle, warband)
    test = rout.rout_test(battle, warband, lost)
    if house.BROKEN in warband.conditions:
        return house.broken_standing(lost.out, lost.of)
    first = min(lost.threshold - lost.out, lost.left - rout.LAST_FEW)
    to_go = max(first, house.losses_to_retest(warband, battle.options.retest))
    note = "" if test else "Nobody who may roll is standing: it fails unrolled."
    may_leave = lost.out >= rout.CONCEDE_AT or lost.heavy
    size, shaken = lost.of, house.shaken(battle.options.flight)
    return Standing(lost.out, size, to_go, "a rout test", "as its turn opens", test, note, may_leave, shaken)


def tests(battle: CoreheimBattle, fighter: Fighter) -> list[Test]:
    panics = panic.panic_test(fighter) if panic.can_panic(fighter) else None
    return list(filter(None, (house.flight_test(LD, fighter), fear.possible_fear_test(battle, fighter), panics)))


def psychology(fighter: Fighter) -> dict[str, object]:
    fearsome = fighter.battle.options.psychology and fighter.counts_as("fear")
    return {"causes fear": fearsome, "stupid": stupid(fighter), "hatred": hated_by(fighter, hates)}


def reminders(battle: CoreheimBattle, fighter: Fighter) -> list[str]:
    hated = hated_by(fighter, hates)
    lends = fighter.role is Role.LEADER or fighter.counts_as("officer")
    minds, reach = battle.options.psychology, battle.options.leader_range
    said = {
        f"Lends Ld within {inches(reach)} while standing, but not to animals.": lends,
        "Causes fear while standing, and is immune to it.": minds and fighter.counts_as("fear"),
        "Immune to fear.": minds and not fighter.counts_as("fear") and fear.fearless(fighter),
        "Immune to panic.": minds and fighter.immune_to("panic"),
        f"Stupid: needs a standing Hero within {MINDER_REACH} inches as the turn opens.": stupid(fighter),
        f"Regenerates: saves on {REGENERATION}+, but not against fire.": fighter.counts_as("regeneration"),
        "No Pain: a stun only knocks down.": fighter.ignores("stun"),
        f"Hates {listing(hated)}: may strike even if down, and shoot even if not the nearest.": hated,
    }
    return [*(words for words, true in said.items() if true), *effects_of(fighter, _WORDED)]


def tallies(fighter: Fighter) -> dict[str, str]:
    penalty, _ = fear.fear_penalty(fighter.battle, fighter)
    return {"afraid": f"{penalty} to hit this round" if penalty else "no penalty to hit now"}


def numbers(fighter: Fighter) -> dict[str, int]:
    stats = changed(fighter, {"i": "initiative"}, sign=-1)
    return {**stats, "a": changed(fighter, {"a": "attacks"})["a"], "w": wounds_of(fighter)}


GUIDE = Guide(
    standing=standing,
    tests=tests,
    reminders=reminders,
    psychology=psychology,
    leave=rout.concession,
    leave_label="Rout",
    gives_up="The battle is lost. Those still on the table risk no injury.",
    broken=("routed", house.BROKEN),
    afterwards=lambda _, fighter: house.flight_test(LD, fighter),
    scorings=SCORINGS,
    numbers=numbers,
    sequels=sequels,
    tallies=tallies,
    wounds="w",
)
