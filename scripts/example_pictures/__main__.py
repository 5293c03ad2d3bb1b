"""Draws them anew, from each example's own walls and terrain.

Run `PYTHONPATH=scripts python -m example_pictures`. It needs a `chromium` on the path, or
Playwright's own.
"""

import io
import shutil
import tomllib
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from example_pictures import gorge, warehouse
from example_pictures.canvas import Canvas

EXAMPLES = Path(__file__).parents[2] / "src" / "kampfrunde" / "examples"
SCENES = {"ennya-schlucht": gorge.draw, "trauma-lagerhalle": warehouse.draw}
PIXELS_PER_METRE = 64


def main() -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, draw in SCENES.items():
            ground = tomllib.loads((EXAMPLES / f"{name}.toml").read_text(encoding="utf-8"))["map"]
            canvas = Canvas(ground["width"], ground["height"])
            draw(canvas, ground)
            page.set_content(canvas.svg(PIXELS_PER_METRE))
            picture = Image.open(io.BytesIO(page.locator("svg").screenshot(timeout=0)))
            picture.convert("RGB").save(EXAMPLES / f"{name}.webp", quality=80, method=6)


main()
