"""A shelved warband meets files: newer, stale, unrelated, and our own."""

import re

import pytest
from shelf_kit import PAPERS, Paper, fought, kept, set_up, shelf, shelve
from table_kit import Played, club_in, words

from wavering.companion.groups import offers
from wavering.model.faults import BadInput
from wavering.reading import files
from wavering.rosters.reader import parse_roster

every_paper = pytest.mark.parametrize(("game", "kind"), PAPERS)
sheets = pytest.mark.parametrize(("game", "kind"), [paper for paper in PAPERS if paper[1] != "builder"])
our_files = pytest.mark.parametrize("ours", ["toml", "csv", "released toml", "released csv"])
every_game = pytest.mark.parametrize(("game", "kind"), PAPERS[:1] + PAPERS[2:4] + PAPERS[-1:])
STRANGERS = ("Wenzel", "Xaver", "Yrsa")


@pytest.fixture
def paper(game, kind):
    return Paper(game, kind)


@pytest.fixture
def home(club, paper):
    return shelve(club, paper)


@every_paper
def test_a_second_roster_with_no_name_does_not_destroy_the_first(club, game, kind):
    first, other = shelve(club, Paper(game, kind, "")), Paper(game, kind, "", STRANGERS)
    before, second = first.roster, shelve(club, other)
    second = second.decide("alone") if second.asks else second
    assert (first.roster, second.leaders) == (before, ["Wenzel"]) and second.roster.name != before.name
    again = shelve(club, other)
    assert (again.asks, again.path, len(shelf(club))) == (False, second.path, 2)


@every_paper
def test_an_unrelated_file_is_a_question_that_shows_what_would_change(home, game, kind):
    before = home.roster
    page = home.offer(Paper(game, kind, "The Others", STRANGERS)).page()
    assert "another warband" in page and "Aldous" in page and "Wenzel" in page
    assert home.decide("cancel").roster == before and home.history.number == 1


@every_paper
def test_a_replacement_can_be_taken_back(home, game, kind):
    home.hire("Marksman", 2)
    before = home.roster
    home.offer(Paper(game, kind, "The Others", STRANGERS)).decide("outright")
    assert (home.leaders, len(home.fighters), home.roster.name) == (["Wenzel"], 6, "The Others")
    home.do("undo")
    assert home.roster == before


@every_paper
def test_a_stale_file_asks_nothing_and_changes_nothing(home, paper):
    home.do("bury", fighter="Aldous")
    home.do("lead", fighter="Conrad")
    home.edit("Marksman 2", name="Hawkeye", traits=["fear"])
    home.hire("Odo")
    before = home.roster
    assert not home.offer(paper).asks and home.roster == before


@every_paper
def test_deleting_the_dead_leaders_row_keeps_the_successor(home, paper):
    home.do("bury", fighter="Aldous")
    home.do("lead", fighter="Conrad")
    assert not home.offer(paper.drop("Aldous")).asks and home.leaders == ["Conrad"]


@every_paper
def test_a_leader_renamed_in_the_file_is_the_same_man(home, paper, kind):
    home.edit("Aldous", traits=["fear"])
    assert bool(home.offer(paper.change("Aldous", name="Grim")).doubts()) == (kind != "builder")
    assert home.agreed().leaders == ["Grim"] and "fear" in home.fighters["Grim"].traits and len(home.fighters) == 6


@every_paper
def test_a_dead_leader_renamed_in_the_file_stays_dead(home, paper):
    home.do("bury", fighter="Aldous")
    home.do("lead", fighter="Conrad")
    assert home.take_in(paper.change("Aldous", name="The late Aldous")).leaders == ["Conrad"]
    assert len(home.fighters) == 5


@every_paper
def test_one_hired_both_here_and_there_is_one(home, paper):
    home.hire("Odo")
    home.hire("Marksman", 2)
    home.edit("Odo", traits=["fear"])
    assert not home.offer(paper.hire("Odo").marksmen(4)).doubts()
    assert len(home.agreed().fighters) == 8 and "fear" in home.fighters["Odo"].traits


@every_paper
@pytest.mark.parametrize(("answer", "count"), [("the same as Odo", 7), ("someone new", 8)])
def test_two_recruits_of_a_type_with_other_names_are_asked_about_once(home, paper, answer, count):
    home.hire("Odo")
    ((field, answers),) = home.offer(paper.hire("Lutz")).doubts().items()
    assert len(home.decide("merge", f"?{field}={answers[answer]}").fighters) == count
    assert not home.offer(paper).asks and len(home.fighters) == count


@every_paper
def test_a_nickname_outlasts_the_renumbering_of_a_group(home, paper, game, kind):
    ids = (game, kind) in PAPERS[:3] and kind == "builder"  # there, it is the last row that is deleted
    home.edit("Marksman 2" if ids else "Marksman 3", name="Hawkeye")
    home.do("bury", fighter="Marksman 3" if ids else "Marksman 1")
    assert not home.offer(paper.marksmen(2)).asks
    assert "Hawkeye" in home.fighters and home.marksmen == 1


@sheets
@pytest.mark.parametrize(("count", "dead", "unasked"), [(3, 1, 2), (2, 2, 1), (4, 1, 4)])
def test_a_row_that_may_be_a_dead_henchman_or_his_replacement_is_asked_about(home, paper, count, dead, unasked):
    for number in range(dead):
        home.do("bury", fighter=f"Marksman {number + 1}")
    (field,) = home.offer(paper.marksmen(count).hire("Odo")).doubts()
    assert home.decide("merge").marksmen == unasked
    assert not home.offer(paper).asks and home.marksmen == unasked
    home.do("undo")
    assert home.offer(paper).decide("merge", f"?{field}=new").marksmen == count
    assert "Marksman 1" not in home.fighters and not home.offer(paper).asks


@sheets
def test_a_group_that_shrinks_and_grows_again_asks_nothing_about_the_long_dead(home, paper):
    home.do("bury", fighter="Marksman 1")
    home.take_in(paper.marksmen(2))
    assert not home.offer(paper.marksmen(4)).doubts()
    assert [*home.agreed().fighters][3:] == ["Marksman 2", "Marksman 3", "Marksman 5", "Marksman 4"]


@sheets
def test_a_nickname_that_the_sheet_takes_up_is_the_same_henchman(home, paper):
    home.edit("Marksman 1", name="Hawkeye", traits=["fear"])
    assert not home.offer(paper.marksmen(2).hire("Hawkeye", 2)).doubts()
    assert (home.agreed().marksmen, len(home.fighters), "fear" in home.fighters["Hawkeye"].traits) == (2, 6, True)


@every_paper
def test_the_leader_chosen_for_a_file_that_names_none_stays_chosen(club, paper):
    home = shelve(club, paper.drop("Aldous"))
    assert "Who leads?" in home.page()
    home.do("lead", fighter="Conrad")
    assert home.take_in(paper.hire("Odo")).leaders == ["Conrad"] and "Who leads?" not in home.page()


def tended(home):
    home.do("bury", fighter="Aldous")
    home.do("lead", fighter="Conrad")
    home.edit("Berthe", name="Red Berthe", traits=["fear"], hates="Foes", **{home.nerve: 3})
    home.hire("Odo")
    return home


@every_game
@our_files
def test_our_own_file_comes_back_without_a_word_however_old_it_is(home, ours):
    old = home.exported(ours)
    before = tended(home).roster
    home.do("bury", fighter="Marksman 1")
    for text in (home.exported(ours), old):
        assert not home.offer(text).asks, home.page()
        assert home.roster.fighters == tuple(entry for entry in before.fighters if entry.name != "Marksman 1")


@every_game
@our_files
def test_our_own_file_and_then_the_builders_brings_back_nobody(home, paper, ours):
    before = tended(home).roster
    assert home.take_in(home.exported(ours)).take_in(paper).roster.fighters == before.fighters


@every_game
@our_files
def test_a_change_to_our_own_file_joins_later_changes_here_even_after_an_undo(home, ours):
    text = home.exported(ours).replace("sword", "axe")
    home.edit("Berthe", name="Red Berthe")
    home.take_in(text).do("undo")
    assert "axe" in home.take_in(text).fighters["Red Berthe"].gear and len(home.fighters) == 6


@every_game
def test_our_toml_carries_the_dead_and_our_changes_to_another_shelf(home, paper, tmp_path):
    tended(home).do("bury", fighter="Marksman 3")
    there = shelve(club_in(tmp_path / "there"), home.exported()).take_in(paper)
    assert ([*there.fighters], there.leaders) == ([*home.fighters], ["Conrad"])
    assert "fear" in there.fighters["Red Berthe"].traits


@pytest.mark.parametrize("ours", ["csv", "released csv"])
def test_our_csv_does_not_give_back_a_types_trait_or_put_the_dagger_last(club, ours):
    home = shelve(club, files.examples()["grave-shift"].read_text())
    home.edit("Baron Mord", traits=[], gear="dagger, sword")
    before = home.roster
    assert not home.offer(home.exported(ours)).asks and home.roster.fighters == before.fighters


@pytest.mark.parametrize(("game", "kind"), PAPERS[:1])
def test_one_who_was_buried_by_mistake_comes_back_without_undoing_the_rest(home, paper):
    home.edit("Berthe", traits=["fear"])
    berthe = home.fighters["Berthe"]
    home.do("bury", fighter="Berthe")
    home.hire("Odo")
    home.client.post(f"{home.path}/do", json={"do": "revive", "fighter": berthe.id, "number": home.history.number})
    assert not home.offer(paper).asks and home.fighters["Berthe"] == berthe and len(home.fighters) == 7


def test_a_province_and_an_advance_outlast_a_sheet_that_this_shelf_has_never_met(club, tmp_path):
    paper = Paper("coreheim", "markdown", "")
    home = shelve(club, paper)
    home.do("faction", faction="reikland")
    home.do("rename", name="The Tanners")
    home.edit("Berthe", ld=3)
    there = shelve(club_in(tmp_path / "there"), home.exported()).take_in(paper)
    assert (there.roster.name, there.roster.faction) == ("The Tanners", "reikland")
    assert there.fighters == home.fighters


@pytest.mark.parametrize(("game", "kind"), PAPERS[:1])
def test_any_version_and_a_deleted_warband_can_be_had_back(club, home):
    first, last = home.roster, tended(home).roster
    assert "Red Berthe" in words(home.client.get(f"{home.path}/versions"))
    home.do("restore", version=1)
    assert home.roster == first
    home.do("undo")
    for action, count in (("delete", 0), ("bring_back", 1)):
        home.client.post(home.path.replace("/w/", "/r/"), json={"do": action})
        assert len(shelf(club)) == count
    assert home.roster == last


@every_game
@pytest.mark.parametrize("ours", ["toml", "csv", "released toml"])
def test_a_long_name_that_repeats_can_be_changed_exported_and_taken_in(club, paper, ours):
    name = "W" * 100
    home = shelve(club, paper.change("", name=name))
    home.edit(f"{name} 2", traits=["fear"])
    home.do("bury", fighter=f"{name} 3")
    assert not home.offer(home.exported(ours)).asks and [*home.fighters][3:] == [f"{name} 1", f"{name} 2"]


def test_each_of_200_fighters_is_found_again(club):
    names = [f"{first}{last}" for first in ("Al", "Bo", "Cy", "Di", "Ed") for last in map(str, range(100, 139))]
    paper = Paper("mordheim", "csv", people=names)
    home = shelve(club, paper)
    ids = [entry.id for entry in home.roster.fighters]
    paper.rows.reverse()
    home.take_in(paper.marksmen(5))
    assert [entry.id for entry in home.roster.fighters][:198] == ids and len(home.fighters) == 200


@every_paper
def test_the_preview_names_one_who_stays_though_the_file_lacks_him(home, paper):
    home.hire("Odo")
    assert "Not in this roster, but kept: Odo." in home.offer(paper.drop("Conrad")).page()
    assert "Odo" in home.agreed().fighters and "Conrad" not in home.fighters


@every_game
@pytest.mark.parametrize(
    "chat",
    [
        "Here you go:\n```toml\n{}```\nsee you Thursday",
        "Hi all! Here's my lot \N{SLIGHTLY SMILING FACE}\n{}\nsee you Thursday",
        "[31/12/2026, 21:14] Sam: {}[31/12/2026, 21:15] Sam: 3 = lucky!\n",
    ],
)
def test_our_own_file_is_known_among_the_words_of_a_chat(home, chat):
    old = home.exported("toml")
    before = tended(home).roster
    assert not home.offer(chat.format(old)).asks and home.roster == before


@every_game
def test_a_fighter_who_is_written_in_after_the_stamp_is_not_taken_for_chat(home):
    file = home.exported("toml")
    assert parse_roster(f'{file}\n[[fighters]]\nname = "Latecomer"\n').fighters[-1].name == "Latecomer"
    with pytest.raises(BadInput, match="Remove that line"):
        parse_roster(f'{file}\n[[fighters]]\nname = "Latecomer"\nsee you Thursday')


@every_game
def test_our_own_file_is_refused_wherever_a_chat_has_cut_it_short(home):
    lines = home.exported("toml").splitlines()
    first = lines.index("[[fighters]]")
    for end in range(first, len(lines)):
        with pytest.raises(BadInput, match="cut short"):
            parse_roster("\n".join(["hey", *lines[:end], "Read more"]))


@every_game
def test_our_own_file_may_have_had_its_quotes_curled(home):
    file = home.exported("toml")
    curled = re.sub(r'"([^"]*)"', "\N{LEFT DOUBLE QUOTATION MARK}\\1\N{RIGHT DOUBLE QUOTATION MARK}", file)
    assert curled != file and parse_roster(curled) == parse_roster(file)


def test_a_recruit_does_not_owe_his_comrades_injury_roll(club):
    played = set_up(club, "mordheim", Paper("mordheim", "csv").marksmen(1))
    played.do("start", side=0)
    played.lose("Marksman")
    played.do("end", side=1)
    home = kept(played)
    home.do("add", profile=home.fighters["Marksman"].profile)
    assert {name: e.owes_a_roll for name, e in home.fighters.items() if "Marksman" in name} == {
        "Marksman": True,
        "Marksman 2": False,
    }


def test_a_set_up_points_to_the_last_battle_until_both_its_sides_are_kept(club):
    played = fought(set_up(club, "mordheim", Paper("mordheim", "csv")))
    for side in (0, 1):
        assert "Keep it from The Tanners v Foes" in Played(club, "mordheim").page()
        assert "Keep it from" not in Played(club, "coreheim").page()
        kept(played, side)
    assert "Keep it from" not in Played(club, "mordheim").page()


def test_the_row_that_opens_after_a_hire_is_the_recruits(club):
    home = shelve(club, "Game,mordheim\nName,Type\nVlad,Vampire\n,Ghoul\n,Dire Wolf\n")
    home.do("add", profile="ghoul")
    assert re.findall(
        r'data-key="last" open>\s*<summary><span class="grow"><b>([^<]+)', home.client.get(home.path).text
    ) == ["Ghoul"]


def test_start_asks_whether_an_old_battle_wound_has_been_rolled_for(club):
    played = set_up(
        club, "mordheim", "Game,mordheim\nName,Type,Rules\nOdo,Mercenary Captain,\nAda,Champion,Old Battle Wound\n"
    )
    assert 'data-sure="Ada, Old Battle Wound: Roll a D6' in played.client.get(played.path).text
    played.do("absent", fighter="Ada")
    assert "Start, if that" not in played.client.get(played.path).text


def test_a_recruit_joins_a_group_that_was_typed_in_the_plural(club):
    home = shelve(club, "Game,mordheim\nName,Type\nVlad,Vampire\n")
    home.do("add", name="Zombies", count=2)
    home.do("add", profile="zombie")
    assert [*home.fighters] == ["Vlad", "Zombies 1", "Zombies 2", "Zombies 3"]


def test_a_typed_zombie_is_offered_no_weapons_though_the_warband_has_no_list(club):
    played = Played(club, "mordheim")
    played.do("add", side=0, name="Zombie")
    (roster, _), lists = played.match.position.rosters, played.match.game.lists
    assert (roster.faction, offers(lists, roster, roster.fighters[0])) == (None, [])


def test_warbands_of_different_games_may_share_a_name(club):
    papers = Paper("mordheim", "csv"), Paper("coreheim", "markdown")
    assert [shelve(club, paper).roster.name for paper in papers] == ["The Tanners"] * 2
