"""How long a battle lasts."""

from collections.abc import Generator

from wavering.core.battle import Battle
from wavering.core.dice import Die
from wavering.core.endings import ENDED
from wavering.core.facts import Fact, Finding
from wavering.core.table import Table

ROUNDS = 4
_ONE_MORE_ROUND = Die(6, lambda face: face >= 3)


def another_round(battle: Battle[object], table: Table) -> Generator[Fact, None, bool]:
    over, ended = "the battle is over, and the scenario says who wins", (Finding(ENDED, "time"),)
    if battle.round > ROUNDS:
        yield Fact("round.length", f"No sixth round is played: {over}.", rests_on=("open.length",), findings=ended)
        return False
    if battle.round == ROUNDS:
        roll, says = table.roll(_ONE_MORE_ROUND, 1, "a fifth round (3+)"), "A fifth round is played on a 3+."
        if not roll.outcomes[0]:
            yield Fact("round.length", says, f"Rolled {roll}: {over}.", findings=ended)
            return False
        yield Fact("round.length", says, f"Rolled {roll}: play on.")
    return True
