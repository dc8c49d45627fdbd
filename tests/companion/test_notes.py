"""A note on a roster goes once the player has seen to it."""

import json

import pytest
from shelf_kit import Paper, fought, kept, profile_form, set_up, shelve

SHEET = "Game,mordheim\nName,Type,Equipment,Skills,Hates,Notes\nAldous,Mercenary Captain,sword,,,\nBerthe,Champion,{}\n"


def with_a_note(words):
    export = json.loads(str(Paper("wyrdcry", "builder")))
    export["fighters"][1]["notes"] = words
    return json.dumps(export)


def edit(played, who, **changes):
    played.do("edit", fighter=who, **profile_form(played.fighter(who).entry, **changes))


def test_a_note_that_names_gear_stands_until_that_fighter_has_all_of_it(club):
    played, note = set_up(club, "wyrdcry", with_a_note("Lantern, shield")), "'Lantern, shield' is not applied"
    edit(played, "Conrad", gear="lantern, shield")
    edit(played, "Berthe", name="Bea", gear="lantern")
    assert f"Bea: the note {note}" in played.page()
    played.do("arm", fighter="Bea", item="shield", times=1)
    assert note not in played.page()
    played.do("undo")
    assert note in played.page()
    played.do("redo")
    assert note not in kept(fought(played)).page()


@pytest.mark.parametrize(
    ("cells", "note", "changes"),
    [
        ("sword,,Old Tom,", "hating 'Old Tom' applies only", {"hates": "skaven"}),
        ("sword,,,causes fear since the fire", "touches on psychology", {"traits": ["fear"]}),
        ("lite armour,,,", "is not understood", {"gear": "sword"}),
    ],
)
def test_a_note_goes_when_the_entry_is_corrected(club, cells, note, changes):
    home = shelve(club, SHEET.format(cells))
    home.edit("Berthe", ld=9)
    assert note in home.page()
    home.edit("Berthe", **changes)
    assert note not in home.page()


def test_any_note_can_be_put_away_and_a_newer_export_does_not_bring_it_back(club):
    file, note = with_a_note("Owes Conrad a drink"), "Berthe: the note 'Owes Conrad a drink' is not applied."
    played, home = set_up(club, "wyrdcry", file), shelve(club, file)
    assert note in played.page() and note in home.page()
    played.do("put_away", side=0, note=note)
    home.do("put_away", note=note)
    assert note not in played.page()
    page = home.take_in(json.dumps(json.loads(file) | {"stash": ["sword"]})).page()
    assert "in the stash" in page and note not in page
