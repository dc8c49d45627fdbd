"""What the result, the shelf and the next set-up know of one another."""

import re

import pytest
from club_kit import FENS
from shelf_kit import Home, ended, kept, roll, set_up, shelf, shelve, take_back
from table_kit import LAN, Played, club_in, visitor, words

TANNERS = (
    "Game,mordheim\nWarband Name,The Tanners\nName,Role,T,Ld\n"
    "Aldous,leader,3,8\nBerthe,hero,3,7\nConrad,hero,3,7\nDirk,henchman,3,6\n"
)


@pytest.fixture
def home(club):
    return shelve(club, TANNERS)


def battle(home):
    return set_up(home.club, "mordheim", home, client=home.client)


def tend(home, action):
    return home.client.post(home.path.replace("/w/", "/r/"), json={"do": action})


def owing(home):
    return [name for name, entry in home.fighters.items() if entry.owes_a_roll]


def test_the_result_says_which_side_is_kept_and_whether_it_has_changed_since(home):
    played = ended(battle(home), "Berthe")
    assert played.page().count("Keep for the next battle") == 2
    kept(played)
    page = played.page()
    assert "Kept on your shelf." in page and page.count("Keep for the next battle") == 1
    roll(played, "Berthe", 4, 4)  # Full Recovery
    assert "but without what has changed here since" in played.page() and "Keep the changes" in played.page()
    kept(played)
    assert "Keep the changes" not in played.page()


def test_an_heir_chosen_on_the_shelf_is_not_asked_for_again(home):
    played = ended(battle(home), "Aldous")
    played.do("fate", fighter="Aldous", fate="dead")
    kept(played)
    assert "Berthe leads" in played.page()
    home.do("lead", fighter="Conrad")
    assert "On the shelf, Conrad now leads." in played.page() and "Berthe leads" not in played.page()
    played.do("fate", fighter="Aldous", fate="recovered")
    assert "Conrad now leads" not in played.page()
    assert kept(played).leaders == ["Aldous"]


def test_no_heir_is_final_while_a_hero_has_yet_to_roll(home):
    played = ended(battle(home), "Aldous", "Berthe", "Dirk")
    played.do("fate", fighter="Aldous", fate="dead")
    assert "Settle what becomes of Berthe first" in played.page()
    roll(played, "Berthe", 4, 4)
    assert "Settle what becomes" not in played.page()


def test_a_warband_kept_with_no_name_is_asked_for_one(club):
    played = set_up(club, "mordheim")
    played.do("add", side=0, name="Vampire")
    home = kept(ended(played))
    assert "Name it" in home.page()
    home.do("rename", name="The Court")
    assert "Name it" not in home.page()


def test_an_unfinished_roll_follows_the_warband_until_it_is_made(home):
    played = ended(battle(home), "Berthe", "Dirk")
    roll(played, "Berthe", 2)
    assert "Berthe and Dirk owe injury rolls" in kept(played).page()
    assert f'href="{played.path}">Roll now' in home.client.get(home.path).text
    assert "Berthe and Dirk owe injury rolls from an earlier battle" in battle(home).page()
    roll(played, "Berthe", 6)  # Chest Wound
    assert owing(kept(played)) == ["Dirk"] and home.fighters["Berthe"].stats["t"] == 2
    roll(played, "Dirk", 1)
    assert "Dirk" not in kept(played).fighters and "Still to roll" not in home.page()


def test_rolls_owed_from_two_battles_are_settled_apart(home):
    first = ended(battle(home), "Berthe")
    kept(first)
    second = ended(battle(home), "Berthe")
    assert kept(second).page().count("Roll now") == 2
    roll(first, "Berthe", 4, 4)
    assert owing(kept(first)) == ["Berthe"]
    assert f'href="{second.path}">Roll now' in home.client.get(home.path).text and home.page().count("Roll now") == 1


def test_a_roll_made_elsewhere_is_not_owed_again(home):
    played = ended(battle(home), "Berthe", "Dirk")
    kept(played).do("waive")
    roll(played, "Dirk", 6)
    assert owing(kept(played)) == []


def test_an_owed_roll_survives_a_newer_sheet_and_our_own_file(home):
    kept(ended(battle(home), "Berthe"))
    assert owing(home.take_in(TANNERS.replace("Dirk,henchman,3,6", "Dirk,henchman,4,6"))) == ["Berthe"]
    exported = home.exported()
    tend(home, "delete")
    assert owing(shelve(home.club, exported)) == ["Berthe"]


@pytest.mark.parametrize("kind", ["toml", "csv"])
def test_an_older_file_of_ours_does_not_take_an_owed_roll_off(home, kind):
    older = home.exported(kind)
    kept(ended(battle(home), "Berthe"))
    home.take_in(home.exported().replace("Dirk", "Dierk"))
    assert owing(home.take_in(older)) == ["Berthe"]


def test_a_set_up_offers_the_warband_again_once_the_shelf_has_changed(home):
    played = set_up(home.club, "mordheim", home, home, client=home.client)
    assert "has changed on your shelf" not in played.page()
    home.edit("Berthe", ld=9)
    assert played.page().count("has changed on your shelf") == 2
    played.do("from_shelf", side=0, warband=home.path.removeprefix("/w/"))
    assert played.page().count("has changed on your shelf") == 1 and played.fighter("Berthe").stats["ld"] == 9


def test_a_result_that_was_not_kept_is_pointed_out_before_the_next_battle(home):
    ended(battle(home))
    assert "has not been kept" not in home.page()  # nothing befell it
    played = ended(battle(home), "Berthe")
    following = battle(home)
    assert "has not been kept" in following.page() and "has not been kept" in home.page()
    assert "has not been kept" not in kept(played).page()
    assert (
        f'href="{following.path}">\N{SINGLE LEFT-POINTING ANGLE QUOTATION MARK} Back' in home.client.get(home.path).text
    )
    roll(played, "Berthe", 2, 6)
    assert "has not been kept" in following.page()


def test_a_member_finds_the_way_back_to_a_battle_that_another_started(club):
    member = visitor(club, LAN)
    member.get(f"/club/{club.key}")
    played = ended(set_up(club, "mordheim", TANNERS), "Berthe")
    home = kept(Played(club, played.path, client=member))
    assert f'href="{played.path}">Roll now' in member.get(home.path).text


def test_a_side_handed_home_again_after_a_correction_has_only_the_last_roll(home, tmp_path):
    played = ended(set_up(club_in(tmp_path / "theirs"), "mordheim", home.exported()), "Berthe")

    def link():
        side = played.match.position.rosters[0].id
        return re.search(r"/take/\w+", played.client.get(f"{played.path}/give/{side}").text)[0]

    def injuries_after(opened):
        Home(home.club, home.client.post(opened, json={}), home.client).agreed()
        return [injury.name for injury in home.fighters["Berthe"].injuries]

    assert injuries_after(first := link()) == ["Unfinished injury roll"]
    roll(played, "Berthe", 2, 6)
    assert injuries_after(link()) == ["Chest Wound"]
    take_back(played, "Berthe")
    roll(played, "Berthe", 4, 4)
    assert injuries_after(link()) == [] and home.fighters["Berthe"].stats["t"] == 3
    assert injuries_after(first) == []


@pytest.mark.parametrize("by", ["link", "file"])
@pytest.mark.parametrize("known", [True, False])
@pytest.mark.parametrize("rolls", [("chest", "well"), ("well", "chest"), ("well", "dead"), ("dead", "chest")])
def test_a_roll_that_is_corrected_and_put_back_goes_home_each_time_and_no_old_copy_undoes_it(
    club, tmp_path, rolls, known, by
):
    dice = {"chest": (2, 6), "well": (4, 4), "dead": (1, 1)}
    sheet, taker = shelve(club, TANNERS).exported() if known else TANNERS, visitor(club)
    played = ended(set_up(club_in(tmp_path / "theirs"), "mordheim", sheet), "Berthe")
    give, links = f"{played.path}/give/{played.match.position.rosters[0].id}", []

    def fate_after(link):
        home = Home(club, taker.post(link, json={}), taker) if by == "link" else shelve(club, link, taker)
        berthe = home.agreed().fighters.get("Berthe")
        return {2: "chest", 3: "well"}[berthe.stats["t"]] if berthe else "dead"

    for fate in (*rolls, *rolls, rolls[0]):
        roll(played, "Berthe", *dice[fate])
        page = played.client.get(f"{give}?file=1" if by == "file" else give).text
        links.append(re.search(r"/take/\w+", page)[0] if by == "link" else page)
        assert {fate_after(link) for link in reversed(links)} == {fate}
        take_back(played, "Berthe")


def test_a_shelfs_file_that_is_changed_and_changed_back_is_news_each_time(home, tmp_path):
    there, sent = club_in(tmp_path / "there"), []
    for ld in (8, 9, 8, 9):
        home.edit("Berthe", ld=ld)
        sent.append(home.exported().replace("\n", "\r\n"))
        assert {shelve(there, file).agreed().fighters["Berthe"].stats["ld"] for file in reversed(sent)} == {ld}
    assert "Dierk" in shelve(there, sent[-1].replace("Dirk", "Dierk")).agreed().fighters


def test_a_link_that_was_passed_over_does_not_undo_a_later_one(home, tmp_path):
    def link(ld):
        home.edit("Berthe", ld=ld)
        return re.search(r"/take/\w+", home.client.get(f"{home.path}/give").text)[0]

    there = club_in(tmp_path / "there")
    first, passed_over, same_again, last = map(link, (8, 9, 8, 6))
    for each in (first, same_again, passed_over):
        copy = Home(there, visitor(there).post(each, json={})).agreed()
        assert copy.fighters["Berthe"].stats["ld"] == 8
    copy.edit("Conrad", ld=5)
    Home(there, copy.client.post(last, json={})).agreed()
    assert [copy.fighters[name].stats["ld"] for name in ("Berthe", "Conrad")] == [6, 5]


def test_a_warband_comes_back_from_the_bin_under_a_name_of_its_own(home):
    played = ended(battle(home), "Dirk")
    tend(home, "delete")
    anew = kept(played)
    assert "back as The Tanners 2" in tend(home, "bring_back").text
    tend(home, "bring_back")
    assert sorted(listing.title for listing in shelf(home.club)) == ["The Tanners", "The Tanners 2"]
    roll(played, "Dirk", 1)
    assert kept(played).path == anew.path != home.path and "Dirk" in home.fighters


def test_rules_come_back_from_the_bin_under_a_name_of_their_own(club):
    client = visitor(club)
    old = client.post("/rulesets", json={"pasted": FENS}).headers["location"]
    client.post(old, json={"do": "delete"})
    client.post("/rulesets", json={"pasted": FENS.replace("= 9", "= 8")})
    assert "back as Fenland League 2" in client.post(old, json={"do": "bring_back"}).text


@pytest.mark.parametrize(
    "text", [TANNERS, '{"wavering": 2, "battles": []}', "| Name |\n|-|\n| Odo |", "PK\0\3", '[[fighters]]\nname = "O"']
)
def test_another_kind_of_file_is_not_taken_for_faulty_rules(club, text):
    refused = visitor(club).post("/rulesets", json={"pasted": text, "game": "mordheim"})
    assert refused.status_code == 422 and refused.text.startswith("That is not a club's rules.")


@pytest.mark.parametrize(
    ("text", "said"), [(FENS, "a club's rules, not a roster"), ('{"wavering": 2, "battles": []}', "battle or backup")]
)
def test_a_file_of_ours_that_is_no_roster_is_told_where_it_goes(club, text, said):
    played = Played(club, "mordheim")
    assert said in played.attempt("upload", side=0, pasted=text).text
    assert said in played.client.post("/shelve", json={"pasted": text}).text


def test_a_slip_in_a_clubs_rules_is_still_placed(club):
    assert "line 4" in visitor(club).post("/rulesets", json={"pasted": FENS.replace("= 9", "= nine")}).text


def test_a_defense_of_the_old_edition_is_not_armour_whichever_way_the_new_one_is_chosen(club):
    captain = '{"fighterId": "captain", "equipment": ["heavy-armour"], "statOverrides": {"defense": 4}}'
    client, export = visitor(club), f'{{"name": "Tollmen", "fighters": [{captain}]}}'
    asking = client.post("/shelve", json={"pasted": export}).headers["location"]
    assert "Armour 3" in words(client.get(asking))  # none of his own, and 3 for heavy armour
    readings = (client.post(asking, json={"reading": key}) for key in asking.removeprefix("/shelve/").split("."))
    home = Home(club, next(readings), client)
    assert (home.roster.game, home.fighters["Captain"].stats["armour"]) == ("wyrdcry-1", 3)
