"""A companion to test against, and a phone that counts its taps."""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True, "device_scale_factor": 2}
LAUNCH = {
    "executable_path": os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser"),
    "args": ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
}
_PAST_A_DOUBLE_TAP = 420


class Server:
    """`wavering serve` in a process of its own."""

    def __init__(self, data, *options):
        self._command = [sys.executable, "-m", "wavering", "serve", "--data", str(data), *options]
        self.port = 0
        self.start()

    def start(self):
        self.process = subprocess.Popen([*self._command, "--port", str(self.port)], stdout=subprocess.PIPE, text=True)
        self.said = "".join(iter(self.process.stdout.readline, "Ctrl-C stops it.\n"))
        self.url, self.port = re.search(r"http://127.0.0.1:(\d+)/", self.said).group(0, 1)

    def kill(self):
        self.process.send_signal(signal.SIGKILL)
        self.process.communicate()


class Phone:
    def __init__(self, page, url):
        self.page, self.taps, self.errors = page, 0, []
        self._last, self.agrees, self.asked = None, True, []
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("dialog", self._answer)
        page.goto(url)
        self.settle()

    def _answer(self, dialog):
        self.asked.append(dialog.message)
        dialog.accept() if self.agrees else dialog.dismiss()

    def settle(self):
        self.page.wait_for_selector("body[aria-busy=false] #page main", timeout=60_000)

    def within(self, region):
        return self.page.get_by_role("region", name=region) if isinstance(region, str) else region or self.page

    def tap(self, words, region=None):
        """Tap the first control on screen whose words start so."""
        controls = self.within(region).locator("button, a, summary, label").filter(visible=True)
        self.touch(controls.filter(has_text=re.compile(rf"^\s*{re.escape(words)}")).first)

    def touch(self, control):
        control.scroll_into_view_if_needed()
        if self._last and _overlap(self._last, control.bounding_box()):
            self.page.wait_for_timeout(_PAST_A_DOUBLE_TAP)
        control.evaluate("(control) => control.addEventListener('click', () => (window.tapped = true))")
        for _ in range(4):  # a tap is refused for a moment after its target has changed
            self.page.evaluate("window.tapped = false")
            self._last = control.bounding_box()
            control.tap()
            if self.page.evaluate("window.tapped"):
                break
            self.page.wait_for_timeout(_PAST_A_DOUBLE_TAP)
        self.taps += 1
        self.settle()

    @contextmanager
    def within_taps(self, most):
        before = self.taps
        yield
        assert 0 < self.taps - before <= most

    def pick(self, label, value):
        self.page.get_by_role("combobox", name=label).first.select_option(value)
        self.settle()

    def fill(self, label, value, region=None):
        self.within(region).get_by_label(label).filter(visible=True).first.fill(str(value))

    def sees(self, words, region=None):
        expect(self.within(region or self.page.locator("body")).first).to_contain_text(
            words, use_inner_text=True, timeout=15_000
        )

    def lacks(self, words):
        expect(self.page.locator("#page")).not_to_contain_text(words, use_inner_text=True)

    def choose_game(self, title):
        button = self.page.get_by_role("button", name=title, exact=True)
        if not button.is_visible():
            self.tap("Older editions")
        self.touch(button)

    def begin(self, game, first, second):
        self.choose_game(game)
        self.tap(first, "Side 1")
        self.tap(second, "Side 2")
        self.tap(f"Start: {first}")

    def mark(self, card, status="Out of action"):
        self.tap(card, self.page.locator(".card" if status == "Standing" else ".card:not(.out)"))
        self.tap(status, self.page.locator(".card[open]"))
        if (asked := self.page.get_by_role("dialog", name="Undying Loyalty")).count():
            self.tap("No", asked)

    def card(self, name):
        return self.page.locator(".card", has=self.page.locator("summary b", has_text=re.compile(f"^{name}$")))

    def fail(self, *names):
        for name in names:
            self.tap(name, self.page.locator("#question"))


def _overlap(one, other):
    return all(
        abs(one[at] + one[size] / 2 - other[at] - other[size] / 2) < 30
        for at, size in (("x", "width"), ("y", "height"))
    )


class FileServer:
    """A plain file server with the site under a sub-path."""

    def __init__(self, site, port=0):
        handler = partial(_Quiet, directory=site.parent)
        self._server = ThreadingHTTPServer(("127.0.0.1", port), handler)
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}/{site.name}/"
        Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def kill(self):
        self._server.shutdown()
        self._server.server_close()


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass
