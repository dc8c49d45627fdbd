"""The six scenarios: what each counts, who wins on a score, and what a side gives up by withdrawing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from wavering.games.wyrdcry.losses import fallen
from wavering.games.wyrdcry.objectives import can_carry
from wavering.games.wyrdcry.one.options import OneBattle
from wavering.kit.scoring import Search, defender
from wavering.model.battle import Fighter, Warband
from wavering.model.scenario import Scenario, most_points

TOKENS = 5
ENOUGH = 3  # of the five, in Escape and in Defend the Find
Points = Mapping[str, int]  # by warband, the defender first


@dataclass(frozen=True)
class Victory(Scenario):
    title: str = ""
    counts: Literal["marker", "token", "escaped token", "nerve"] = "marker"
    of: int = TOKENS
    scorers: Literal["both", "defender", "attacker"] = "both"
    costs: tuple[str, str] = ("", "")  # what withdrawing gives up: for the defender, and for the attacker
    tokens: Sequence[complex] = ()  # where they lie as a simulated battle opens

    @property
    def rule(self) -> str:
        return f"scenario.{self.name}"

    @property
    def sites(self) -> tuple[complex, ...]:
        return (*self.objectives.values(), *self.tokens)

    def lets_score(self, battle: OneBattle, warband: Warband) -> bool:
        return self.scorers in ("both", "defender" if warband is defender(battle) else "attacker")


def _escape(points: Points) -> str | None:
    """scenario.escape: the defender wins if 3 of his tokens got out, and otherwise the attacker does."""
    first, *attackers = points
    return first if points[first] >= ENOUGH else most_points(dict.fromkeys(attackers, 0))


def _defend(points: Points) -> str | None:
    """scenario.defend: the attacker wins if he carries 3 tokens, and otherwise the defender does."""
    first, *attackers = points
    return next((name for name in attackers if points[name] >= ENOUGH), first)


def _markers(*places: float) -> dict[str, complex]:
    return {f"marker {n}": complex(x, 18) for n, x in enumerate(places, 1)}


_VAULTS = _markers(9, 18, 27)
SEARCH = Search("searched", tuple(_VAULTS), tries=3, need=6)
_victory = partial(Victory, size=36, depth=3, rounds=5)
_CROSS = (0, 1, 1j, -1, -1j)
_DROPPED = "the tokens of carriers who have an enemy within 1 inch"
_UNOPPOSED = "any chance to stop the tokens"
SCENARIOS = (
    _victory("occupy", title="Occupy", objectives=_markers(6, 12, 18, 24, 30), costs=("every marker",) * 2),
    _victory(
        "escape",
        title="Escape",
        counts="escaped token",
        scorers="defender",
        winner=_escape,
        garrisoned=True,
        costs=("the tokens that are not yet out", _UNOPPOSED),
    ),
    _victory(
        "defend",
        title="Defend the Find",
        counts="token",
        scorers="attacker",
        winner=_defend,
        costs=(_UNOPPOSED, f"{_DROPPED}, and any that lie loose"),
        tokens=[18 + 18j + 1.5 * way for way in _CROSS],
    ),
    _victory(
        "hunt",
        title="Wyrdstone Hunt",
        counts="token",
        costs=(f"{_DROPPED}, and any that lie loose",) * 2,
        tokens=[18 + 18j + 4 * way for way in _CROSS],
    ),
    _victory("vault", title="Hidden Vault", of=1, objectives=_VAULTS, costs=("the vault",) * 2),
    _victory("reckoning", title="Reckoning", counts="nerve", of=1, costs=("nothing more",) * 2),
)


def named(battle: OneBattle) -> Victory | None:
    return next((victory for victory in SCENARIOS if victory.name == battle.options.scenario), None)


def tokens_of(fighter: Fighter) -> int:
    """objective.carry: a token is dropped when its carrier goes out of action."""
    return fighter.conditions.count("wyrdstone") if can_carry(fighter) and not fallen(fighter) else 0


def score(victory: Victory, battle: OneBattle, warband: Warband) -> int:
    """The score is kept as marks on the fighters."""
    if not victory.lets_score(battle, warband):
        return 0
    match victory.counts:
        case "marker":
            return min(victory.of, sum(fighter.conditions.count("holds-marker") for fighter in warband.on_table))
        case "token":
            return sum(tokens_of(fighter) for fighter in warband.fighters if not fighter.out)
        case "escaped token":
            return sum(tokens_of(fighter) for fighter in warband.fighters if fighter.has("escaped"))
        case "nerve":
            return int(bool(warband.on_table) and "wavering" not in warband.conditions)


def points(victory: Victory, battle: OneBattle) -> dict[str, int]:
    sides = sorted(battle.warbands, key=lambda warband: warband is not defender(battle))
    return {warband.name: score(victory, battle, warband) for warband in sides}


def at_best(victory: Victory, battle: OneBattle, alone: Warband, now: Points) -> Points:
    """The score that a side with the table to itself could still reach."""
    if not victory.lets_score(battle, alone) or victory.counts == "nerve":
        return now
    most = victory.of - sum(scored for name, scored in now.items() if name != alone.name)
    if victory.counts != "marker":
        hands = [max(1, tokens_of(fighter)) for fighter in alone.on_table if can_carry(fighter)]
        most = min(most, sum(hands) + now[alone.name] * (victory.counts == "escaped token"))
    return {**now, alone.name: max(most, now[alone.name])}


def tally(victory: Victory, battle: OneBattle, now: Points) -> str:
    """The score in words."""
    if victory.counts == "nerve":
        return ", and ".join(f"{name} {'stands firm' if firm else 'is wavering or gone'}" for name, firm in now.items())
    if victory.of == 1:
        return f"{most_points(now) or 'nobody'} holds the vault"
    verb = {"marker": "markers held", "token": "tokens carried", "escaped token": "tokens out"}[victory.counts]
    scores = (f"{name} {scored}" for name, scored in now.items() if victory.lets_score(battle, battle.warband(name)))
    return f"{verb}: {', '.join(scores)}" + f" of the {ENOUGH} needed" * (victory.scorers != "both")
