import html
import json
import re

import pytest
from club_kit import FENS
from shelf_kit import Home
from table_kit import LAN, Played, imported, visitor, words


def carry(source, target):
    return imported(visitor(target), visitor(source).get("/backup").content).text


def contents(club):
    return visitor(club).get("/backup").json()


def shelve(client, example="river-watch"):
    return client.post("/shelve", json={"example": example}).headers["location"].removeprefix("/w/")


def tend(client, key, do):
    return client.post(f"/r/{key}", json={"do": do})


def losses(club):
    battles = (Played(club, f"/b/{listing.id}").battle for listing in club.store.listings("battle", None))
    return sorted([name for name, fighter in battle.fighters.items() if fighter.out] for battle in battles)


def garble(club, key, number):
    club.store.database.rows("UPDATE events SET event = '{\"ti' WHERE record = ? AND number = ?", (key, number))
    return type(club)(type(club.store)(club.store.database))  # with nothing of it in memory


def test_importing_twice_doubles_nothing_and_keeps_ids_and_dates(club, coreheim, other):
    shelve(coreheim.client)
    assert carry(club, other).startswith("Added: 1 battle and 1 warband")
    assert carry(club, other) == "Here already: 1 battle and 1 warband."
    assert contents(other) == contents(club)


def test_there_and_back_leaves_the_newer(club, coreheim, other):
    carry(club, other)
    Played(other, coreheim.path).lose("Wim")
    assert carry(club, other).startswith("Left alone, as the copy here is newer: 1 battle")
    assert carry(other, club).startswith("Brought up to date: 1 battle")
    assert losses(club) == [["Wim"]] and contents(other) == contents(club)


def test_what_changed_in_both_places_is_kept_twice_and_no_more(club, coreheim, other):
    carry(club, other)
    coreheim.lose("Griet")
    Played(other, coreheim.path).lose("Wim")
    assert "both copies are kept: 1 battle (The River Watch v The Grave Shift)" in carry(other, club)
    carry(club, other)
    assert carry(other, club) == carry(club, other) == "Here already: 2 battles."
    assert losses(club) == losses(other) == [["Griet"], ["Wim"]]


def warbands(club):
    return {each.title: Home.at(club, each, visitor(club)) for each in club.store.listings("warband", None)}


def test_a_warband_whose_name_is_taken_comes_in_under_another_and_still_follows_its_source(club, other):
    name, _, resident = "The River Watch", shelve(visitor(club)), shelve(visitor(other))
    assert f"the file's is here as {name} 2" in carry(club, other)
    assert carry(club, other) == "Here already: 1 warband."
    assert carry(other, other) == "Here already: 2 warbands."
    beside = type(other)(type(other.store)(other.store.database))  # a server that is running meanwhile
    for dead in ("Wim", "Griet"):
        assert dead in warbands(beside)[f"{name} 2"].fighters
        warbands(club)[name].do("bury", fighter=dead)
        assert carry(club, other).startswith(f"Brought up to date: 1 warband ({name} 2)")
        has_him = {title: dead in home.fighters for title, home in warbands(beside).items()}
        assert has_him == {name: True, f"{name} 2": False}
    assert warbands(other)[name].path == f"/w/{resident}" and len(contents(other)["warbands"]) == 2


def test_a_warband_that_changed_in_both_places_is_kept_under_two_names(club, other):
    name = "The River Watch"
    shelve(visitor(club))
    carry(club, other)
    warbands(club)[name].do("bury", fighter="Wim")
    warbands(other)[name].do("bury", fighter="Griet")
    carry(club, other)
    carry(other, club)
    for place, dead in ((club, ["Wim", "Griet"]), (other, ["Griet", "Wim"])):
        assert [home.roster.dead[0].name for _, home in sorted(warbands(place).items())] == dead


def test_rules_whose_name_is_taken_come_in_under_another(club, other):
    for place, text in ((club, FENS), (other, FENS.replace("= 9", "= 8"))):
        visitor(place).post("/rulesets", json={"pasted": text})
    assert "is here as Fenland League 2" in carry(club, other)
    assert carry(club, other) == "Here already: 1 set of club rules."


def test_an_imported_battle_keeps_its_question_and_rolls_the_same_dice(club, coreheim, other):
    coreheim.lose("Wim")
    coreheim.do("onward")
    for row in coreheim.rows:
        coreheim.enter(row.who, "roll")
    carry(club, other)
    copy = Played(other, coreheim.path)
    for played in (coreheim, copy):
        while played.rows:  # the dice may leave just one distance in doubt, and that needs a yes or a no
            played.done("no" if len(played.rows) == 1 else "")
    assert len(copy.tests) > 5 and copy.tests == coreheim.tests


def test_an_import_that_fills_the_disk_leaves_nothing_in(club, other):
    for _ in range(6):
        Played(club, "coreheim", "river-watch", "grave-shift")
    client, database = visitor(other), other.store.database
    database.rows(f"PRAGMA max_page_count = {database.rows('PRAGMA page_count')[0][0] + 6}")  # room for a few
    response = imported(client, visitor(club).get("/backup").content)
    assert (response.status_code, contents(other)["battles"]) == (507, [])
    assert "has not happened. The disk is full." in response.text
    database.rows("PRAGMA max_page_count = 100000")
    assert carry(club, other).startswith("Added: 6 battles")


def test_the_bin_gives_back_travels_in_a_backup_and_erases_only_what_is_in_it(club, coreheim, other):
    key, client = coreheim.listing.id, coreheim.client
    tend(client, key, "forget")
    tend(client, key, "delete")
    carry(club, other)
    assert "The bin: 1" in words(visitor(other).get("/"))
    tend(client, key, "bring_back")
    assert "River Watch" in coreheim.page()
    tend(visitor(other), key, "forget")
    assert contents(other)["battles"] == []


def test_a_garbled_event_is_set_aside_and_all_else_recovered(club, coreheim, other):
    coreheim.lose("Wim", "Griet")
    club = garble(club, key := coreheim.listing.id, 5)
    assert visitor(club).get(coreheim.path).status_code == 410
    assert "Damaged, and set aside" in words(visitor(club).get("/"))
    assert carry(club, other) == "Damaged, and set aside: 1 battle (The River Watch v The Grave Shift)."
    recovered = Played(other, tend(visitor(other), key, "salvage").headers["location"])
    assert (recovered.fighter("Wim").out, recovered.fighter("Griet").out) == (False, True)
    assert [tend(visitor(club), key, do).status_code for do in ("delete", "forget")] == [204, 204]
    assert contents(club)["battles"] == []


def test_a_garbled_warband_spoils_no_page_and_a_backup_mends_it(club, coreheim):
    key, saved = shelve(coreheim.client), contents(club)
    club = garble(club, key, 1)
    setting_up = Played(club, "coreheim")
    assert "Side 1" in setting_up.page() and "set aside" in words(setting_up.client.get("/"))
    assert "Mended from the file's copy: 1 warband" in imported(visitor(club), json.dumps(saved)).text
    assert contents(club)["warbands"] == saved["warbands"]


@pytest.mark.parametrize("rubbish", [b'"\xff', b'"x"x', b"\0\0\0"])
def test_a_garbled_line_in_a_file_spoils_one_record_until_a_sound_file_comes(club, coreheim, other, rubbish):
    shelve(coreheim.client)
    coreheim.lose("Wim")
    said = imported(visitor(other), coreheim.client.get("/backup").content.replace(b'"Wim is out', rubbish)).text
    assert "Added: 1 warband" in said and "set aside: 1 battle (The River Watch v The Grave Shift)" in said
    assert "Mended" in carry(club, other) and losses(other) == [["Wim"]]


@pytest.mark.parametrize("newline", [b"\n", b""])
def test_a_file_that_is_cut_short_is_refused(coreheim, other, newline):
    response = imported(visitor(other), coreheim.client.get("/backup").content[:-200].replace(b"\n", newline))
    assert (response.status_code, "cut short" in response.text) == (422, True)


def test_a_members_shelf_moves_with_the_hosts_backup_and_his_link_brings_it_back(club, member, other):
    key = shelve(member)
    assert "Members' shelves hold 1 warband" in carry(club, other)
    assert key not in visitor(other).get("/").text
    link = html.unescape(re.search(r'class="small address">([^<]*)', visitor(other).get("/members").text)[1])
    new_phone = visitor(other, LAN)
    assert key in new_phone.get(link).text
    assert (new_phone.get(f"/w/{key}").status_code, new_phone.get("/members").status_code) == (200, 403)


def test_a_member_takes_over_nothing_by_importing_it(club, coreheim, member):
    key = shelve(coreheim.client)
    tend(coreheim.client, coreheim.listing.id, "delete")
    before, file = [club.store.listing(key), coreheim.listing], contents(club)
    file["battles"][0] |= {"deleted": False, "owner": "host"}
    file["warbands"][0] |= {"owner": "another"}
    for _ in range(2):
        imported(member, json.dumps(file))
    assert [club.store.listing(key), coreheim.listing] == before
    assert [len(member.get("/backup").json()[kind]) for kind in ("battles", "warbands")] == [1, 1]
    assert tend(member, key, "delete").status_code == 403
