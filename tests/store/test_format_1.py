"""The fixtures were saved by the release that had format 1, and the expected values are what it showed of them."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from table_kit import LAN, Played, club_in, imported, visitor, words

from wavering.store.database import StoreTrouble
from wavering.store.format1 import warbands
from wavering.store.shelf import Shelf

STORED = Path(__file__).parent.parent / "stored"
BACKUP = (STORED / "format-1-questions.json").read_bytes()
COOKIE = "member=yuYsX8CCVKhVzVd735Z7bA.45f8e60389867ec49549ea6b778b2c23be18f86b434d58edbea8f9c11ed0266f"


def old_database(folder, *changes):
    with closing(sqlite3.connect(folder / "wavering.sqlite")) as db:
        db.executescript(";".join([(STORED / "format-1-questions.sql").read_text(encoding="utf-8"), *changes]))
    return folder


@pytest.fixture
def migrated(tmp_path):
    return club_in(old_database(tmp_path))


@pytest.fixture(params=["database", "backup"])
def either(request, tmp_path):
    if request.param == "database":
        return club_in(old_database(tmp_path))
    imported(visitor(club := club_in(tmp_path)), BACKUP)
    return club


def battle(club, name):
    (listing,) = (each for each in club.store.listings("battle", None) if each.title.startswith(f"{name} v Foes"))
    return Played(club, f"/b/{listing.id}")


def test_each_battle_resumes_at_its_question_with_its_ticks(either):
    def asked(name):
        played = battle(either, name)
        return [row.who + "*" * bool(played.match.entries.get(f"{row.key}:tap")) for row in played.rows]

    expected = {
        "Ticked": ["Leader", "Lefty*", "Fighter 2*", "Fighter 3"],
        "Rewound": ["Leader", "Fighter 1", "Fighter 2", "Fighter 3"],
        "Quarrelling": ["what the Orc does about it"],
        "Rallying": ["Fighter 2"],
        "Called": ["Fighter 1"],
        "Overtime": ["a fifth round (3+)"],
    }
    assert {name: asked(name) for name in expected} == expected


def test_dice_that_waited_on_a_distance_are_the_same_dice(migrated):
    played = battle(migrated, "Measuring")
    assert [(row.kind, row.who) for row in played.rows] == [("check", "Fighter 1"), ("check", "Fighter 2")]
    played.done()
    assert played.tests == [(1, "panic", "Fighter 1", 5, False), (1, "panic", "Fighter 2", 4, False)]


def test_there_is_one_event_for_each_old_one_and_the_order_is_kept(either):
    new = visitor(either).get("/backup").json()["battles"]
    old = json.loads(BACKUP)["battles"]
    assert [(b["game"], len(b["events"])) for b in new] == [(b["game"], len(b["events"])) for b in old]
    assert len({each["seed"] for each in new}) == len(old)


def test_a_dead_leader_still_waits_for_his_successor(either):
    (kept,) = Shelf(either.store, "host").all()
    assert ([e.name for e in kept.now.roster.dead], kept.now.heirs()) == (["Captain Orsolya"], ["Brandt", "Tilde"])


def test_an_old_backup_of_a_migrated_store_doubles_nothing(migrated):
    assert imported(visitor(migrated), BACKUP).text == "Here already: 8 battles and 1 warband."


def test_an_old_backup_of_a_warband_that_differs_is_kept_beside_it_and_named(migrated):
    said = imported(visitor(migrated), BACKUP.replace(b'"name":"Pim"', b'"name":"Pam"')).text
    assert "both copies are kept: 1 warband (The Lamplighters 2)" in said


def test_an_old_cookie_still_finds_its_shelf(migrated):
    assert "The Grave Shift" in words(visitor(migrated, LAN).get("/", headers={"cookie": COOKIE}))
    assert visitor(migrated, LAN).get("/", headers={"cookie": COOKIE[:-1] + "0"}).status_code == 403


def test_a_backup_that_the_old_release_refused_restores(club):
    said = imported(visitor(club), (STORED / "refused-backup.json").read_bytes()).text
    assert said.startswith("Added: 1 battle and 1 warband")
    assert "Pale Märgrave" in words(visitor(club).get(f"/w/{club.store.listings('warband', None)[0].id}"))


def test_a_migration_that_fails_leaves_the_old_store_as_it_was(tmp_path, monkeypatch):
    def dump():
        with closing(sqlite3.connect(tmp_path / "wavering.sqlite")) as db:
            return [*db.iterdump(), db.execute("PRAGMA user_version").fetchone()]

    def fail(_):
        raise sqlite3.OperationalError("disk I/O error")

    old_database(tmp_path)
    before = dump()
    monkeypatch.setattr(warbands, "migrated", fail)  # the battles have been moved by then
    with pytest.raises(StoreTrouble):
        club_in(tmp_path)
    assert dump() == before


def test_what_is_garbled_in_an_old_database_is_set_aside(tmp_path, other):
    rallying = "(SELECT id FROM battles WHERE title LIKE 'Rallying%')"
    club = club_in(
        old_database(
            tmp_path,
            f"UPDATE events SET event = x'7b22ff' WHERE number = 5 AND battle = {rallying}",
            "UPDATE warbands SET kept = substr(kept, 1, 300) WHERE owner = 'host'",
        )
    )
    damaged = words(visitor(club).get("/")).partition("Damaged, and set aside")[2].partition("Battles")[0]
    assert "Rallying v Foes" in damaged and damaged.count("Delete") == 2
    said = imported(visitor(other), visitor(club).get("/backup").content).text
    assert "Added: 7 battles and 1 warband" in said and "set aside: 1 battle and 1 warband" in said


def test_a_garbled_line_in_an_old_backup_spoils_one_battle(club):
    said = imported(visitor(club), BACKUP.replace(b'{"title":"Fighter 2 is marked fleeing"', b'{"tit\xff')).text
    assert "Added: 7 battles and 1 warband" in said and "set aside: 1 battle (Rallying v Foes)" in said


def counted(club, title):
    imported(visitor(club), (STORED / "format-1-counts.json").read_bytes())
    return battle(club, title)


def test_an_alliance_and_the_losses_at_which_a_warband_held_still_count(club):
    played = counted(club, "Allied")
    states = [(sorted(w.allies), w.state.held_at, w.conditions) for w in played.battle.warbands]
    assert states == [(["Friends"], 2, ()), ([], None, ()), (["Allied"], None, ())]
    played.do("due", side=0)
    assert (played.clock.round, played.rows) == (3, [])
    played.lose("Fighter 3")
    played.do("due", side=0)
    assert [(row.test.kind, row.who) for row in played.rows] == [("rout", "Leader")]


@pytest.mark.parametrize(("game", "braver"), [("coreheim", 4), ("mordheim", 6), ("wyrdcry-early", 4)])
def test_a_count_that_was_asked_for_a_hero_is_still_asked(club, game, braver):
    played = counted(club, f"Leaderless {game}")
    assert "Nothing is left to ask" not in played.page()
    played.do("heroes", side=0, value=braver)
    assert [row.who for row in played.rows] == ["Hero"]
