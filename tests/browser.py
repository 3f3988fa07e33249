"""The demo in Chromium, driven as a player would. `python -m tests.browser` retakes the README's screenshot."""

import io
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
PHONE = {"width": 390, "height": 844}
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


class Screen:
    def __init__(self, page):
        self.page = page

    def be(self, player):
        self._acting(lambda: self.page.select_option("#viewer-picker", label=player))

    def type(self, command, **options):
        """Options are typed in the order given, so required ones come first."""
        page = self.page
        page.fill("#channel-composer-input", f"/{command}")
        page.get_by_role("option").filter(has_text=re.compile(rf"/{command}(?![a-z])")).first.click()
        for name, value in options.items():
            field = page.locator(f'.command-option-input[data-option="{name}"]')
            if not field.count():
                page.click(".command-ghost")
                page.get_by_role("option").filter(has_text=re.compile(f"^{name}")).first.click()
            field.fill(str(value))
            page.wait_for_timeout(400)  # the page asks for suggestions once typing pauses
            self._wait_until_drawn()
            offered = page.locator("[role=option]:visible").filter(has_text=str(value))
            if offered.count():
                offered.first.click()
        self._acting(lambda: page.click("#send-message"))

    def press(self, label):
        button = self.page.locator("#channel-message-list").get_by_role("button", name=re.compile(f"^{label}"))
        self._acting(button.last.click)

    def choose(self, prompt, label):
        self.page.locator("#channel-message-list").get_by_role("combobox", name=re.compile(f"^{prompt}")).last.click()
        self._acting(self.page.locator("[role=option]:visible").filter(has_text=label).first.click)

    def fill(self, **fields):
        """Fill in the open form's boxes and menus, and send it."""
        form = self.page.locator("#modal-root")
        for name, value in fields.items():
            field = form.locator(f'[data-custom-id="{name}"]')
            menu = field.get_by_role("combobox")
            if menu.count():
                menu.click()
                field.get_by_role("option").filter(has_text=value).first.click()
                if field.get_by_role("listbox").is_visible():  # a menu of several stays open
                    menu.click()
            else:
                field.locator("input, textarea").fill(str(value))
        self._acting(form.get_by_role("button", name="Submit").click)

    @property
    def text(self):
        return self.page.inner_text("#channel-message-list")

    def _acting(self, act):
        with self.page.expect_response(lambda response: response.request.method == "POST"):
            act()
        self._wait_until_drawn()
        self.page.evaluate("document.querySelector('#channel-timeline').scrollTop = 1e6")

    def _wait_until_drawn(self):
        self.page.wait_for_function("() => window.simcordPreview.ready")


@contextmanager
def demo(viewport=PHONE, scale=1):
    """Ends the demo with Ctrl-C, and checks that it went quietly."""
    command = [Path(sys.executable).with_name("titas"), "demo", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"http://127\.0\.0\.1\S+", process.stdout.readline())[0]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
                page = browser.new_page(viewport=viewport, device_scale_factor=scale)
                page.set_default_timeout(60_000)
                page.goto(address)
                page.wait_for_selector("text=Welcome aboard")
                yield Screen(page)
            process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=60)[1], process.returncode) == ("", 0)
        finally:
            process.kill()


def hit_the_guard(screen):
    """The demo's dice are real, so this may take several shots."""
    while "Choose the wound" not in screen.text:
        screen.press("Attack")
        screen.fill(target="Guard")


def open_the_episode(screen):
    screen.press("Help")
    screen.press("Run The Eleven Days")
    screen.choose("Open…", "Saltby Green")
    screen.press("Set the scene")
    screen.press("Reveal to the table")


def _picture():
    """Three phones side by side: /help, an attack and the story so far."""
    with demo(PHONE | {"height": 955}, scale=1.25) as screen:  # the demo's own toolbar takes 111 pixels
        phone = screen.page.locator("#channel-layout")

        def shoot():
            screen.page.mouse.move(0, 0)
            return phone.screenshot()

        screen.be("Dev")
        open_the_episode(screen)
        screen.type("call", using="Perception", difficulty=15)
        screen.be("Ada")
        screen.type("help")
        shots = [shoot()]
        screen.press("Say")
        screen.fill(text="Stand away from that door, mister.")
        hit_the_guard(screen)
        shots.append(shoot())
        screen.press("Cosmetic")
        screen.be("Dev")
        screen.type("session end", title="The Eleven Days", summary="Saltby got its Thursday back.")
        screen.press("Title")
        screen.fill(ends="Who sold the time machine?\nWho put the key in the fish?")
        screen.be("Ben")
        screen.type("help")
        screen.press("Previously")
        shots.append(shoot())
    images = [Image.open(io.BytesIO(shot)) for shot in shots]
    step = images[0].width + 12
    picture = Image.new("RGB", (3 * step - 12, images[0].height))
    for index, image in enumerate(images):
        picture.paste(image, (index * step, 0))
    return picture


if __name__ == "__main__":
    _picture().save("docs/demo.png", optimize=True)
