"""A question fits a phone, and real dice go in quickly."""

import pytest
from playwright.sync_api import expect

WARDENS = "The Ash Wardens"
RATS = """Name,Ld,Count,Role,Warband
Skritch Poisontail,7,1,leader,The Gnawers
Nelkit Vermintooth,6,1,hero,The Gnawers
Swivik Gutterblade,6,1,hero,The Gnawers
Quiknaw Plaguegash,6,1,hero,The Gnawers
Rotek Doomwhisker,4,1,hero,The Gnawers
Snikil Blackfang,4,1,hero,The Gnawers
The Stabbers,5,5,henchman,The Gnawers
The Slingers,5,3,henchman,The Gnawers
"""


@pytest.fixture
def phone(server, pick_up):
    phone = pick_up(server.url)
    phone.page.set_viewport_size({"width": 390, "height": 800})
    return phone


def within_reach(phone, selector):
    """A finger can land on each of these with no scrolling."""
    phone.page.wait_for_function(
        """(selector) => [...document.querySelectorAll(selector)].filter((c) => c.checkVisibility()).every((c) => {
            const { left, width, top, bottom } = c.getBoundingClientRect();
            return [top + 2, bottom - 2].every((y) => c.contains(document.elementFromPoint(left + width / 2, y)));
        })""",
        arg=selector,
        timeout=5000,
    )


@pytest.mark.parametrize("others", [[WARDENS], [WARDENS, WARDENS]])
def test_fourteen_fear_tests_fit_a_phone(phone, others):
    phone.choose_game("Mordheim")
    phone.tap("Paste a roster", "Side 1")
    phone.fill("roster's text", RATS, "Side 1")
    phone.tap("Read it", "Side 1")
    phone.tap("The Tallow Court", "Side 2")
    for side, name in enumerate(others, 3):
        phone.tap("+ Another warband")
        phone.tap(name, f"Side {side}")
    phone.tap("Start: The Gnawers")
    with phone.within_taps(4):
        phone.tap("Fear tests")
        band = phone.page.locator(".band").first
        assert (band.locator(".tick").count(), band.locator(".target").count()) == (14, 4)
        within_reach(phone, "#question :is(.tick > label, .band > summary, .dock > button)")
        for name in ("The Stabbers", "The Slingers"):
            tops = {band.locator(".tick", has_text=f"{name} {each}").bounding_box()["y"] for each in (1, 2, 3)}
            assert len(tops) == 1
        assert min(button.bounding_box()["width"] for button in band.locator(".tick > label").all()) >= 36
        phone.fail("Rotek", "The Stabbers 4")
        phone.tap("Done")
    phone.sees("Fear test failed Rotek Doomwhisker The Stabbers 4", "What just happened")


def test_the_reasons_for_a_number_are_one_tap_away(phone):
    phone.begin("Mordheim", WARDENS, "The Tallow Court")
    phone.tap("Fear tests")
    phone.lacks("(42%)")
    phone.tap("\u22646")
    phone.sees("6 or less (42%), or 8 or less within 6 inches of Captain Roswitha (72%). If it fails")


def test_two_dice_take_two_taps(phone):
    phone.begin("Mordheim", WARDENS, "The Tallow Court")
    for _ in range(3):
        phone.mark("Gateman")
    phone.tap("Next turn: test")
    within_reach(phone, "#question form button")
    for faces, follows in (((1, 1), "Rout test passed"), ((6, 3), "The Tallow Court wins")):
        with phone.within_taps(2):
            for face in faces:
                phone.touch(phone.page.get_by_role("button", name=f"Rolled {face}"))
        phone.sees(follows)
        phone.tap("Undo")  # the dice are still in their field, and the next throw takes their place


def test_a_batch_is_typed_straight_through_under_a_keyboard(phone):
    phone.begin("Wyrdcry, early edition", "The Lamplighters", "The Barrow Court")
    for card in ("Pim", "Brandt", "Warrior", "Warrior"):
        phone.mark(card)
    phone.tap("End round:")
    phone.tap("Failed")
    with phone.within_taps(3):
        phone.tap("Enter or roll")
        phone.touch(phone.page.get_by_label("Captain Orsolya's dice"))
        phone.page.set_viewport_size({"width": 390, "height": 330})
        # An Enter out of habit must not leave a fighter out, and give the next one's die to another.
        for name, keys in (("Captain Orsolya", "6"), ("Tilde", "1\n"), ("Marksman 1", "2"), ("Marksman 2", "5")):
            expect(phone.page.get_by_label(f"{name}'s dice")).to_be_focused()
            within_reach(phone, "[data-die]:focus, #question .dock > .primary")
            phone.page.keyboard.type(keys)
        expect(phone.page.locator("[data-die]:focus")).to_have_count(0)
        phone.tap("Done")
    assert phone.page.locator(".news .failed .result b").all_inner_texts() == ["Tilde", "Marksman 1"]


def test_dice_that_are_typed_just_before_a_reload_are_kept(phone):
    phone.begin("Mordheim", WARDENS, "The Tallow Court")
    phone.tap("Fear tests")
    phone.tap("Enter or roll")
    phone.page.route("**/do", lambda route: route.abort())  # so that nothing from this page arrives
    phone.page.locator("[data-die]").first.fill("3 4")
    phone.page.goto("about:blank")
    phone.page.unroute("**/do")
    phone.page.go_back()
    phone.settle()
    phone.page.reload()
    phone.settle()
    assert phone.page.locator("[data-die]").first.input_value() == "3 4"
