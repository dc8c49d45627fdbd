"""Before the dice: how many attacks a weapon makes, and what each needs."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from wavering.core.battle import Fighter, Status
from wavering.core.bearers import bonus, immunity, modifiers
from wavering.core.facts import citing
from wavering.core.memory import remembered
from wavering.core.words import signed
from wavering.games.coreheim.lists import UNARMED, Gear, carried, wielded
from wavering.games.coreheim.melee import weapons_in_hand
from wavering.games.coreheim.options import CoreheimBattle
from wavering.games.coreheim.targets import shelter

_CLAWS_AP = 2
Modifiers = tuple[tuple[int, str], ...]


@dataclass(frozen=True, eq=False, slots=True)
class Blows:
    """A warrior's attacks with one weapon."""

    weapon: Gear
    count: int
    skill: str
    number: int
    modifiers: Modifiers  # those that do not depend on the target
    ap: int
    flaming: bool
    rests_on: tuple[str, ...]
    _own_need: int = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_own_need", self.number - sum(amount for amount, _ in self.modifiers))

    def _theirs(self, attacker: Fighter, target: Fighter) -> tuple[int, Modifiers]:
        bashes = "bash" in self.weapon.rules
        return _hardness(target, bashes, None if self.weapon.melee else tuple(shelter(attacker, target)))

    def need(self, attacker: Fighter, target: Fighter) -> int:
        return self._own_need - self._theirs(attacker, target)[0]

    def made_up(self, attacker: Fighter, target: Fighter) -> str:
        return f"{self.skill} {self.number}+{signed((*self.modifiers, *self._theirs(attacker, target)[1]))}"


@remembered
def _hardness(target: Fighter, bashes: bool, sheltered: Modifiers | None) -> tuple[int, Modifiers]:
    """What the target adds to a roll to hit him, and what goes into that. A shot gives his shelter."""
    guard = modifiers(target, "hit-taken", ("melee",)) if sheltered is None else sheltered
    every = (target.stat("t"), "Toughness"), (int(bashes and target.status is Status.KNOCKED_DOWN), "bash"), *guard
    return sum(amount for amount, _ in every), every


class Stance(NamedTuple):
    """All that bears on a warrior's attacks besides himself and his target."""

    weapon: Gear
    extra: bool | None
    flaming: bool | str
    fear: tuple[int, tuple[str, ...]]
    sniping: bool


def blows_of(battle: CoreheimBattle, attacker: Fighter, stance: Stance) -> list[Blows]:
    every = _melee(attacker, stance) if stance.weapon.melee else [_shots(attacker, stance.weapon, stance.extra)]
    untagged = stance.flaming == "untagged"
    flaming = battle.options.untagged_fire_flaming if untagged else bool(stance.flaming)
    rests_on, circumstances = citing({"open.flaming": untagged}), {"unthreatened"} if stance.sniping else set()
    every = [blows for blows in every if blows.count]
    skilled = [_skilled(attacker, blows, circumstances) for blows in every]
    if len(every) == 2 and skilled[0].weapon.poison > every[0].weapon.poison:  # a Poisoner poisons one weapon
        skilled[1] = replace(skilled[1], weapon=replace(skilled[1].weapon, poison=every[1].weapon.poison))
    return [replace(b, flaming=b.flaming or flaming, rests_on=b.rests_on + rests_on) for b in skilled]


def mount_blows(rider: Fighter) -> list[Blows]:
    return [Blows(mount, 1, "WS", mount.ws, (), mount.ap, False, ()) for mount in carried(rider, "mount")[:1]]


def _skilled(attacker: Fighter, blows: Blows, circumstances: set[str]) -> Blows:
    weapon = wielded(attacker, blows.weapon)
    tags = weapon.tags | circumstances
    if injuring := modifiers(attacker, "injury", tags):
        weapon = replace(
            weapon, injury=weapon.injury + sum(n for n, _ in injuring), skills=tuple(s for _, s in injuring)
        )
    ap = max(blows.ap, bonus(attacker, "ap", tags))  # a spell's AP is a value, not an addition
    return replace(
        blows,
        weapon=weapon,
        modifiers=(*blows.modifiers, *modifiers(attacker, "hit", tags)),
        ap=ap + (bonus(attacker, "pierces", tags) if ap else 0),
        flaming="flaming" in weapon.rules,
        rests_on=blows.rests_on + citing({"open.one-roll": weapon.poison}),
    )


def _melee(attacker: Fighter, stance: Stance) -> list[Blows]:
    main, (afraid, rests_on) = stance.weapon, stance.fear
    held = weapons_in_hand(attacker, main, both=stance.extra is not False)
    unhampered = immunity(attacker, "two-weapons") or all("pair" in weapon.rules for weapon in held)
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
            False,
            rests_on,
        )
        for weapon, count in zip(held, (attacker.stat("a"), 1), strict=False)
    ]


def fires_twice(attacker: Fighter, weapon: Gear) -> bool:
    pistols = sum("pistol" in held.rules for held in carried(attacker))
    return "quick" in wielded(attacker, weapon).rules and ("pistol" not in weapon.rules or pistols > 1)


def _shots(attacker: Fighter, weapon: Gear, extra: bool | None) -> Blows:
    twice = fires_twice(attacker, weapon) and bool(extra)
    moved = (attacker.has("moved") or attacker.has("ran")) and not immunity(attacker, "moving", weapon.tags)
    own = ((weapon.hit, str(weapon)), (-int(moved), "moved"), (-int(twice), "two shots"))
    rests_on = citing({"open.guns": "template" in weapon.rules})
    return Blows(weapon, 1 + twice, "BS", attacker.stat("bs"), own, weapon.ap, False, rests_on)
