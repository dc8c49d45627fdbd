"""Picking a scenario, keeping its score, and naming the winner."""

import pytest
from table_kit import Played, club_in, imported, visitor

from wavering.catalogue import NAMES, game_named
from wavering.companion.views.score import scoreboard

ROSTERS = {
    "wyrdcry-1": ("ferrymen", "pale-household"),
    "wyrdcry": ("lamplighters", "barrow-court"),
    "wyrdcry-early": ("lamplighters", "barrow-court"),
    "mordheim": ("ash-wardens", "tallow-court"),
    "coreheim": ("river-watch", "grave-shift"),
}


def playing(club, game, scenario, **more):
    played = Played(club, game, *ROSTERS[game], start=False)
    played.agree(scenario=scenario, **more)
    played.do("start", side=0)
    return played


def board(played):
    return scoreboard(played.match.game.guide.scorings, played.battle)


def won(played):
    """The side for which the board offers to end the battle."""
    shown = board(played)
    return shown.winner if shown.verdict and shown.verdict.due else None


def names(played, side):
    return [fighter.name for fighter in played.battle.warbands[side].fighters]


@pytest.mark.parametrize("game", NAMES)
def test_every_scenario_can_be_picked_and_is_on_the_board(club, game):
    played = Played(club, game, *ROSTERS[game])
    for scoring in game_named(game).guide.scorings.listed:
        played.agree(scenario=scoring.name)
        assert scoring.aim in played.page()


def test_a_roll_picks_from_the_table_and_an_undo_buys_no_other(club):
    played = Played(club, "wyrdcry-1", start=False)
    played.do("roll_scenario")
    title, picked = played.match.done[-1].event.title, played.match.position.rulings["scenario"]
    assert picked == ["occupy", "escape", "defend", "hunt", "vault", "reckoning"][int(title.split()[1]) - 1]
    assert title in played.page()
    played.do("undo")
    played.do("roll_scenario")
    assert played.match.done[-1].event.title == title


@pytest.mark.parametrize(("game", "tokens"), [("wyrdcry-1", 5), ("wyrdcry", 6), ("mordheim", 4)])
def test_a_hunt_has_only_so_many_tokens(club, game, tokens):
    played = playing(club, game, "hunt")
    taken = [played.attempt("condition", fighter=name, condition="wyrdstone") for name in names(played, 0)]
    assert sum(each.status_code == 204 for each in taken) == tokens == board(played).scores[0].points
    assert [score.takers for score in board(played).scores] == [[], []]


@pytest.mark.parametrize("scenario", ["hunt", "unnamed"])
def test_a_thrall_is_offered_no_token(club, scenario):
    played = playing(club, "wyrdcry-1", scenario)
    assert played.attempt("condition", fighter="Zombie 1", condition="wyrdstone").status_code == 422
    assert "Wyrdstone" not in played.page(f"/fighter?id={played.fighter('Zombie 1').id}")


def test_the_defender_of_the_find_carries_nothing(club):
    played = playing(club, "wyrdcry-1", "defend")
    assert "Only the attacker" in played.attempt("condition", fighter="Osric", condition="wyrdstone").text


def test_one_marker_of_two_is_given_up(club):
    played = playing(club, "wyrdcry-1", "occupy")
    for _ in range(2):
        played.do("condition", fighter="Osric", condition="holds-marker")
    played.do("condition", fighter="Osric", condition="holds-marker", off=1, one=1)
    assert [score.points for score in board(played).scores] == [1, 0]


def test_the_older_hunt_names_its_winner_when_time_is_up(club):
    played = playing(club, "wyrdcry", "hunt")
    played.do("condition", fighter="Pim", condition="wyrdstone")
    played.do("renumber", round=5)
    played.do("onward")
    assert played.battle.winner == played.battle.warbands[0].name and played.page()


def test_occupy_has_no_rout_test_but_a_side_may_give_up(club):
    played = playing(club, "mordheim", "occupy")
    played.lose(*names(played, 1)[-5:])
    played.do("onward", quiet=1)
    assert all(row.test.kind != "rout" for row in played.rows if row.test)
    assert "No rout tests" in played.page() and "The winner holds every building." in played.page()
    played.do("leave", side=1)
    assert played.battle.winner == played.battle.warbands[0].name


def test_occupy_goes_to_the_most_buildings_after_eight_turns(club):
    played = playing(club, "mordheim", "occupy")
    played.do("score", side=0, total=2)
    played.do("score", side=1, total=3)
    assert played.attempt("score", side=0, total=3).status_code == 422 and won(played) is None
    played.do("renumber", round=8)
    assert won(played) == 1


@pytest.mark.parametrize(("game", "scenario"), [("mordheim", "breakthrough"), ("coreheim", "bridge")])
def test_two_at_the_far_edge_win(club, game, scenario):
    played = playing(club, game, scenario)
    played.do("score", side=1, total=1)
    assert won(played) is None
    played.do("score", side=1, total=2)
    assert won(played) == 1 and "End the battle: " in played.page()


def test_the_find_falls_only_in_the_defenders_turn(club):
    played = playing(club, "mordheim", "defend", defender="second")
    played.do("score", side=0, total=1)
    assert won(played) is None
    played.do("onward", quiet=1)
    assert won(played) == 0
    played.do("score", side=1, total=1)
    assert won(played) is None


def test_those_who_leave_the_street_are_no_losses_and_the_last_of_them_wins(club):
    played = playing(club, "mordheim", "street")
    fallen, *rest, last = names(played, 0)
    played.lose(fallen)
    for name in rest:
        played.do("condition", fighter=name, condition="escaped")
    assert played.match.game.guide.standing(played.battle, played.battle.warbands[0]).out == 1 and won(played) is None
    played.do("condition", fighter=last, condition="escaped")
    assert won(played) == 0


def test_a_fallen_hero_hands_over_a_shard(club):
    played = playing(club, "mordheim", "encounter")
    played.do("score", side=0, total=1)
    played.do("score", side=1, total=2)
    ours, theirs = played.battle.warbands
    played.lose(*[fighter.name for fighter in ours.fighters if fighter.is_hero][:2])
    assert f"{ours} has 0 shards and {theirs} has 3 shards" in played.page()


def test_a_stake_out_hangs_on_the_defending_leader(club):
    played = playing(club, "coreheim", "stake-out")
    played.lose("Captain Aldert")
    assert won(played) == 1
    played.do("undo")
    played.do("condition", fighter="Captain Aldert", condition="escaped")
    assert won(played) == 0


def test_a_side_that_routs_from_the_docks_can_win_on_crates(club):
    played = playing(club, "coreheim", "docks")
    played.do("score", side=0, total=3)
    played.lose("Wim", "Griet", "Marksman 1", "Marksman 2")
    played.do("due", side=0)
    played.done("failed")
    assert (played.battle.winner, won(played)) == (None, 0) and "End the battle: " in played.page()


def test_two_warbands_race_for_four_rats(club):
    played = playing(club, "coreheim", "rats")
    played.do("score", side=0, total=3)
    assert played.attempt("score", side=1, total=2).status_code == 422 and won(played) is None
    played.do("score", side=1, total=1)
    assert won(played) == 0


def test_the_score_survives_export_and_import(club, tmp_path):
    played, other = playing(club, "mordheim", "occupy"), club_in(tmp_path / "other")
    played.do("score", side=1, total=2)
    imported(visitor(other), played.client.get(f"{played.path}/export").content)
    assert [score.points for score in board(Played(other, played.path)).scores] == [0, 2]


def test_the_result_and_its_summary_keep_the_score(club):
    played = playing(club, "coreheim", "docks")
    played.do("score", side=1, total=3)
    played.do("end", side=1)
    first, second = (roster.name for roster in played.match.position.rosters)
    assert played.page().count(f": {first} 0, {second} 3.") == 2


@pytest.mark.parametrize(
    ("ending", "remark"),
    [
        ({}, "The Ferrymen would have won. The players called it a draw."),
        ({"side": 1}, "The Ferrymen would have won. The players named The Pale Household the winner."),
        ({"side": 0}, ""),
    ],
)
def test_an_ending_against_the_score_is_remarked_on(club, ending, remark):
    played = playing(club, "wyrdcry-1", "hunt")
    played.do("condition", fighter="Nip", condition="wyrdstone", on=True)
    played.do("end", **ending)
    assert ("By the score as marked" in played.page()) == bool(remark) and remark in played.page()
