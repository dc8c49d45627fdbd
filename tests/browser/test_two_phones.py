"""Battles on two screens, through an undo, a dropped link and a killed server."""

import pytest
from playwright.sync_api import expect

from wavering.reading import files

WARDENS = "The Ash Wardens"


def join(pick_up, host):
    host.tap("Menu")
    host.tap("Second phone")
    link = host.page.locator(".address").inner_text()
    host.tap("‹ Battle")
    return pick_up(link)


@pytest.mark.parametrize(
    ("game", "ours", "theirs", "cards", "ending"),
    [
        ("Coreheim", "The River Watch", "The Grave Shift", ["Wim", "Griet", "Marksman", "Marksman"], ["Failed"]),
        (
            "Wyrdcry, early edition",
            "The Lamplighters",
            "The Barrow Court",
            ["Pim", "Brandt", "Warrior", "Warrior"],
            ["Failed", "The Lamplighters may withdraw", "Withdraw and lose"],
        ),
    ],
)
def test_a_whole_battle(server, pick_up, game, ours, theirs, cards, ending):
    host, morale = pick_up(server.url), f"{ours}: morale"
    host.begin(game, ours, theirs)
    guest = join(pick_up, host)
    host.mark(cards[0])
    guest.sees("1 of", morale)
    guest.tap("Undo")
    host.sees("0 of", morale)
    host.tap("Redo")

    guest.page.context.set_offline(True)
    guest.sees("No link")
    host.mark(cards[1])
    guest.page.context.set_offline(False)
    guest.sees("2 of", morale)
    expect(guest.page.locator("#link")).to_be_hidden()

    guest.mark(cards[2])
    host.sees("3 of", morale)
    host.mark(cards[3])
    host.touch(host.within(morale).get_by_role("button", name=": test"))
    guest.sees("If it fails")
    server.kill()
    guest.sees("No link")
    server.start()
    expect(guest.page.locator("#link")).to_be_hidden()
    guest.page.reload()
    guest.settle()
    for words in ending:
        guest.tap(words)
    host.sees(f"{theirs} wins")


def test_the_loser_of_a_race_is_told_and_ticks_are_shared(server, pick_up):
    host = pick_up(server.url)
    host.begin("Coreheim", "The River Watch", "The Grave Shift")
    guest = join(pick_up, host)
    guest.page.route("**/wait?*", lambda route: None)  # news of the host's tap is still on its way
    guest.page.reload()
    guest.settle()
    host.mark("Zombie")
    guest.mark("Zombie")
    guest.sees("Someone else acted first")
    guest.sees("1 of 11 lost", "The Grave Shift: morale")
    guest.tap("OK")
    guest.tap("Fear tests")
    guest.fail("Wim")
    host.sees("FAILED")
    host.fail("Joost")
    host.tap("Done")
    for name in ("Wim", "Joost"):
        host.sees("afraid", host.card(name))


@pytest.fixture
def pair(server, pick_up):
    host = pick_up(server.url)
    host.begin("Mordheim", WARDENS, "The Tallow Court")
    return host, join(pick_up, host)


def middle(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_dice_stay_with_their_fighters_and_their_question(pair):
    host, guest = pair
    host.tap("Fear tests")
    host.tap("Enter or roll")
    host.fill("Gateman 1's dice", "6 6")
    host.fill("Gateman 2's dice", "1 1")
    field = host.page.get_by_label("Gateman 2's dice")
    top = field.bounding_box()["y"]
    guest.mark("Ewald")
    host.sees("1 of", f"{WARDENS}: morale")
    expect(field).to_be_focused()
    assert abs(field.bounding_box()["y"] - top) < 2
    expect(guest.page.get_by_label("Gateman 1's dice")).to_have_value("6 6")
    guest.tap("Done")
    host.sees("Gateman 1: too scared to charge", host.card("Gateman"))
    host.lacks("Gateman 2: too scared to charge")
    host.tap("All alone")
    host.tap("Enter or roll")
    expect(host.page.get_by_label("Gateman 1's dice")).to_have_value("")


def test_an_upload_and_a_form_outlast_the_other_screens_pick(server, pick_up):
    host = pick_up(server.url)
    host.touch(host.page.get_by_role("button", name="Coreheim", exact=True))
    guest = join(pick_up, host)
    guest.tap("Just a count", "Side 2")
    guest.fill("Models", 9, "Side 2")
    field = guest.within("Side 2").get_by_label("Models")
    top = field.bounding_box()["y"]
    host.tap("The Grave Shift", "Side 1")
    guest.sees("11 models", "Side 1")
    assert (abs(field.bounding_box()["y"] - top) < 2, field.input_value()) == (True, "9")

    with guest.page.expect_file_chooser() as picker:
        guest.tap("Upload a roster", "Side 2")
    host.touch(host.page.get_by_role("button", name="Nits is absent"))
    guest.sees("10 models", "Side 1")
    guest.page.route("**/wait?*", lambda route: None)  # a phone hears nothing while its picker is open
    for name in ("Scab", "Old Crake"):
        host.touch(host.page.get_by_role("button", name=f"{name} is absent"))
    picker.value.set_files(files.examples()["river-watch"])
    host.sees("Captain Aldert", "Side 2")


@pytest.mark.parametrize("button", ["No tests: end turn", "Undo"])
def test_one_tap_made_on_both_screens_counts_once(pair, button):
    host, guest = pair
    for _ in range(2):
        host.tap("No tests")
    guest.sees("Round 2")
    guest.page.wait_for_timeout(1100)
    spot = middle(guest.page.get_by_role("button", name=button))
    host.tap(button)
    guest.sees("The Tallow Court's turn")  # the page has been replaced under a finger that is already coming down
    guest.page.touchscreen.tap(*spot)
    guest.sees("Another screen changed this")
    guest.settle()
    host.sees(f"Round {1 if button == 'Undo' else 2}, The Tallow Court's turn")


def test_a_tap_whose_answer_is_lost_counts_once_and_blames_nobody(pair):
    host, guest = pair
    lost = []

    def lose_the_first_answer(route):
        response = route.fetch()
        route.fulfill(response=response) if lost else (lost.append(route), route.abort())

    guest.page.route("**/do", lose_the_first_answer)
    guest.tap("No tests")
    guest.sees("Round 1, The Tallow Court's turn")
    expect(guest.page.locator("#toast")).to_be_hidden()
    expect(guest.page.locator("#link")).to_be_hidden()
    host.tap("Undo")
    host.sees(f"Round 1, {WARDENS}' turn")
    assert lost


def test_a_hung_tap_says_so_and_is_sent_again(pair):
    _, guest = pair
    hung = []
    guest.page.route("**/do", lambda route: route.continue_() if hung else hung.append(route))
    guest.page.get_by_role("button", name="No tests").tap()
    expect(guest.page.locator("#slow")).to_be_visible(timeout=2000)
    guest.sees("Round 1, The Tallow Court's turn")
    expect(guest.page.locator("#link")).to_be_hidden()


def test_the_opponent_is_told_that_a_battle_was_deleted(pair):
    host, guest = pair
    spot = middle(guest.page.get_by_role("button", name="No tests"))
    host.tap("No tests")
    guest.sees("The Tallow Court's turn")
    guest.page.touchscreen.tap(*spot)
    guest.sees("Another screen changed this")
    host.tap("wavering")
    host.tap("Delete")
    guest.sees("This battle was deleted")
    expect(guest.page.locator("#toast")).to_be_hidden()


def test_a_result_counts_though_another_screen_has_just_marked_other_fighters(pair):
    host, guest = pair
    guest.touch(guest.page.get_by_role("link", name="Attack with Ewald"))
    guest.tap("Master Wick")
    guest.page.wait_for_selector(".odds")
    number = guest.page.locator("#page").get_attribute("data-number")
    host.mark("Liesl")
    guest.page.wait_for_selector(f"#page:not([data-number='{number}'])")
    guest.page.get_by_role("button", name="Out of action", exact=True).tap()
    host.sees("Ewald attacks Master Wick: out of action")
