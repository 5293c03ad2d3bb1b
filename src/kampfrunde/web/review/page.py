"""A review as a page, and as a file."""

from contextlib import suppress
from typing import Any

from kampfrunde.core.base.errors import NotFound
from kampfrunde.web.http.rendering import render
from kampfrunde.web.review.backdrop import MEDIA_TYPE
from kampfrunde.web.review.fighters import entries, line_up
from kampfrunde.web.review.reviews import Review
from kampfrunde.web.review.single_file import data_address, self_contained
from kampfrunde.web.session.jobs import Job
from kampfrunde.wording.words import Words


async def page(review: Review, with_curve: bool, words: Words, address: str, **frame: Any) -> str:
    """It does not wait for the curve. `frame` says where the page is shown."""
    is_ready = not with_curve or await review.has_curve()
    chart = await review.chart(with_curve and is_ready, words)
    frame["is_pending"] = not is_ready
    count = len((await review.replay(words)).backdrops)
    pictures = [f"{address}/picture/{each}" for each in range(count)]
    return await _rendered(review, words, pictures, {}, chart=chart, address=address, **frame)


async def as_file(review: Review, with_curve: bool, words: Words) -> str:
    pictures = []
    for backdrop in (await review.replay(words)).backdrops:
        pictures.append("")
        with suppress(NotFound):  # The map is still of use without its picture.
            pictures[-1] = data_address(MEDIA_TYPE, await review.picture(backdrop))
    chart = await review.chart(with_curve, words)
    # Without the campaign's stamp, which is of no use away from the server.
    frame = {"place": "file", "is_pending": False, "campaign_stamp": str}
    portraits = {at: data_address(*each) for at, each in (await review.portraits()).items()}
    page = await _rendered(review, words, pictures, portraits, chart=chart, **frame)
    for address, data in portraits.items():
        page = page.replace(f'<img src="{address}"', f'<img src="{data}"')
    return self_contained(page)


async def _rendered(
    review: Review, words: Words, pictures: list[str], inlined: dict[str, str], **values: Any
) -> str:
    """`inlined` has what a file holds in place of each portrait's address."""
    story, facts, replay = await review.story(), await review.facts(), await review.replay(words)
    knowledge = story.knowledge

    def work() -> str:
        portraits, others = entries(facts)
        return render(
            "review/page.html",
            words,
            for_gm=review.viewer.gm,
            title=knowledge.snapshot.title if review.viewer.gm else None,
            system=knowledge.snapshot.system,
            facts=facts,
            portraits=portraits,
            others=others,
            line_up=line_up(facts),
            sheets={it.handle: knowledge.sheets[key] for key, it in knowledge.figures.items()},
            replay=replay.data | {"pictures": pictures, "portraits": inlined},
            **values,
        )

    return await Job().run(work)
