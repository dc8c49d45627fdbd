"""What a scenario asks of fighters in a simulated battle: fetching tokens, running for the edge, and searching.

Nothing is kept here between rounds. In Escape, a token's mark names which way it is bound.
"""

from collections.abc import Iterator
from math import inf

from wavering.games.wyrdcry.aim import ACTIONS, ENGAGED, RETREAT
from wavering.games.wyrdcry.objectives import CONTROL_REACH, can_carry
from wavering.games.wyrdcry.one.options import OneBattle
from wavering.games.wyrdcry.one.scenarios import ENOUGH, SEARCH, TOKENS, Victory, points, tokens_of
from wavering.games.wyrdcry.one.victory import HERO_COUNTS
from wavering.games.wyrdcry.tokens import AT_HAND, TOKEN, Fetcher, Token, lying_for, sources
from wavering.kit.scoring import defender
from wavering.model.battle import Fighter, Status, Warband
from wavering.model.dice import d6
from wavering.model.facts import Becomes, Change, Fact, Gains, Loses
from wavering.simulated.arena import Arena, Player
from wavering.simulated.geometry import BASE, JUST_BEYOND, until_within

_LANES = (0, -6, 6, -18, 18)  # inches along the edge, from straight ahead of a carrier
_WIDE_BERTH = 8  # from a foe, beyond which a carrier does not mind him


class Errands(Fetcher):
    """A player who puts the scenario first, for one activation."""

    def __init__(self, victory: Victory, battle: OneBattle, arena: Arena, player: Player) -> None:
        super().__init__(battle, arena, player, [], HERO_COUNTS)
        self.victory = victory

    def goal(self, fighter: Fighter) -> complex | None:
        if self.lying or fighter.has(TOKEN):
            return super().goal(fighter)
        opposed = any(not foe.out for foe in self.battle.foes(fighter))
        if wanted := self._markers_for(fighter, opposed):
            here = fighter.at
            nearest = min(wanted, key=lambda point: abs(point - here))
            return None if abs(nearest - here) <= AT_HAND else nearest
        if not opposed:
            return None
        return super().goal(fighter) if "token" in self.victory.counts else self.player.goal(fighter)

    def quarry(self, fighter: Fighter, reach: float) -> list[Fighter]:
        return super().quarry(fighter, reach) if "token" in self.victory.counts else self.player.quarry(fighter, reach)

    def claim(self, fighter: Fighter) -> complex | None:
        if self.victory.of > 1 and self.victory.objectives:
            return self.player.claim(fighter)
        found = self.victory.objectives and self.battle.marked("found-vault")
        return next(iter(self._markers_for(fighter, True)), None) if found else None

    def _way_out(self, carrier: Fighter) -> complex:
        field = self.arena.field
        north = sources([carrier], TOKEN)[0] != "south"
        return complex(carrier.at.real, field.size - BASE * 0.6 if north else BASE * 0.6)

    def _markers_for(self, fighter: Fighter, opposed: bool) -> list[complex]:
        if self.victory.of > 1 and opposed:
            return []
        return [self.victory.objectives[name] for name in in_play(self.victory, self.battle)]

    def pick_up(self, fighter: Fighter) -> Iterator[Fact]:
        """objective.carry: it costs no action."""
        self.lying = to_pick_up(self.victory, fighter)
        if taken := self.take(fighter):
            yield taken

    def runs(self, fighter: Fighter) -> bool:
        """Whether he has a token to carry off the table."""
        return self.victory.counts == "escaped token" and fighter.has(TOKEN)

    def run(self, fighter: Fighter, pace: int) -> None:
        """action.retreat: up to 3 inches, ending over 1 inch from every foe. Otherwise he moves, and keeps clear."""
        field, actions = self.arena.field, ACTIONS
        if field.foes_near(fighter, ENGAGED):
            actions = ACTIONS - 1 if field.retreat(fighter, self._way_out(fighter), RETREAT) else 0
        for left in range(actions, 0, -1):
            field.advance(fighter, self._lane(fighter, left * pace), pace, JUST_BEYOND)

    def _lane(self, carrier: Fighter, inches: float) -> complex:
        """Where on the edge he heads for. The cunning weigh an inch further from the foe as an inch nearer to it."""
        field, out = self.arena.field, self._way_out(carrier)
        if not self.cunning:
            return out
        here = carrier.at
        foes = [foe.at - here for foe in field.foes_near(carrier, inches + _WIDE_BERTH)]

        def merit(goal: complex) -> float:
            heading = (goal - here) / (far := abs(goal - here) or 1)
            run = heading * max(0, until_within(heading, min(far, inches), foes, JUST_BEYOND))
            if (to_go := abs((out - here - run).imag)) <= BASE / 2:
                return inf
            return min(_WIDE_BERTH, *[abs(foe - run) for foe in foes]) - to_go

        if not foes or abs(out - here) <= BASE:
            return out
        return max((complex(min(max(out.real + x, BASE), field.size - BASE), out.imag) for x in _LANES), key=merit)

    def escape(self, fighter: Fighter) -> Iterator[Fact]:
        """scenario.escape: a defender who ends a move within 1 inch of the route, and of no foe, is away."""
        field = self.arena.field
        if self.victory.counts == "escaped token" and fighter.has(TOKEN) and not field.foes_near(fighter, ENGAGED):
            edge = field.size if self._way_out(fighter).imag > field.size / 2 else 0
            if abs(edge - fighter.at.imag) <= AT_HAND:
                changes = (Gains(fighter.name, "escaped"), Becomes(fighter.name, Status.OUT))
                yield Fact(self.victory.rule, f"{fighter.subject} escapes with a token.", changes=changes)

    def searchable(self, fighter: Fighter) -> str | None:
        """The marker that he would search, if the vault is still hidden."""
        field = self.arena.field
        if self.victory.name != "vault" or self.battle.marked("found-vault") or field.foes_near(fighter, ENGAGED):
            return None
        return next(
            (name for name in SEARCH.open(self.battle) if field.within(name, fighter.name, CONTROL_REACH)), None
        )

    def search(self, fighter: Fighter) -> Iterator[Fact]:
        """scenario.vault: each search finds it on a 6, with +1 for each marker that is searched out."""
        for _ in range(ACTIONS):
            if marker := self.searchable(fighter):
                need = SEARCH.needs(self.battle)
                roll = self.arena.roll(d6(need), 1, f"{fighter}'s search")
                mark, found = ("found-vault", "the vault") if roll.outcomes[0] else ("searched", "nothing")
                says = f"{fighter.subject} searches {marker}, and needs {need}+."
                yield Fact(self.victory.rule, says, f"Rolled {roll}: {found}.", (Gains(fighter.name, mark, marker),))


def in_play(victory: Victory, battle: OneBattle) -> list[str]:
    """scenario.vault: the marker where it is found, or else those that may still be searched. Elsewhere, all."""
    if victory.of > 1 or not victory.objectives:
        return list(victory.objectives)
    found = sources(battle.marked("found-vault"), "found-vault")
    return [name for name in victory.objectives if name in found] if found else SEARCH.open(battle)


def to_pick_up(victory: Victory, fighter: Fighter) -> list[Token]:
    allowed = victory.tokens and victory.lets_score(fighter.battle, fighter.warband)
    return lying_for(fighter, victory.tokens) if allowed else []


def hopeful(victory: Victory, battle: OneBattle, warband: Warband) -> bool:
    """Whether it would win as things stand, or still has enough tokens to escape with."""
    if victory.counts == "escaped token" and victory.lets_score(battle, warband):
        return sum(map(tokens_of, warband.fighters)) >= ENOUGH
    return victory.winner(points(victory, battle)) == warband.name


def place_vault(victory: Victory, battle: OneBattle, arena: Arena) -> Iterator[Fact]:
    """In a battle that is taken over from the table, a vault that is held lies at the marker nearest its holder."""
    if victory.name == "vault" and not any(sources(battle.marked("found-vault"), "found-vault")):
        for holder in battle.marked("holds-marker")[:1]:
            marker = min(victory.objectives, key=lambda name: arena.field.gap(name, holder.name))
            yield Fact(victory.rule, changes=(Gains(holder.name, "found-vault", marker),))


def deal_tokens(victory: Victory, battle: OneBattle, arena: Arena) -> Iterator[Fact]:
    """scenario.escape: the defender hands out five tokens, and the route is the edge behind the attacker."""
    side = defender(battle)
    if victory.counts != "escaped token" or not side.on_table:
        return
    unbound = [fighter for fighter in side.on_table if None in sources([fighter], TOKEN)]
    if battle.round == 1 and not battle.marked(TOKEN):
        unbound = sorted(filter(can_carry, side.on_table), key=lambda fighter: -fighter.stat("move"))[:TOKENS]
    ours = side.on_table[0]
    way = "north" if ours.at.imag < (arena.field.nearest(ours)[1] or ours).at.imag else "south"
    changes: list[Change] = [c for f in unbound for c in (Loses(f.name, TOKEN), Gains(f.name, TOKEN, way))]
    if changes:
        yield Fact(victory.rule, f"{side} must carry its tokens off the {way} edge.", changes=tuple(changes))
