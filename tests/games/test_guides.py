"""The guides, walked as the companion walks them."""

from dataclasses import replace

import pytest

from wavering.companion.board import panels
from wavering.companion.position import Position
from wavering.companion.walk import Walk
from wavering.core.battle import Mark, State, Status
from wavering.core.roster import Entry, Role, Roster
from wavering.games import NAMES, game_named


def position(name, *traits, **keys):
    game = game_named(name)
    stats = {game.scale.stat: 5}

    def side(band, traits):
        men = (Entry(f"{band} {n}", stats=stats, traits=traits) for n in range(1, 6))
        return Roster(name, band, (Entry(f"{band} chief", Role.LEADER, stats=stats), *men))

    return Position(game, (side("Watch", traits), side("Crypt", ("fear",))), **keys)


@pytest.mark.parametrize("game", NAMES)
def test_a_turn_in_which_nothing_happened_asks_nothing(game):
    walk = Walk(position(game), quiet=True).begin(1, 0)
    while walk.clock.round < 3:
        assert walk.onward().stop is None
    assert all(panel.standing.to_go for panel in panels(walk.position))


def test_a_wyrdcry_round_ends_with_panic_cleared_and_losses_counted():
    states = {f"Watch {n}": State(Status.OUT) for n in (1, 2, 3)} | {"Watch 4": State(marks=(Mark("panicked"),))}
    after = Walk(position("wyrdcry", states=states)).begin(1, 0).onward().position
    assert ("Watch 4" not in after.states, after.conditions["Watch"]) == (True, ("wavering",))
    assert [test.cause.rule for test, *_ in panels(after)[0].cards[1].tests] == ["waver.test", "terrifying.test"]


def test_a_whole_mob_answers_for_animosity_on_one_screen():
    walk = Walk(position("mordheim", "orc")).begin(1, 0)
    answers = {row.key: str(int(row.who == "Watch 2")) for row in walk.stop.rows}
    assert len(answers) == 5
    (row,) = walk.set(answers=answers).resume().stop.rows
    walk.set(answers=answers | {row.key: "dice:3"}).resume()
    assert (walk.stop, walk.position.states) == (None, {"Watch 2": State(marks=(Mark("idle", "animosity"),))})


def test_a_fleeing_warrior_is_asked_to_rally_without_any_measuring():
    fleeing = replace(position("mordheim"), states={"Watch 1": State(marks=(Mark("fleeing"),))})
    walk = Walk(fleeing).begin(1, 0)
    (row,) = walk.stop.rows
    assert row.certain and walk.set(answers={row.key: "0"}).resume().stop is None
    assert walk.position.states["Watch 1"].marks == (Mark("rallied"),)
