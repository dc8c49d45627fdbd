"""A whole battle of Wyrdcry 1.0, between an export of the builder and a file of the phone app."""

import json

from playwright.sync_api import expect

from wavering.reading import files

FERRYMEN, PACK = "The Ferrymen", "Gutter Pack"
RATS = [("assassin-adept", "Skrit"), ("black-skaven", "Gnash"), ("night-runner", "Twitch"), ("night-runner", "Scab")]
APP_FILE = {
    "format": "fantasy-city-warbands",
    "version": 3,
    "warband": {
        "id": "gutter",
        "game": "wyrdcry",
        "factionId": "clan-eshin",
        "name": PACK,
        "picks": {},
        "fighters": [{"instanceId": name, "fighterId": kind, "name": name, "wargear": []} for kind, name in RATS],
    },
}


def test_a_battle_through_wavering_to_a_withdrawal(phone):
    phone.lacks("Wyrdcry 0.5")
    phone.choose_game("Wyrdcry 1.0")
    exports = files.examples()["ferrymen"].read_bytes(), json.dumps(APP_FILE).encode()
    for side, content, name in zip(("Side 1", "Side 2"), exports, (FERRYMEN, PACK), strict=True):
        upload = {"name": "warband.json", "mimeType": "application/json", "buffer": content}
        phone.within(side).locator("[type=file]").set_input_files(upload)
        phone.sees(name, side)
    phone.pick("Which scenario", "occupy")
    phone.tap(f"Start: {FERRYMEN}")
    for card in ("Warrior", "Warrior", "Marksman", "Marksman"):
        phone.mark(card)
    phone.tap("End round")
    phone.sees("Round 2")  # four of eight is not enough
    phone.mark("Nip")
    phone.tap("End round", f"{FERRYMEN}: morale")
    phone.sees("Bravery tests")
    phone.fail("Osric")
    phone.tap("Done", phone.page.locator("#question"))
    phone.sees("Round 3")
    phone.sees("-1 Fight and Shoot")
    phone.tap("Gnash", phone.page.locator(".card"))
    phone.tap("Holding a marker", phone.page.locator(".card[open]"))
    phone.tap("End round: bravery tests ›")
    phone.tap(f"{FERRYMEN} may withdraw")
    phone.sees("If it leaves Loses")
    phone.tap("What leaving means")
    phone.sees(f"Withdrawing gives up every marker. Then {PACK} wins.")
    phone.tap("Withdraw")
    phone.sees(f"{FERRYMEN} has left the field")
    phone.sees(f"{PACK} wins")


def test_what_a_mark_far_down_the_board_brings_about_is_seen(phone):
    phone.begin("Wyrdcry 1.0", FERRYMEN, "The Pale Household")
    phone.mark("Baron Veit")
    phone.sees("so The Pale Household is wavering", phone.page.locator("#toast"))
    phone.mark("Baron Veit", "Standing")
    expect(phone.page.get_by_role("button", name="Take it back")).to_be_in_viewport()
