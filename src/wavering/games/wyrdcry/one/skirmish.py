"""Edition 1.0 in the lab."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, cast

from wavering.games.wyrdcry.aim import ACTIONS
from wavering.games.wyrdcry.attack import damaged
from wavering.games.wyrdcry.gear import weapons
from wavering.games.wyrdcry.one import morale
from wavering.games.wyrdcry.one.activation import opening
from wavering.games.wyrdcry.one.aim import screened
from wavering.games.wyrdcry.one.attack import make_attack
from wavering.games.wyrdcry.one.errands import Errands, deal_tokens, hopeful, in_play, place_vault, to_pick_up
from wavering.games.wyrdcry.one.gear import LISTS, main_hand, melee_weapons
from wavering.games.wyrdcry.one.options import OneBattle
from wavering.games.wyrdcry.one.scenarios import Victory
from wavering.games.wyrdcry.one.turn import morale_phase
from wavering.games.wyrdcry.psychology import minders_if_stupid, terrifying_test
from wavering.games.wyrdcry.skirmish import Activation, Activations, Means, by_damage, skirmish, threat
from wavering.model.battle import Battle, Fighter
from wavering.model.facts import Fact
from wavering.simulated.arena import Arena, Player


def arms_and_pace(fighter: Fighter) -> Means:
    """armour.worn: heavy armour takes 1 off Move, unless his profile comes with it and so allows for it."""
    profile = LISTS.profiles.get(fighter.entry.profile or "")
    burdened = "heavy-armour" in fighter.gear and not (profile and "heavy-armour" in profile.gear)
    missiles = [weapon for weapon in weapons(fighter) if not weapon.melee]
    return max(0, fighter.stat("move") - burdened), by_damage(main_hand(fighter)), by_damage(missiles)


def _victory(battle: Battle[Any]) -> Victory:
    return cast(Victory, battle.scenario)


class _WithErrands(Activations):
    def fight(self, battle: Battle[Any], arena: Arena) -> Iterator[Fact]:
        _clear_the_withdrawn(battle, arena)
        yield from place_vault(_victory(battle), battle, arena)
        yield from deal_tokens(_victory(battle), battle, arena)
        if any(warband.on_table for warband in battle.warbands):
            yield from super().fight(battle, arena)

    def activate(self, battle: Battle[Any], arena: Arena, player: Player, fighter: Fighter, again: bool) -> Activation:
        errands, saved = Errands(_victory(battle), battle, arena, player), False
        yield from errands.pick_up(fighter)
        if not again and errands.searchable(fighter):
            yield from self.opening(fighter.name, battle, arena)
            yield from () if fighter.out or fighter.has("idle") else errands.search(fighter)
            return False
        if not again and errands.runs(fighter):
            yield from self.opening(fighter.name, battle, arena)
            if not fighter.out and not fighter.has("idle"):
                errands.run(fighter, self.means(fighter)[0])
        else:
            saved = yield from super().activate(battle, arena, errands, fighter, again)
        if not fighter.out:
            yield from errands.pick_up(fighter)
            yield from errands.escape(fighter)
        return saved


def _clear_the_withdrawn(battle: Battle[Any], arena: Arena) -> None:
    """They keep their status, so the field would take them to be in the way."""
    for warband in battle.warbands:
        for fighter in warband.fighters if warband.left else ():
            if not fighter.out:
                arena.field.place(fighter, complex(-1, -1) * arena.field.size, True)


def _morale_phase(battle: OneBattle, arena: Arena) -> Iterator[Fact]:
    yield from place_vault(_victory(battle), battle, arena)
    for rule in morale_phase(battle, _victory(battle), tuple(battle.scenario.objectives)).values():
        yield from rule(battle, arena)


def _needs(fighter: Fighter) -> tuple[str, ...]:
    shoots = any(not weapon.melee for weapon in weapons(fighter))
    return "move", "fight", "armour", "health", "bravery", *["shoot"] * shoots


_COMBAT = _WithErrands(opening, make_attack, lambda _: ACTIONS, arms_and_pace, screened)
SKIRMISH = replace(
    skirmish(plays={"combat": _COMBAT.fight, "morale": _morale_phase}),
    needs=_needs,
    range_of=lambda fighter: max((weapon.reach for weapon in weapons(fighter) if not weapon.melee), default=0),
    in_play=lambda battle: in_play(_victory(battle), battle),
    loose=lambda fighter: [token.point for token in to_pick_up(_victory(fighter.battle), fighter)],
    hopeful=lambda battle, warband: hopeful(_victory(battle), battle, warband),
    minders=minders_if_stupid,
    threat=lambda fighter, foe: threat(main_hand(fighter), fighter, foe, "fight"),
    left_out=(
        "reactions, wyrd dice, twists, shots at point blank, and retreats but those of carriers",
        "deployment maps and reserves: sides start at opposite edges, or in the centre to escape",
    ),
    terrain=("in-cover", "long-range", "elevated", "diving", "on-platform", "under-platform", "in-reserve"),
    pure=(damaged, melee_weapons, morale.losses, morale.wavering_test, terrifying_test),
    names_winner=True,
)
