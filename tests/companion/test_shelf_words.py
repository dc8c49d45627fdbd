"""What the shelf and the front page say of a warband's standing."""

import pytest
from shelf_kit import Paper, ended, fought, kept, roll, set_up, shelve
from table_kit import Played, club_in, words

OLDER = "is older than your shelf's copy"


def test_the_front_page_counts_the_sides_that_are_kept(mordheim):
    def front():
        return words(mordheim.client.get("/"))

    assert "Not kept yet" not in front()
    ended(mordheim)
    assert "Not kept yet" in front()
    kept(mordheim)
    assert "1 of 2 kept" in front()
    kept(mordheim, 1)
    assert "2 of 2 kept" in front()


@pytest.mark.parametrize(("sides", "said"), [(2, "1 of 2 kept"), (3, "1 of 3 kept")])
def test_the_sides_are_counted_whatever_their_names(club, sides, said):
    played = Played(club, "mordheim", *("ash-wardens", "tallow-court", "ash-wardens")[:sides], start=False)
    played.do("settings", side=0, entered={"name": "Us v Them"})
    kept(ended(played))
    assert said in words(played.client.get("/"))


def test_the_shelf_does_not_ask_who_leads_where_the_rules_say(club):
    home = shelve(club, Paper("mordheim", "csv").drop("Conrad"))
    home.do("bury", fighter="Aldous")
    assert "Berthe now leads" in home.page() and "Who leads?" not in home.page()


def offered(home, text):
    return home.client.post(f"{home.path}/newer", json={"pasted": str(text)}).text


@pytest.mark.parametrize("kind", ["toml", "csv", "released toml", "builder"])
def test_an_old_file_is_said_to_be_older_and_a_fresh_one_is_not(club, kind):
    home = shelve(club, paper := Paper("mordheim", "builder"))
    file = paper if kind == "builder" else home.exported(kind)
    assert "brings nothing new" in offered(home, file)
    home.do("bury", fighter="Conrad")
    assert OLDER in offered(home, file)
    assert "brings nothing new" in offered(home, home.exported("toml" if kind == "builder" else kind))


def test_an_earlier_file_from_another_phone_is_said_to_be_older(club, tmp_path):
    theirs = shelve(club_in(tmp_path / "other"), Paper("mordheim", "csv"))
    first = theirs.exported()
    theirs.edit("Berthe", ld=9)
    ours = shelve(club, theirs.exported())
    assert OLDER in offered(ours, first) and "brings nothing new" in offered(ours, theirs.exported())


def test_an_old_export_that_would_take_changes_back_is_said_to_be_older(club):
    home = shelve(club, Paper("mordheim", "builder"))
    assert OLDER not in home.offer(Paper("mordheim", "builder").change("Berthe", gear="axe")).page()
    assert OLDER in home.agreed().offer(Paper("mordheim", "builder")).page()


def test_a_warband_that_was_typed_in_may_be_given_its_list(club):
    played = Played(club, "mordheim")
    played.do("add", side=0, name="Odo", role="leader", ld=9)
    played.do("sketch", side=1, models=4, leader=8)
    assert "Add from the list Which list is this warband from?" in played.page()
    played.do("faction", side=0, faction="witch-hunters")
    assert "+ Flagellant" in played.page() and played.fighter("Odo").stat("ld") == 9
    home = kept(fought(played), 1)
    assert "Hire from the list Which list" in home.page()
    home.do("faction", faction="undead")
    assert "+ Dreg" in home.page()
    home.do("faction", status=422, faction="reikland")


def test_the_log_tells_each_injury_roll_once(mordheim):
    roll(ended(mordheim, "Ewald"), "Ewald", 2, 3, 4)  # an Arm Wound, and how bad it is
    assert mordheim.page("/log").count("rolled 2 and 3") == 1 and "(rolled 4)" in mordheim.page("/log")


def test_a_set_up_says_why_the_succession_is_open(club):
    home = shelve(club, Paper("mordheim", "csv"))
    home.edit("Berthe", xp=12)
    home.do("bury", fighter="Aldous")
    assert "Berthe (12 XP) and Conrad (XP not given) tie on Ld 7" in set_up(club, "mordheim", home).page()
