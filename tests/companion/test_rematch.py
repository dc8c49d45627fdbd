"""Another battle, from the result of the last."""

import pytest
from club_kit import EELS, FENS
from shelf_kit import Paper, ended, kept, roll, set_up, shelf, shelve
from table_kit import LAN, Played, club_in, imported, visitor

from wavering.catalogue import TITLES, game_named
from wavering.store.store import Store

UNKEPT = "has not been kept"


def again(played, **fields):
    return Played(played.club, played.client.post(f"{played.path}/again", json=fields).headers["location"])


def wounded(club, first):
    played = ended(set_up(club, "mordheim", first), "Berthe")
    roll(played, "Berthe", 2, 6)  # a chest wound
    return played


@pytest.mark.parametrize("game", TITLES)
def test_the_same_sides_play_by_the_same_rules_with_no_scenario(club, game):
    played, rules = Played(club, game), game_named(game)
    for side in range(2):
        played.do("sketch", side=side, name=f"Band {side}", models=4, leader=5, others=5)
    ruling = next(each for each in rules.switches.values() if not each.of_the_scenario and each.values[1:])
    agreed = {ruling.key: next(value for value in ruling.values if value != ruling.default)}
    played.agree(**{key: str(value) for key, value in agreed.items()})
    played.agree(scenario=rules.guide.scorings.listed[0].name)
    played.do("effect", name="Fen Born", does="reroll", bearer="Leader")
    for name in rules.lists.declared:
        played.do("warband_condition", side=0, condition=name)
    following = again(ended(played))
    position = following.match.position
    assert position.rosters == played.match.position.rosters and not position.started
    assert position.rulings == agreed and following.fighter("Leader").counts_as("fen-born")
    assert not following.battle.warbands[0].conditions  # the prophet's blessing is for one battle
    assert UNKEPT not in following.page()
    following.do("start", side=1)


@pytest.mark.parametrize("shelved", [False, True])
def test_a_kept_side_is_as_the_shelf_now_has_it(club, shelved):
    paper = Paper("mordheim", "csv")
    played = wounded(club, shelve(club, paper) if shelved else paper)
    (home := kept(played)).edit("Conrad", ld=9)
    following = again(played)
    assert (following.fighter("Berthe").stats["t"], following.fighter("Conrad").stats["ld"]) == (2, 9)
    assert UNKEPT not in following.page() and "has changed" not in following.page()
    roll(ended(following, "Berthe"), "Berthe", 2, 2)
    assert kept(following).path == home.path and len(home.fighters["Berthe"].injuries) == 2


@pytest.mark.parametrize("shelved", [False, True])
def test_injuries_that_were_not_kept_are_pointed_out_until_they_are_fielded(club, shelved):
    paper = Paper("mordheim", "csv")
    played = wounded(club, shelve(club, paper) if shelved else paper)
    following = again(played)
    assert following.page().count(UNKEPT) == 1 and following.fighter("Berthe").stats["t"] == 3
    home = kept(played)
    assert f'href="{following.path}"' in home.client.get(home.path).text
    assert UNKEPT not in following.page() and "Play it as it is now" in following.page()
    following.do("from_shelf", side=0, warband=home.path.removeprefix("/w/"))
    assert following.fighter("Berthe").stats["t"] == 2 and "Play it as it is now" not in following.page()


def test_a_side_that_was_built_at_the_table_can_be_kept_after_the_rematch(club):
    played = set_up(club, "mordheim")
    played.do("faction", side=0, faction="undead", led=1)
    played.do("add", side=0, profile="zombie", count=2)
    assert [*kept(ended(again(ended(played)))).fighters] == ["Vampire", "Zombie 1", "Zombie 2"]


def test_a_hired_sword_who_leaves_is_nothing_to_keep(club):
    played = set_up(club, "wyrdcry", Paper("wyrdcry", "csv"))
    played.do("add", side=0, name="Bruno", role="hired", bravery=4)
    assert UNKEPT not in again(ended(played)).page()


def test_a_mirror_match_keeps_its_sides_apart(club):
    home = shelve(club, Paper("mordheim", "csv"))
    following = again(ended(set_up(club, "mordheim", home, home)))
    assert len(following.battle.fighters) == 12 and len(shelf(club)) == 1


def test_a_tap_sent_twice_begins_one_battle_and_a_guest_begins_none(club):
    played = wounded(club, Paper("mordheim", "csv"))
    assert again(played, tap="a" * 12).path == again(played, tap="a" * 12).path
    assert visitor(club, LAN).post(f"{played.path}/again", json={}).status_code == 403


def test_a_result_and_a_set_up_open_only_the_warbands_that_play(club, monkeypatch):
    shelve(club, Paper("mordheim", "builder", "The Others", ("Xan", "Yve", "Zed")))
    home = kept(played := wounded(club, shelve(club, Paper("mordheim", "csv"))))
    following, opened, history = again(played), set(), Store.history
    monkeypatch.setattr(Store, "history", lambda store, listing: opened.add(listing.id) or history(store, listing))
    played.page(), following.page()
    assert opened == {home.path.removeprefix("/w/")}


@pytest.mark.parametrize("keeping", [False, True])
def test_a_clubs_lists_come_along_and_the_rematch_outlasts_a_backup(club, tmp_path, keeping):
    played = Played(club, "mordheim")
    played.client.post(f"{played.path}/club", json={"do": "upload", "pasted": FENS})
    played.do("upload", side=0, pasted=EELS)
    played.do("upload", side=1, example="tallow-court")
    ended(played)
    if keeping:
        kept(played)
    following, there = again(played), club_in(tmp_path / "there")
    imported(visitor(there), following.client.get(f"{following.path}/export").content)
    copy, last = Played(there, following.path), played.match.position
    position = copy.match.position
    assert (position.club, position.effects, position.rulings) == (last.club, last.effects, last.rulings)
    assert position.rosters[0].fighters == last.rosters[0].fighters and "differs from" not in following.page()
    copy.page()
    copy.do("start", side=0)


@pytest.mark.parametrize("battles", [1, 2, 3])
def test_a_battle_that_was_sat_out_is_pointed_out_until_it_is_kept(club, battles):
    first = ended(set_up(club, "mordheim", Paper("mordheim", "csv")), "Berthe")
    roll(first, "Berthe", 3, 5, 2 * battles)  # a deep wound, and its D3
    home = kept(first)
    second = again(first)
    second.do("start", side=0)
    third = again(ended(second))
    assert UNKEPT in third.page() and UNKEPT in home.page()
    kept(second)
    assert UNKEPT not in home.page() and home.fighters["Berthe"].games_to_miss == battles - 1


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_two_results_that_were_not_kept_are_both_pointed_out(club, order):
    home = shelve(club, Paper("mordheim", "csv"))
    weeks = [wounded(club, home), ended(set_up(club, "mordheim", home), "Conrad")]
    weeks[1].do("fate", fighter="Conrad", fate="dead")
    assert weeks[0].path in home.client.get(home.path).text
    kept(weeks[order[0]])
    assert UNKEPT in home.page() and weeks[order[1]].path in home.client.get(home.path).text
    kept(weeks[order[1]])
    assert UNKEPT not in home.page() and "Conrad" not in home.fighters and home.fighters["Berthe"].injuries


def test_a_friendly_is_forgotten_once_a_later_battle_has_been_fought_and_kept_twice(club):
    home = shelve(club, Paper("mordheim", "csv"))
    wounded(club, home)
    for _ in range(2):
        kept(wounded(club, home))
    assert UNKEPT not in home.page()


def test_starting_with_a_warband_that_has_changed_on_the_shelf_is_asked_about(club):
    home = shelve(club, Paper("mordheim", "csv"))
    played = set_up(club, "mordheim", home)
    asks = "Start without those changes?"
    assert asks not in played.client.get(played.path).text
    home.edit("Conrad", ld=9)
    assert asks in played.client.get(played.path).text
