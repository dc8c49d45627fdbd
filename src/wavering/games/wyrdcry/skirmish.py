"""The Combat Phase in the lab."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from wavering.engine.table import Table
from wavering.engine.tape import Tape
from wavering.games.wyrdcry.aim import ACTIONS, ENGAGED, RETREAT, Screen, screened, take_aim, used_up, weapon_of
from wavering.games.wyrdcry.attack import damaged, hit_table, using_up
from wavering.games.wyrdcry.gear import Weapon, weapons
from wavering.games.wyrdcry.losses import health_left
from wavering.games.wyrdcry.objectives import CONTROL_REACH
from wavering.games.wyrdcry.scenarios import Clusters, ahead
from wavering.games.wyrdcry.tokens import TOKEN, Fetcher, Token, lying_for
from wavering.kit.skirmish import Skirmish
from wavering.model.battle import Battle, Fighter
from wavering.model.dice import lot
from wavering.model.facts import Fact, Gains, Loses
from wavering.simulated.arena import Arena, Player
from wavering.simulated.cover import with_cover
from wavering.simulated.field import Field
from wavering.simulated.geometry import BASE, JUST_BEYOND, JUST_WITHIN

_HEAVY_ARMOUR_PACE = 4
_ACTIONS_LEFT = tuple(reversed(range(ACTIONS)))  # after each
Activation = Generator[Fact, None, bool]  # true if an action is saved for later
Means = tuple[int, list[Weapon], list[Weapon]]


@dataclass(frozen=True)
class Activations:
    """An edition's part in the phase."""

    opening: Callable[[str, Battle[Any], Table], Iterator[Fact]]  # what a fighter faces before he acts
    attack: Callable[[Battle[Any], Table, Tape, Fighter, Fighter, Weapon], Iterator[Fact]]  # one that is allowed
    most_attacks: Callable[[Battle[Any]], int]
    means: Callable[[Fighter], Means] = lambda fighter: means(fighter)
    screened: Screen = screened

    def fight(self, battle: Battle[Any], arena: Arena) -> Iterator[Fact]:
        """Roll for the initiative, and activate everyone, side about."""
        # With no abilities to pay for, the initiative dice come to an even chance.
        present = battle.in_order()
        battle.active = present[arena.roll(lot(len(present)), 1, "the initiative").outcomes[0]]
        yield Fact("round.initiative", f"{battle.active} has the initiative.")
        players = [(arena.player(warband), warband.on_table) for warband in battle.in_order()]
        sides = deque((player, deque(player.marching_order(fighters))) for player, fighters in players)
        waited = set[Fighter]()
        while sides:
            player, queue = side = sides.popleft()
            while queue:
                if not (fighter := queue.popleft()).out:
                    if (yield from self.activate(battle, arena, player, fighter, fighter in waited)):
                        waited.add(fighter)
                        queue.append(fighter)
                    sides.append(side)
                    break

    def activate(self, battle: Battle[Any], arena: Arena, player: Player, fighter: Fighter, again: bool) -> Activation:
        """action.wait: if his first action is a Wait, he takes the second when he is activated `again`."""
        if not again:
            yield from self.opening(fighter.name, battle, arena)
        field, attacks = arena.field, self.most_attacks(battle)
        pace, blades, missiles = self.means(fighter)
        looter = None
        if isinstance(battle.scenario, Clusters):
            player = looter = Fetcher(battle, arena, player, _to_loot(fighter))
        for left in () if fighter.out or fighter.has("idle") else _ACTIONS_LEFT[again:]:
            engaged = field.foes_near(fighter, ENGAGED)
            if looter and not engaged and (loot := looter.take(fighter)):
                yield loot
                continue
            if engaged and left and player.cunning and _slips_away(field, player, fighter):
                continue
            order = _attack(field, fighter, blades, engaged, self.screened) if attacks else None
            if not order:
                if engaged:
                    return False  # only a carrier retreats
                if (marker := player.claim(fighter)) and _push_through(field, fighter, marker, pace):
                    continue
                if left and _close_in(field, player, fighter, pace):
                    continue
                goal = player.goal(fighter)
                if attacks and missiles and (goal is None or not left):
                    order = _attack(field, fighter, missiles, engaged, self.screened)
            if order:
                if field.ruins:
                    attack = partial(self.attack, battle, arena, field, fighter, *order)
                    yield from with_cover(field, fighter, order[0], attack)
                else:
                    yield from self.attack(battle, arena, field, fighter, *order)
                attacks -= 1
            elif goal is not None:
                # To end in a fight would give the foe both blows first, and only a marker is worth that.
                wary = player.cunning and not left and not marker
                field.advance(fighter, goal, pace, JUST_BEYOND if wary else JUST_WITHIN)
            elif fighter.has("unloaded"):
                yield _reload(fighter)
                return bool(left)
            else:
                yield from arena.say(partial(_stays_put, fighter)) if left else ()
                break
        return False


def _stays_put(fighter: Fighter) -> Fact:
    return Fact("", f"{fighter.subject} stays put.")


def _reload(fighter: Fighter) -> Fact:
    """A Wait reloads one weapon."""
    others = [Gains(fighter.name, *mark) for mark in fighter.marks if mark.condition == "unloaded"][1:]
    return Fact("weapon.reload", f"{fighter.subject} reloads.", changes=(Loses(fighter.name, "unloaded"), *others))


def means(fighter: Fighter) -> Means:
    """His pace, his melee weapons and his missile weapons."""
    move = fighter.stat("move")
    pace = min(move, _HEAVY_ARMOUR_PACE) if "heavy-armour" in fighter.gear else move
    return pace, _arms(fighter, True), _arms(fighter, False)


def _to_loot(fighter: Fighter) -> list[Token]:
    scenario = fighter.battle.scenario
    return lying_for(fighter, scenario.tokens) if isinstance(scenario, Clusters) else []


def _slips_away(field: Field, player: Player, fighter: Fighter) -> bool:
    """action.retreat: a cunning carrier leaves a fight, while he has an action left to run with."""
    goal = player.goal(fighter) if fighter.has(TOKEN) else None
    return goal is not None and field.retreat(fighter, goal, RETREAT)


def _push_through(field: Field, fighter: Fighter, marker: complex, pace: int) -> bool:
    """action.move: a foe whom a friend is fighting does not stop him on his way to a marker."""
    if abs(marker - fighter.at) <= CONTROL_REACH + BASE / 2:
        return False
    if (point := field.foothold(fighter, marker, pace)) is not None:
        field.move(fighter, point, "moves")
    return point is not None


def _close_in(field: Field, player: Player, fighter: Fighter, pace: int) -> bool:
    foes = player.quarry(fighter, pace + ENGAGED)
    if opening := foes and field.opening(fighter, foes, pace, JUST_WITHIN):
        field.charge(fighter, opening)
    return bool(opening)


def _arms(fighter: Fighter, melee: bool) -> list[Weapon]:
    """His weapons of one kind, the most damaging first."""
    arms = [weapon for weapon in weapons(fighter) if weapon.melee == melee]
    usual = weapon_of(fighter, None)
    return by_damage([*arms, usual] if melee and usual not in arms else arms)


def by_damage(arms: list[Weapon]) -> list[Weapon]:
    return sorted(arms, key=lambda weapon: -weapon.attacks * sum(weapon.damage))


def _attack(
    field: Field, fighter: Fighter, arms: list[Weapon], engaged: list[Fighter], screen: Screen
) -> tuple[Fighter, Weapon] | None:
    """At the foe with the least Health left, of those whom he may attack. He looks no further if he is engaged."""
    for weapon in arms:
        foes = engaged if engaged or weapon.reach == ENGAGED else field.foes_near(fighter, weapon.reach)
        if foes and not (engaged or weapon.melee):  # no edition lets him shoot at one whom a friend is fighting
            foes = field.unbeset(foes)
        if not foes or used_up(fighter, weapon):
            continue
        for foe in sorted(foes, key=health_left) if len(foes) > 1 else foes:
            if (engaged or field.sees(fighter, foe)) and not screen(field, fighter, foe, weapon):
                return foe, weapon
    return None


def threat(blades: list[Weapon], fighter: Fighter, foe: Fighter, against: str) -> float:
    """Of one attack with his best weapon. A Terrifying foe is taken to cost him 1 Fight."""
    afraid = foe.counts_as("fear") and not fighter.counts_as("fear")
    least, _ = hit_table(max(1, fighter.stat("fight") - afraid), max(1, foe.stat(against)))
    damage = max((weapon.attacks * weapon.damage[0] for weapon in blades), default=1)
    return damage * (7 - least) / 6 / max(1, foe.stat("health"))


# What the editions have in common. Each adds its plays.
skirmish = partial(
    Skirmish,
    contact=JUST_WITHIN,
    needs=lambda fighter: ("move", "fight", "defense", "health", "bravery", *["shoot"] * bool(_arms(fighter, False))),
    range_of=lambda fighter: max((weapon.reach for weapon in _arms(fighter, False)), default=0),
    threat=lambda fighter, foe: threat(_arms(fighter, True), fighter, foe, "defense"),
    actions=ACTIONS,
    health=lambda fighter: max(1, health_left(fighter)) / max(1, fighter.stats["health"]),
    pace=lambda fighter: fighter.stat("move"),
    loose=lambda fighter: [token.point for token in _to_loot(fighter)],
    hopeful=ahead,
    left_out=(
        "abilities that cost dice, reactions, wyrd dice, twists, and retreats but those of carriers",
        "picking up a dropped token for free: it takes an action, as looting does",
    ),
    terrain=("in-cover", "enclosed"),
)
PURE = (damaged, means, take_aim, using_up)
