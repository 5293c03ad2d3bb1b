"""Pictures for portraits, and giving one to a fighter."""

import io

from PIL import Image

from support.web import body


def photo(colour, size=(600, 400), kind="PNG", **more):
    written = io.BytesIO()
    Image.new("RGB", size, colour).save(written, kind, **more)
    return written.getvalue()


async def upload(evening, colour):
    return body(await evening.gm.client.post("/portrait-files", content=photo(colour)))["id"]


async def portray(evening, fighter, colour, alike=False):
    """No colour removes it. Gives its address."""
    portrait = colour and await upload(evening, colour)
    wanted = {"fighter": fighter, "portrait": portrait, "alike": alike}
    response = await evening.gm.post(f"/fights/{evening.fight}/portrait", wanted)
    assert response.status_code == 204, response.text
    return f"/portraits/{portrait}"
