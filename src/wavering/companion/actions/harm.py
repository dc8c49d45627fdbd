"""Harm that the players mark. The game may yet put it on another fighter, or save him from it."""

from collections.abc import Iterable
from typing import NamedTuple

from wavering.companion.actions.context import Context
from wavering.companion.record.events import BY_HAND
from wavering.engine.rolling import RollingTable
from wavering.engine.table import play
from wavering.engine.tape import Tape
from wavering.kit.guide import StandIns
from wavering.model.battle import Fighter
from wavering.model.facts import Change, Damaged, Fact, Gains, Loses

_NOBODY = "No"


class Harm(NamedTuple):
    title: str
    changes: Iterable[Change]
    lost: int  # Wounds or Health


class StoodIn(NamedTuple):
    who: Fighter
    declaring: Fact  # that marks him alone, for the game's rule to find
    damage: int  # of the whole blow


def left_to_you(what: str) -> Fact:
    return Fact(BY_HAND, f"Left to you: {what}.")


def what_comes_of(do: Context, fighter: Fighter, harm: Harm) -> tuple[str, list[Fact]]:
    """A card does not say who dealt the blow, so whatever hangs on that is left to the players."""
    if instead := _stood_in_for(do, fighter, harm.lost):
        return instead
    saves, taken = _saves(do, fighter, harm.lost)
    if taken < harm.lost:
        rest = Fact(BY_HAND, changes=(Damaged(fighter.name, fighter.damage + taken),))
        return f"{fighter.subject} is saved", [*saves, rest]
    mark, battle = Fact(BY_HAND, changes=tuple(harm.changes)), do.position.battle()
    mark.apply(battle)
    return harm.title, [*saves, mark, *map(left_to_you, do.game.guide.sequels(battle.fighters[fighter.name]))]


def who_stands_in(do: Context, offer: StandIns) -> Fighter | None:
    ways = {f"{other.subject} does": other for other in offer.health}
    return ways.get(do.answer(offer.question, "stand_in", [_NOBODY, *ways]))


def stand_in_for(do: Context, fighter: Fighter, lost: int) -> StoodIn | None:
    """The players are asked, if anyone may take the blow."""
    if not ((offer := do.game.guide.stand_ins(fighter, lost)) and (other := who_stands_in(do, offer))):
        return None
    most = lost + offer.health[other]
    amounts = {f"{n}{' or more' * (n == most)}": n for n in range(lost, most + 1)}
    others = (Loses(each.name, offer.condition) for each in offer.health)
    declaring = Fact(BY_HAND, changes=(*others, Gains(other.name, offer.condition)))
    return StoodIn(other, declaring, amounts[do.answer("How much damage did the attack deal?", "dealt", amounts)])


def _stood_in_for(do: Context, fighter: Fighter, lost: int) -> tuple[str, list[Fact]] | None:
    if not ((dealt := do.game.attacking.dealt) and (chosen := stand_in_for(do, fighter, lost))):
        return None
    battle, table = do.position.battle(), RollingTable(Tape(), {}, do.their_dice())
    chosen.declaring.apply(battle)
    facts = play([lambda *_: dealt(table, table.tape, battle.fighters[fighter.name], chosen.damage)], battle, table)
    return f"{chosen.who.subject} takes a blow for {fighter}", list(facts)


def _saves(do: Context, fighter: Fighter, lost: int) -> tuple[list[Fact], int]:
    """What may save him from that much damage, and how much he takes."""
    facts, rule = list[Fact](), do.game.guide.gets_through(RollingTable(Tape(), {}, do.their_dice()), fighter, lost)
    try:
        while True:
            facts.append(next(rule))
    except StopIteration as done:
        return facts, done.value
