"""What follows at the table from how near a warband is to breaking."""

from dataclasses import replace
from typing import Any

from wavering.companion.position import Position
from wavering.core.battle import Battle, MissingStat, Warband


def as_mustered(position: Position) -> Position:
    return replace(position, states={}, conditions={}, winner=None)


def may_leave(position: Position, battle: Battle[Any], warband: Warband) -> bool:
    """Whether the rules have just offered the chance, and no correction has taken away the grounds for it."""
    if warband.left or warband.name not in position.clock.may_leave:
        return False
    return position.game.guide.standing(replace(battle, round=round_of_offer(position)), warband).may_leave


def round_of_offer(position: Position) -> int:
    """An offer made as a round closes is still open once the clock shows the next, and is judged as it was made."""
    clock = position.clock
    return clock.round - (not position.game.guide.turns and bool(clock.called or not clock.asking))


def lacks_heroes(position: Position, side: int, when_due: bool = False) -> bool:
    """Whether the roll for a warband that is just a count hangs on a Hero whom nobody has named."""
    if not position.rosters[side].sketch:
        return False
    battle, standing = position.battle(), position.game.guide.standing
    able = [fighter for fighter in battle.warbands[side].on_table if fighter.standing]
    if not able or any(fighter.is_hero for fighter in able):
        return False
    try:
        now, fresh = standing(battle, battle.warbands[side]), as_mustered(position).battle()
        if now.to_go is None or (when_due and now.to_go):
            return False
        return not now.test.fighter.is_hero if now.test else bool(standing(fresh, fresh.warbands[side]).test)
    except MissingStat:
        return True
