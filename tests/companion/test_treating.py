"""The companion asks "treat it as what?" once, and remembers."""

import pytest
from shelf_kit import Home
from table_kit import Played, club_in, imported, visitor, words

SHEET = """Game,mordheim
Warband,The Gutter Kings
Name,Type,Count,Ld,Equipment,Skills
Oswin,Mercenary Captain,1,8,Zorblat blade,
Brack,Champion,1,7,sword,Dreadful fear-stench
Lads,Bog Lurcher,2,6,Zorblat blade,
"""
ANSWERS = {"weapon:zorblat blade": "sword", "type:bog lurcher": "zombie", "rule:dreadful fear-stench": "fear"}


def pasted(club, text=SHEET, client=None):
    played = Played(club, "mordheim", client=client)
    played.do("upload", side=0, pasted=text)
    return played


def is_treated(roster):
    oswin, brack, *lads = roster.fighters[:4]
    armed = [(entry.profile, entry.gear) for entry in lads] == [("zombie", ("sword",))] * 2
    return armed and oswin.gear == ("sword",) and "fear" in brack.traits


def shelved(club, text=SHEET):
    return Home(club, visitor(club).post("/shelve", json={"pasted": text}))


def tend(home, **action):
    response = home.client.post(f"{home.path}/do", json=action | {"number": home.history.number})
    assert response.status_code == 204, response.text


@pytest.fixture
def answered(club):
    played = pasted(club)
    assert played.page().count("as what?") == 3
    for key, meant in ANSWERS.items():
        played.do("treat", side=0, unknown=key, meant=meant)
    return played


def test_an_answer_changes_all_who_have_it_on_either_side(club):
    played = pasted(club)
    played.do("upload", side=1, pasted=SHEET)
    for key, meant in ANSWERS.items():
        played.do("treat", side=1, unknown=key, meant=meant)
    assert all(map(is_treated, played.match.position.rosters))
    assert "as what?" not in played.page()


def test_none_of_these_is_an_answer_too(club):
    played = pasted(club)
    for key in ANSWERS:
        played.do("treat", side=0, unknown=key)
    assert "as what?" not in played.page() + pasted(club).page()
    assert not played.fighter("Brack").counts_as("fear")


def test_it_is_remembered_in_a_mended_paste_and_in_a_later_battle(club, answered):
    answered.do("clear", side=0)
    answered.do("upload", side=0, pasted=SHEET.replace("Oswin", "Osric"))
    for played in (answered, pasted(club)):
        assert is_treated(played.match.position.rosters[0])
        assert "'zorblat blade' is treated as sword" in played.page() and "as what?" not in played.page()


def test_it_is_remembered_for_a_fighter_who_is_typed_in(club, answered):
    played = Played(club, "mordheim")
    played.do("add", side=0, name="Ulf", ld=7, gear="2 Zorblat Blade")
    assert played.fighter("Ulf").entry.gear == ("sword", "sword")


def test_a_typed_name_with_no_numbers_is_asked_about(club):
    played = Played(club, "mordheim")
    played.do("add", side=0, name="Bog Lurcher", count=2)
    played.do("treat", side=0, unknown="type:bog lurcher", meant="zombie")
    assert played.fighter("Bog Lurcher 2").counts_as("fear")


def test_an_answer_that_is_undone_or_forgotten_is_asked_for_again(club, answered):
    answered.do("undo")
    assert pasted(club).page().count("as what?") == 1
    later = pasted(club)
    later.do("forget", side=0, unknown="weapon:zorblat blade")
    assert "Treat “Zorblat blade” as what?" in pasted(club).page()


def test_the_shelf_asks_and_a_newer_export_undoes_nothing(club):
    home = shelved(club)
    assert words(home.client.get(home.path)).count("as what?") == 3
    for key, meant in ANSWERS.items():
        tend(home, do="treat", unknown=key, meant=meant)
    assert "nothing has been changed" in home.client.post(f"{home.path}/newer", json={"pasted": SHEET}).text
    newer = home.client.post(f"{home.path}/newer", json={"pasted": SHEET + "Fenn,Youngblood,1,6,Zorblat blade,\n"})
    home.client.post(newer.headers["location"], json={"do": "merge", "number": home.history.number})
    assert is_treated(home.roster) and home.roster.fighters[-1].gear == ("sword",)
    assert "as what?" not in words(home.client.get(home.path))


def test_answers_given_at_the_table_go_home_with_the_warband(club):
    home, played = shelved(club), Played(club, "mordheim")
    played.do("from_shelf", side=0, warband=home.path.removeprefix("/w/"))
    for key, meant in ANSWERS.items():
        played.do("treat", side=0, unknown=key, meant=meant)
    played.do("upload", side=1, example="tallow-court")
    played.do("start", side=0)
    played.do("end", side=0)
    played.client.post(f"{played.path}/keep", json={"side": 0})
    assert is_treated(home.roster) and home.roster.treated == ANSWERS


def test_it_is_remembered_in_a_backup(answered, tmp_path):
    elsewhere = club_in(tmp_path / "new")
    imported(visitor(elsewhere), answered.client.get("/backup").content)
    assert is_treated(pasted(elsewhere).match.position.rosters[0])
    assert is_treated(shelved(elsewhere).roster)
