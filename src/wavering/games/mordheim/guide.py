"""Mordheim at the table."""

from wavering.engine.tape import Tape
from wavering.engine.test import Test
from wavering.games.mordheim import alone, animosity, fear, recovery, rout
from wavering.games.mordheim.beasts import unkept
from wavering.games.mordheim.frenzy import frenzied
from wavering.games.mordheim.hatred import feels_hatred
from wavering.games.mordheim.injuries import spared
from wavering.games.mordheim.leadership import LD
from wavering.games.mordheim.numbers import sequels
from wavering.games.mordheim.options import MordheimBattle
from wavering.games.mordheim.scenarios import SCORINGS
from wavering.kit import house
from wavering.kit.guide import Guide, Standing, changed, effects_of, hated_by
from wavering.model.battle import Fighter, Warband
from wavering.model.effects import LENDING
from wavering.model.words import inches, listing


def standing(battle: MordheimBattle, warband: Warband) -> Standing:
    lost = rout.losses(battle, warband)
    test = rout.rout_test(battle, warband, lost)
    note = "" if test else "Nobody is fit to roll: it fails unrolled."
    out = len(rout.casualties(warband))
    if house.BROKEN in warband.conditions:
        return house.broken_standing(out, lost.of)
    may_leave = lost.heavy and rout.may_choose(battle, warband)
    if not battle.scenario.routs:
        return Standing(out, lost.of, None, "a rout test", "", None, "No rout tests in this scenario.", may_leave)
    to_go = max(lost.to_go, house.losses_to_retest(warband, battle.options.retest))
    shaken = house.shaken(battle.options.flight)
    why = "Goblins and their like are halves" if "open.orcs" in lost.rests_on else "those who fled are left out"
    counted = f"Counts as {lost.out:g}: {why}." * (lost.out != out)
    return Standing(out, lost.of, to_go, "a rout test", "as its turn opens", test, note, may_leave, shaken, counted)


def tests(battle: MordheimBattle, fighter: Fighter) -> list[Test]:
    faced = (
        house.flight_test(LD, fighter),
        recovery.rally_test(fighter) if fighter.has("fleeing") else None,
        recovery.stupidity_test(battle, fighter) if fighter.counts_as("stupid") else None,
        fear.possible_fear_test(battle, fighter),
        alone.alone_test(battle, fighter),
    )
    return [test for test in faced if test and (not (sure := test.sure(Tape())) or sure.effect.spends)]


def psychology(fighter: Fighter) -> dict[str, object]:
    minds = fighter.battle.options.psychology
    return {
        "causes fear": minds and fighter.counts_as("fear"),
        "stupid": minds and fighter.counts_as("stupid"),
        "frenzied": frenzied(fighter),
        "hatred": hated_by(fighter, feels_hatred),
    }


def reminders(battle: MordheimBattle, fighter: Fighter) -> list[str]:
    hated = hated_by(fighter, feels_hatred)
    reach = battle.options.leader_range + fighter.bonus(LENDING)
    said = {
        "Causes fear, and ignores it.": battle.options.psychology and fighter.counts_as("fear"),
        "Causes fear in humans.": battle.options.psychology and fighter.counts_as("nasty-reputation"),
        "Causes fear in Beastmen.": battle.options.psychology and fighter.counts_as("skull-rack"),
        "A foe tests on Ld to charge this warrior or a friend within 12 inches.": fighter.counts_as(
            "convincing-manner"
        ),
        "Frenzied: must charge, has double Attacks, and ignores other psychology in charge range.": frenzied(fighter),
        "Animosity: if unengaged, rolls a D6 as the turn opens.": animosity.quarrelsome(fighter),
        "Regenerates: cancels each wound on 4+, but not from fire.": fighter.counts_as("regeneration"),
        "Blackblood: each Wound lost in close combat hits every foe in contact.": fighter.counts_as("blackblood"),
        "Tentacle: takes an attack from one foe who has several.": fighter.counts_as("tentacle"),
        "No Pain: a stun only knocks down.": fighter.counts_as("no-pain"),
        f"Hates {listing(hated)}: re-rolls misses in a combat's first round.": hated,
        f"Lends Ld within {inches(reach)}, unless down or fleeing.": fighter is fighter.warband.leader,
    }
    return [
        *unkept(fighter),
        *(words for words, true in said.items() if true),
        *effects_of(fighter, ("fear", "frenzy", "leader", "hero")),
    ]


def tallies(fighter: Fighter) -> dict[str, str]:
    halted = fighter.down or fighter.has("stood-up")
    return {"fleeing": "the next rally test, and its run, wait for the Recovery after standing up"} if halted else {}


def numbers(fighter: Fighter) -> dict[str, int]:
    stats = changed(fighter, {"ws": "weapon-skill", "s": "strength", "t": "toughness", "a": "attacks"})
    doubled = frenzied(fighter) or fighter.may("doubling")
    return {**stats, "a": stats["a"] + fighter.stat("a") * bool(doubled)}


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
    tallies=tallies,
    wounds="w",
    rehiring="A new Vampire may be bought only once the Necromancer has led in a battle. Has that been played?",
    sequels=sequels,
    spared=spared,
    while_down=("felled",),
)
