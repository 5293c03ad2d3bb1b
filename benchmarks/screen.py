"""The GM's screen: from an answer to the updated screen, on a real server in real Chromium.

scripts/benchmark screen [FRACTION OF THE USUAL NUMBER OF ANSWERS AND STEPS]
"""

import platform
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, Page

from chromium import launched
from kampfrunde.api import Fight, start_journal
from kampfrunde.campaign.campaign import Campaign
from kampfrunde.formats.encounter.reading import build_encounter
from speed import ENNYA, SWORDS, TRAUMA, baseline_seconds
from support.web import running_server

SYSTEMS = {"ennya": ENNYA, "trauma": TRAUMA}
ANSWERS = 120
PAIRS = 30
EARLY_STEPS, LATE_STEPS = 50, 5000
MOST_SECONDS = 7  # for one figure; a slow machine gives fewer answers

# Gives the milliseconds from Enter on the empty line, which takes the suggestion or rolls, until
# the reply is in the page, and until the frame that shows it has been drawn.
ANSWER = """async () => {
  const main = document.querySelector("main");
  const before = main.dataset.revision;
  const started = performance.now();
  await new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (main.ariaBusy !== "false") return;
      observer.disconnect();
      resolve();
    });
    observer.observe(main, { attributeFilter: ["aria-busy"] });
    document.querySelector("#line-form").requestSubmit();
  });
  const replied = performance.now();
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  if (main.dataset.revision === before) throw new Error("The answer was not taken.");
  return [replied - started, performance.now() - started];
}"""


def store_fight(campaign: Campaign, system: str, each_side: int, life: int, steps: int) -> int:
    """Played for so many steps with digital dice. From then on a person answers everything."""
    keys = SYSTEMS[system] | {"life": life, "count": each_side, "tactics": "aggressive"}
    fighters = [keys | {"name": side, "side": side} for side in ("Red", "Blue")]
    fighters.append(fighters[0] | {"name": "Hero", "count": 1, "player": True})
    fighters[0]["count"] = each_side - 1
    data = {"system": system, "fighters": fighters, "weapons": [SWORDS[system]]}
    journal = start_journal(build_encounter(data, "Benchmark", "en"), 1, "digital", "tactics")
    fight = Fight(journal)
    while journal.checkpoint.step.number < steps:
        fight.answer()
    fight.seat(dice="typed", actions="person", defence="person")
    return campaign.add(journal)


def open_fight(browser: Browser, link: str, fight_id: int) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(link.replace("/?", f"/fights/{fight_id}?"))
    page.wait_for_selector('main[aria-busy="false"]')
    return page


def answer_in_turn(pages: list[Page], count: int) -> list[list[list[float]]]:
    """Each page's times. Taking turns, they suffer alike from whatever else the machine does."""
    deadline = time.monotonic() + MOST_SECONDS
    turns: list[list[list[float]]] = []
    while len(turns) < 2 or (len(turns) < count and time.monotonic() < deadline):
        turns.append([page.evaluate(ANSWER) for page in pages])
    for page in pages:
        page.close()
    return [list(times) for times in zip(*turns, strict=True)]


def verdict(value: float, target: float) -> str:
    return f"{'within' if value <= target else 'MISSES'} {target:g}"


def crowded(system: str, page: Page, count: int) -> None:
    # Else it is chance whether the start of the win chance's process falls among the answers.
    page.wait_for_selector("#forecast b")
    (times,) = answer_in_turn([page], count)
    drawn = [each[1] for each in times]
    slow = statistics.quantiles(drawn, n=20, method="inclusive")[-1]
    print(
        f"{system}, 40 fighters, {len(drawn)} answers: median {statistics.median(drawn):.0f} ms,"
        f" 95th percentile {slow:.0f} ms  {verdict(slow, 100)}"
        f"  (the baseline call takes {baseline_seconds() * 1e9:.0f} ns)"
    )


def long_fight(system: str, pages: list[Page], count: int, steps: int) -> None:
    """Without the wait for a frame, which would flatter the ratio."""
    early, late = (
        statistics.median(each[0] for each in times) for times in answer_in_turn(pages, count)
    )
    print(
        f"{system}, 8 fighters: median {early:.1f} ms at step {EARLY_STEPS}, {late:.1f} ms at"
        f" step {steps}: {late / early:.2f} times  {verdict(late / early, 2)}"
    )


def main(scale: float) -> None:
    late = max(EARLY_STEPS, round(LATE_STEPS * scale))
    with tempfile.TemporaryDirectory() as folder:
        with Campaign(Path(folder, "campaign.sqlite3")) as campaign:
            # Some steps in, since a TRAUMA round opens with nothing but declarations.
            crowds = {system: store_fight(campaign, system, 20, 30, 25) for system in SYSTEMS}
            pairs = {
                system: [store_fight(campaign, system, 4, 20_000, n) for n in (EARLY_STEPS, late)]
                for system in SYSTEMS
            }
        with running_server(folder) as server, launched() as browser:
            print(f"Python {platform.python_version()}, Chromium {browser.version}.")
            link = server.link
            for system in SYSTEMS:
                crowded(system, open_fight(browser, link, crowds[system]), round(ANSWERS * scale))
                pages = [open_fight(browser, link, fight_id) for fight_id in pairs[system]]
                long_fight(system, pages, round(PAIRS * scale), late)


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 1)
