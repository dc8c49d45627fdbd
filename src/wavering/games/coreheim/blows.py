"""Before the dice: how many attacks a weapon makes, and what each needs."""

from dataclasses import dataclass, replace

from wavering.core.battle import Fighter, Status
from wavering.core.facts import citing
from wavering.core.orders import Attack
from wavering.core.words import signed
from wavering.games.coreheim.fear import fear_penalty
from wavering.games.coreheim.lists import UNARMED, Gear
from wavering.games.coreheim.melee import weapons_in_hand
from wavering.games.coreheim.options import CoreheimBattle

_CLAWS_AP = 2


@dataclass(frozen=True)
class Blows:
    """A warrior's attacks with one weapon."""

    weapon: Gear
    count: int
    skill: str
    number: int
    modifiers: tuple[tuple[int, str], ...]  # those that do not depend on the target
    ap: int
    flaming: bool
    rests_on: tuple[str, ...]

    def against(self, target: Fighter) -> tuple[int, str]:
        """The roll needed, and how it is made up."""
        bash = "bash" in self.weapon.rules and target.status is Status.KNOCKED_DOWN
        cover = not self.weapon.melee and target.has("in-cover")
        modifiers = (*self.modifiers, (target.stat("t"), "Toughness"), (int(bash), "bash"), (-int(cover), "cover"))
        return self.number - sum(n for n, _ in modifiers), f"{self.skill} {self.number}+{signed(modifiers)}"


def blows_of(battle: CoreheimBattle, attacker: Fighter, weapon: Gear, order: Attack) -> list[Blows]:
    every = _melee(battle, attacker, weapon, order) if weapon.melee else [_shots(attacker, weapon, order)]
    untagged = order.flaming == "untagged"
    flaming = battle.options.untagged_fire_flaming if untagged else bool(order.flaming)
    rests_on = citing({"open.flaming": untagged})
    return [replace(b, flaming=b.flaming or flaming, rests_on=b.rests_on + rests_on) for b in every if b.count]


def _melee(battle: CoreheimBattle, attacker: Fighter, main: Gear, order: Attack) -> list[Blows]:
    held = weapons_in_hand(attacker, main, both=order.extra is not False)
    unhampered = "two-weapon-fighter" in attacker.traits or all("pair" in weapon.rules for weapon in held)
    afraid, rests_on = fear_penalty(battle, attacker)
    charging = attacker.has("charged")
    riding = charging and "mounted" in attacker.traits
    first_round = charging or attacker.has("first-round")
    shared = (
        (-int(len(held) > 1 and not unhampered), "two weapons"),
        (-2 * (main is UNARMED and "natural-weapons" not in attacker.traits), "unarmed"),
        (afraid, "afraid"),
        (int(attacker.has("diving")), "diving charge"),
    )
    claws = _CLAWS_AP * (main is UNARMED and "piercing-claws" in attacker.traits)
    return [
        Blows(
            weapon,
            count + (first_round and "whipcrack" in weapon.rules),
            "WS",
            attacker.stat("ws"),
            ((weapon.hit + weapon.mounted_hit * riding, str(weapon)), *shared),
            weapon.ap + weapon.charge_ap * charging + weapon.mounted_ap * riding + claws,
            "flaming" in weapon.rules,
            rests_on + citing({"open.one-roll": weapon.poison}),
        )
        for weapon, count in zip(held, (attacker.stat("a"), 1), strict=False)
    ]


def _shots(attacker: Fighter, weapon: Gear, order: Attack) -> Blows:
    twice = "quick" in weapon.rules and bool(order.extra)
    modifiers = (
        (weapon.hit, str(weapon)),
        (-int(attacker.has("moved") or attacker.has("ran")), "moved"),
        (-int(twice), "two shots"),
    )
    rests_on = citing({"open.guns": "template" in weapon.rules})
    return Blows(weapon, 1 + twice, "BS", attacker.stat("bs"), modifiers, weapon.ap, False, rests_on)
