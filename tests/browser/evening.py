"""The evening that the guide describes. Run this file to take the pictures of the guide and the README again."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright
from screens import LAUNCH, PHONE, Phone, Server

from wavering.web.rendering import HERE

PICTURES = HERE / "static/guide"
FOR_THE_README = Path(__file__).parents[2] / "docs/companion.webp"
WEBP = {"quality": 50, "method": 6}
WARDENS, COURT, FERRYMEN, HOUSEHOLD = "The Ash Wardens", "The Tallow Court", "The Ferrymen", "The Pale Household"


def play(phone):
    """Stops at each screen. Where the guide has a picture of it, gives that picture's name, its top and its bottom."""
    yield from _mordheim(phone)
    phone.tap("‹ Shelf")
    yield None
    yield from _wyrdcry(phone)


def _press(phone, name):
    phone.touch(phone.page.get_by_role("button", name=name, exact=True))


def _mordheim(phone):
    find = phone.page.locator
    phone.choose_game("Mordheim")
    yield "sides", phone.within("Side 1"), phone.within("Side 1")
    phone.tap(WARDENS, "Side 1")
    phone.tap(COURT, "Side 2")
    yield None
    phone.tap(f"Start: {WARDENS}")
    phone.tap("Menu")
    yield None
    phone.tap("Menu")
    phone.tap("Fear tests")
    phone.fail("Ewald")
    yield "tests", find("#question"), find("#question")
    phone.tap("Done")
    phone.touch(phone.page.get_by_role("link", name="Attack with Captain Roswitha"))
    phone.tap("Master Wick", find("main"))
    find(".shares-key").wait_for(timeout=90_000)
    yield "attack", find("main"), phone.within("The result")
    phone.tap("No effect", "The result")
    phone.mark("Old Benno")
    phone.tap("Liesl", phone.card("Liesl"))
    yield None
    phone.tap("Out of action", phone.card("Liesl"))
    yield "board", find("#clock"), phone.card("Liesl")
    phone.mark("Ewald")
    phone.tap("Round 1")
    yield None
    phone.tap("Round 1")
    phone.tap("Next turn: test")
    yield "rout", find("#question"), find("#question")
    phone.tap("Failed")

    afterwards = phone.within(f"{WARDENS}: afterwards")
    for face in (2, 4, 1):
        _press(phone, f"Ewald rolled {face}")
    yield "injuries", afterwards, afterwards.get_by_label("Old Benno was felled by")
    for face in (5, 6, 2):
        _press(phone, f"Old Benno rolled {face}")
    phone.tap("Master Wick", phone.page.get_by_role("group", name="Who felled Old Benno?"))
    phone.tap("Recovered", afterwards)
    phone.tap("Keep for the next battle", afterwards)
    yield "shelf", find("main"), phone.within("Injuries")


def _wyrdcry(phone):
    phone.choose_game("Wyrdcry 1.0")
    phone.tap(FERRYMEN, "Side 1")
    phone.tap(HOUSEHOLD, "Side 2")
    phone.pick("Which scenario", "hunt")
    phone.tap(f"Start: {FERRYMEN}")
    _press(phone, "Activate Captain Marit")
    phone.tap("Osric", phone.card("Osric"))
    _press(phone, "Health left: 9 \N{MINUS SIGN}5")
    phone.tap("Osric", phone.card("Osric"))
    yield "card", phone.page.locator("#fighters-0"), phone.card("Osric").locator(".profile")
    phone.tap(FERRYMEN, "Score")
    phone.tap("+ Liesl", "Score")
    phone.tap(FERRYMEN, "Score")
    yield "score", phone.within("Score"), phone.within("Score")
    phone.tap("End round")
    yield None
    for name in ("Warrior", "Warrior", "Marksman", "Marksman", "Nip"):
        phone.mark(name)
    yield None
    phone.tap("End round:")
    yield None


def _photograph(page, **how):
    page.evaluate("scrollTo(0, 0)")
    return Image.open(BytesIO(page.screenshot(animations="disabled", **how))).convert("RGB")


def _between(page, top, bottom, margin=6):
    size = page.viewport_size
    page.set_viewport_size(size | {"height": 3000})  # so that the buttons at the foot cover nothing
    page.evaluate("scrollTo(0, 0)")
    first, last = top.bounding_box(), bottom.bounding_box()
    height = last["y"] + last["height"] - first["y"] + 2 * margin
    picture = _photograph(page, clip={"x": 0, "y": first["y"] - margin, "width": size["width"], "height": height})
    page.set_viewport_size(size)
    return picture


def _side_by_side(screens, gap=24):
    width, height = screens[0].size
    row = Image.new("RGBA", ((width + gap) * len(screens) - gap, height))
    for place, screen in enumerate(screens):
        row.paste(screen, (place * (width + gap), 0))
    return row


def take_pictures(phone):
    screens = {}
    for name, top, bottom in filter(None, play(phone)):
        screens[name] = _photograph(phone.page)
        _between(phone.page, top, bottom).save(PICTURES / f"{name}.webp", **WEBP)
    _side_by_side([screens[name] for name in ("board", "attack", "rout")]).save(FOR_THE_README, **WEBP)


if __name__ == "__main__":
    with TemporaryDirectory() as data, sync_playwright() as playwright:
        server = Server(data)
        try:
            context = playwright.chromium.launch(**LAUNCH).new_context(**PHONE | {"device_scale_factor": 1.5})
            take_pictures(Phone(context.new_page(), server.url))
        finally:
            server.kill()
