import os
import re
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from chromium import launched
from support.web import running_server

HERE = Path(__file__).parent
PATIENCE_MS = 10_000
# The browser does the counting. A click that Enter or a script causes has no `detail`.
COUNTER = """
const count = () => (sessionStorage.interactions = Number(sessionStorage.interactions ?? 0) + 1);
addEventListener("click", (event) => event.detail && count(), true);
addEventListener("keydown", (event) => {
  if (["Enter", "Tab", "Escape"].includes(event.key)) count();
}, true);
"""
# The start page asks for no seed, and the tests need the same digital dice each time.
SEEDER = """
const plainFetch = fetch;
window.fetch = (url, options) => {
  if (url.startsWith("/fights/file")) url += "&seed=1";
  if (url === "/fights/example" || url.endsWith("/begin")) {
    options.body = JSON.stringify({ ...JSON.parse(options.body), seed: 1 });
  }
  return plainFetch(url, options);
};
"""
# Playwright would act on a page whose scripts have not run yet, but it waits for what is disabled.
UNTIL_LOADED = """
new MutationObserver((_, observer) => {
  observer.disconnect();
  document.documentElement.ariaDisabled = "true";
}).observe(document, { childList: true });
addEventListener("DOMContentLoaded", () => (document.documentElement.ariaDisabled = null));
"""
# Playwright's own waits poll at growing intervals, which adds up over a fight.
IDLE = """(patience) => new Promise((resolve, reject) => {
  const main = document.querySelector("main");
  const check = () => main.ariaBusy === "false" && resolve();
  new MutationObserver(check).observe(main, { attributeFilter: ["aria-busy"] });
  setTimeout(() => reject(new Error("The page stays busy.")), patience);
  setTimeout(check); // After events that the last action has queued, such as a fold's toggle.
})"""


class Tab:
    """A browser tab, used as a GM would. Each action returns when the page is idle."""

    def __init__(self, page, origin):
        self.page = page
        self.origin = origin

    def settle(self):
        self.page.evaluate(IDLE, PATIENCE_MS)

    def start(self, action):
        with self.page.expect_navigation():
            action()
        self.settle()

    def choose_dice(self, dice):
        self.page.locator(f'#seats [value="{dice}"]').dispatch_event("click")

    def upload(self, system, dice="digital", changes=None):
        text = (HERE / "encounters" / f"{system}.toml").read_text(encoding="utf-8")
        for old, new in (changes or {}).items():
            assert old in text
            text = text.replace(old, new)
        self.choose_dice(dice)
        file = {"name": f"{system}.toml", "mimeType": "text/plain", "buffer": text.encode()}
        self.start(lambda: self.page.set_input_files("#file", file))

    def example(self, name):
        self.start(lambda: self.page.click(f'[data-example="{name}"]'))

    def click(self, selector):
        self.page.click(selector)
        self.settle()

    def enter(self, text=""):
        """Types wherever the focus is."""
        self.page.keyboard.type(text)
        self.page.keyboard.press("Enter")
        self.settle()

    def accept_until(self, purpose):
        for _ in range(60):
            if self.question()["purpose"] == purpose:
                return
            self.enter()
        pytest.fail(f"No question about {purpose} came.")

    def api(self, path=""):
        address = f"{self.origin}/api/v1{urlsplit(self.page.url).path}{path}"
        return self.page.request.get(address).json()

    def question(self):
        return self.api()["questions"][0]

    def rolls(self):
        """The latest ten, oldest first."""
        return [roll["rolled"] for roll in reversed(self.api()["rolls"])]

    def life(self, fighter):
        return int(self.page.text_content(f'[data-fighter="{fighter}"] .life').split("/")[0])

    @contextmanager
    def interactions(self, expected):
        self.page.evaluate("sessionStorage.interactions = 0")
        yield
        assert int(self.page.evaluate("sessionStorage.interactions")) == expected

    def twin(self, hears_news):
        """A second tab on the same fight."""
        page = self.page.context.new_page()
        if not hears_news:
            page.route_web_socket(re.compile(r"/watch\?"), lambda _: None)
        page.goto(self.page.url)
        return Tab(page, self.origin)


@pytest.fixture(scope="module")
def link(tmp_path_factory):
    """A party and a draft outlast a test, so each file has a campaign of its own."""
    with running_server(tmp_path_factory.mktemp("campaign")) as server:
        yield server.link


# Playwright keeps an event loop running in this thread, which other tests must not inherit.
@pytest.fixture(scope="package")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with ExitStack() as stack:
        try:
            chromium = stack.enter_context(launched())
        except LookupError as error:
            # A machine that has only Python may be unable to get a browser; CI must have one.
            (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
        yield chromium


@pytest.fixture(scope="package")
def new_profile(browser):
    def opened(**options):
        context = browser.new_context(**{"locale": "en-GB"} | options)
        context.add_init_script(UNTIL_LOADED)
        return context

    return opened


@pytest.fixture(scope="module")
def faults():
    return []


@pytest.fixture(autouse=True)
def _no_faults(faults):
    """A console error or a request to another origin fails the test."""
    faults.clear()
    yield
    assert not faults


@pytest.fixture(scope="module")
def new_tab(link, new_profile, faults):
    host = urlsplit(link).netloc

    def check_address(request):
        if urlsplit(request.url).netloc != host:
            faults.append(f"request to {request.url}")

    def check_message(message):
        if message.type == "error":
            faults.append(message.text)

    @contextmanager
    def in_a_new_profile(address=link, **options):
        usual = {"viewport": {"width": 1366, "height": 768}}
        with new_profile(**usual | options, reduced_motion="reduce") as context:
            context.set_default_timeout(PATIENCE_MS)
            context.add_init_script(COUNTER + SEEDER)
            context.on("request", check_address)
            context.on("page", lambda page: page.on("websocket", check_address))
            context.on("console", check_message)
            context.on("weberror", lambda error: faults.append(str(error.error)))
            page = context.new_page()
            page.goto(address)
            yield Tab(page, f"http://{host}")

    return in_a_new_profile


@pytest.fixture(scope="module")
def _shared_tab(new_tab):
    with new_tab() as tab:
        yield tab


@pytest.fixture
def tab(_shared_tab):
    """On the start page. A new profile for each test would double the time."""
    page = _shared_tab.page
    if urlsplit(page.url).path != "/":
        page.goto(_shared_tab.origin)
    yield _shared_tab
    page.unroute_all()
    for other in page.context.pages[1:]:
        other.close()
