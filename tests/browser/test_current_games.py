"""Wyrdcry 0.5 and Mordheim, the club's effects and the shelf, served and static."""

import io

from openpyxl import Workbook

from wavering import catalogue

LAMPS, COURT = "The Lamplighters", "The Barrow Court"
CELLS = [
    ["Name", "Type", "Count", "Ld", "Skills"],
    ["Hagen", "Captain", 1, 8, "Leader"],
    ["Mira", "Hero", 1, 7, "Hero"],
    ["Osk", "Hero", 1, 6, "Hero"],
    ["Spearmen", "Warrior", 6, 7, ""],
]


def test_a_battle_of_wyrdcry(phone):
    with phone.within_taps(40):
        phone.begin(catalogue.TITLES["wyrdcry"], LAMPS, COURT)
        with phone.within_taps(1):
            phone.tap("End round")
        for card in ("Pim", "Zombie", "Warrior", "Zombie", "Marksman", "Warrior"):
            phone.mark(card)
        phone.tap("End round", f"{LAMPS}: morale")
        phone.sees("wavering", f"{LAMPS}: morale")
        phone.tap("Marksman 2")
        card = phone.page.locator(".card[open]")
        phone.sees("on first activating", card)
        phone.sees("5+ (33%), or 4+ within 6 inches of Captain Orsolya (50%)", card)
        with phone.within_taps(1):
            phone.tap("Panicked", card)
        phone.sees("-1 Fight and Shoot")
        for card in ("Dire Wolf", "Brandt", "Tilde"):
            phone.mark(card)
        phone.tap("End round ›")
        phone.lacks("-1 Fight and Shoot")
        phone.tap(f"{LAMPS} may withdraw")
        phone.tap("Withdraw and lose")
    phone.sees(f"{COURT} wins")


def test_a_fifth_round_is_rolled_for_in_one_tap(phone):
    phone.begin(catalogue.TITLES["wyrdcry"], LAMPS, COURT)
    for words in ("Round 1", "4", f"{LAMPS} has the initiative", "End round"):
        phone.tap(words)
    with phone.within_taps(1):
        phone.touch(phone.page.get_by_role("button", name="Rolled 3"))
    phone.sees("Round 5")


def test_a_battle_of_mordheim_from_pasted_cells_and_the_next_under_the_successor(phone):
    def new_battle():
        phone.touch(phone.page.get_by_role("button", name=catalogue.TITLES["mordheim"], exact=True))

    with phone.within_taps(40):
        new_battle()
        phone.tap("Paste a roster", "Side 1")
        phone.fill("roster's text", "Night Hounds\n" + "\n".join("\t".join(map(str, row)) for row in CELLS), "Side 1")
        phone.tap("Read it", "Side 1")
        phone.tap("Just a count", "Side 2")
        for label, number in (("Models", 20), ("Leader's Ld", 9), ("others", 6)):
            phone.fill(label, number, "Side 2")
        phone.tap("Use these")
        phone.tap("Start: Night Hounds")
        with phone.within_taps(1):
            phone.tap("No tests")
        for card in ("Spearmen", "Spearmen", *["Fighter"] * 4):
            phone.mark(card)
        phone.sees("Rout test after 1 more loss", "Night Hounds: morale")  # a quarter of nine rounds up to three
        for card in ("Hagen", "Spearmen", "Spearmen"):
            phone.mark(card)
        phone.tap("Next turn: test", "Night Hounds: morale")
        phone.sees("\u22647 58%", "Rout test")
        phone.tap("Failed")
    phone.touch(phone.page.get_by_role("button", name="Hagen: dead"))
    phone.tap("Keep for the next battle", "Night Hounds: afterwards")
    phone.sees("Mira", "Who leads")
    phone.tap("‹ Shelf")
    new_battle()
    phone.tap("Night Hounds", "Side 1")
    phone.sees("Mira leader · Ld 7", "Side 1")
    phone.lacks("Hagen")


def test_a_workbook_and_a_builders_yaml_are_read(phone):
    book, saved = Workbook(), io.BytesIO()
    for row in CELLS:
        book.active.append(row)
    book.save(saved)
    listed = b"warband: Rats (Skaven)\nheros:\n  - hero: Skrit (Adept)\n    stats: WS4, S4, Ld7\n    rules: Leader\n"
    phone.touch(phone.page.get_by_role("button", name=catalogue.TITLES["mordheim"], exact=True))
    for side, content, count in (("Side 1", saved.getvalue(), "9 models"), ("Side 2", listed, "1 model")):
        upload = {"name": "roster", "mimeType": "application/octet-stream", "buffer": content}
        phone.within(side).locator("[type=file]").set_input_files(upload)
        phone.sees(count, side)


def test_a_clubs_banner_and_a_called_test(phone):
    phone.begin("Coreheim", "The River Watch", "The Grave Shift")
    phone.tap("Add a fighter")
    phone.tap("The club's own effects")
    phone.fill("Effect's name", "Banner")
    phone.pick("Borne by", "Joost")
    phone.fill("Better by", 1)
    phone.fill("Within inches", 6)
    phone.tap("Add the effect")
    phone.tap("‹ Battle")
    for words in ("Wim", "More", "Call for a test"):
        phone.tap(words)
    phone.sees("8+ 42% within 6 inches of Joost", phone.page.locator("#question"))
    phone.tap("Passed")
    phone.lacks("Skip this")
