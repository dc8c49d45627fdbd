"""turn.order: Recovery, Movement (charges first), Shooting, and Combat, which ends with the all alone tests."""

from functools import partial

from wavering.engine.table import Rule
from wavering.games.mordheim import alone, animosity, beasts, fear, frenzy, recovery, spells
from wavering.games.mordheim.combat import COMBAT
from wavering.games.mordheim.leadership import LD
from wavering.games.mordheim.options import MordheimBattle
from wavering.games.mordheim.rout import check_instability, check_rout, offer_rout
from wavering.kit.house import take_flight
from wavering.kit.turn import Agenda, Phase, Turn, When
from wavering.model.battle import Warband

# Rules that only a warband with one of these need be asked about.
_OF_SOME: dict[str, Rule] = {
    "daemonic-instability": check_instability,
    "feral-instinct": beasts.check_instincts,
    "minderz": beasts.check_minders,
    spells.SWORD: spells.keep_swords,
}


def own_rules(warband: Warband) -> Agenda:
    return {tag: rule for tag, rule in _OF_SOME.items() if any(f.counts_as(tag) for f in warband.fighters)}


def start_of_turn(battle: MordheimBattle, at_table: bool) -> Agenda:
    """The rules name their warriors beforehand, so that the odds keep each one's fate apart."""
    trial: Agenda = {"rout": check_rout} if battle.scenario.routs else {"concede": offer_rout}
    quarrels = {"animosity": animosity.ask_animosity} if at_table else each_quarrel(battle.active)
    tests: Agenda = {**trial, **drinks(battle.active), "stupidity": recovery.check_stupidity, **quarrels}
    rallies = {f"rally {f.id}": partial(recovery.rally, f.name) for f in battle.active.fighters if f.has("fleeing")}
    recovering: Agenda = {**rallies, "stand": recovery.stand_up}
    first, second = (tests, recovering) if battle.options.rout_first else (recovering, tests)
    return {
        "open": recovery.new_turn,
        **first,
        **second,
        "flight": partial(take_flight, LD),
        **own_rules(battle.active),
    }


def drinks(warband: Warband) -> Agenda:
    drunken = (fighter for fighter in warband.fighters if fighter.counts_as("drunken"))
    return {f"drink {fighter.id}": partial(frenzy.drink, fighter.name) for fighter in drunken}


def each_quarrel(warband: Warband) -> Agenda:
    mob = filter(animosity.quarrelsome, warband.fighters)
    return {f"animosity {fighter.id}": partial(animosity.check_animosity, fighter.name) for fighter in mob}


TURN = Turn(
    alternates=True,
    phases=(
        Phase(
            "recovery",
            "Recovery",
            When.START,
            lambda battle, _: start_of_turn(battle, False),
            walked=True,
            at_table=lambda battle: start_of_turn(battle, True),
            in_melee=(recovery.new_turn, recovery.stand_up_in_melee),
        ),
        Phase(
            "fear",
            "Fear tests",
            rules=fear.charges,
            walked=True,
            at_table=lambda _: {"fear": fear.ask_fear_tests},
            hint="As charges are declared and made.",
            repeats=True,
        ),
        Phase("move", "Movement"),
        Phase("shoot", "Shooting"),
        Phase("combat", "Combat", rules=lambda *_: {"blows": COMBAT.fight_all}),
        Phase(
            "alone",
            "All alone",
            rules=lambda *_: {"alone": alone.make_alone_tests},
            walked=True,
            hint="Once the blows are struck.",
            # The downed test first, if they test at all, as one who flees in this phase is still company for them.
            in_melee=(partial(alone.test_in_melee, False), partial(alone.test_in_melee, True)),
        ),
    ),
    on_losses=("rout", "flight"),
    titles={"alone": "All alone"},
    holding=("open", "rout", "stand"),
)
