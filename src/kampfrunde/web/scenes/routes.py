"""The list of scenes, and a scene's editor, which has the drawing tools of a fight."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Path
from fastapi.responses import HTMLResponse

from kampfrunde.campaign.history.steps import Checkpoint, Step
from kampfrunde.campaign.scenes import Scene, Scenes, without_fighters
from kampfrunde.campaign.visibility.fighters import GM, ViewerKnowledge
from kampfrunde.core.base import limits
from kampfrunde.core.base.errors import InputError
from kampfrunde.core.battlemap.model import GridWord, Map
from kampfrunde.core.schema.field_types import Lines, TextLabel
from kampfrunde.core.schema.validation import Entry, read
from kampfrunde.web.battlemap.routes import MapFile, reading_routes
from kampfrunde.web.battlemap.scene import terrain
from kampfrunde.web.http.rendering import render
from kampfrunde.web.session.dependencies import (
    RequestBody,
    RequestWords,
    SystemLibrary,
    TheFight,
    TheFights,
    TheScenes,
)
from kampfrunde.wording.words import Words

router = APIRouter()
_Extent = Annotated[int, Path(ge=1, le=limits.MAP_CELLS)]


class NewScene(RequestBody):
    copy_of: int | None = None


class SceneCommand(RequestBody):
    do: Literal["override", "undo", "redo", "describe", "delete", "restore"]
    verb: str = ""
    details: dict[str, Any] = {}
    name: str = ""
    notes: str = ""


class _About(Entry):
    title: TextLabel | None = None
    notes: Lines | None = None


def _as_the_gm_knows(battle_map: Map) -> ViewerKnowledge:
    snapshot = without_fighters(battle_map)
    step = Step(previous=None, number=0, action=0, name="", start=snapshot)
    return ViewerKnowledge(Checkpoint(step, snapshot, {}, (), (), dice_position=0), GM)


async def _of_a_scene(scene_id: int, scenes: TheScenes) -> ViewerKnowledge:
    return _as_the_gm_knows(scenes.find(scene_id).map)


async def _of_a_blank_map(grid: GridWord, width: _Extent, height: _Extent) -> ViewerKnowledge:
    return _as_the_gm_knows(Map(grid=grid, width=width, height=height))


router.include_router(reading_routes("/scene/{scene_id}", _of_a_scene, with_outlook=False))
router.include_router(
    reading_routes("/blank-map/{grid}/{width}/{height}", _of_a_blank_map, with_outlook=False)
)


@router.get("/scenes/{system}", response_class=HTMLResponse)
async def list_page(library: SystemLibrary, scenes: TheScenes, words: RequestWords) -> str:
    values = {"scenes": scenes.all(), "deleted": scenes.all(deleted=True)}
    return render("scenes/list.html", words, library=library, **values)


@router.get("/scenes/{system}/{scene_id}", response_class=HTMLResponse)
async def editor_page(
    scene_id: int, library: SystemLibrary, scenes: TheScenes, words: RequestWords
) -> str:
    values = {"id": scene_id, "scene": scenes.find(scene_id), "state": _state(scenes, scene_id)}
    return render("scenes/editor.html", words, library=library, **values)


@router.post("/scenes")
async def create(body: NewScene, scenes: TheScenes, words: RequestWords) -> int:
    blank = Scene(name=words.say("scenes.new"))
    return scenes.add(blank if body.copy_of is None else scenes.find(body.copy_of))


@router.post("/fights/{fight_id}/scene")
async def keep_map(fight: TheFight, scenes: TheScenes, words: RequestWords) -> str:
    """The map as it is now. Gives what to tell the GM."""
    if fight.state.map is None:
        raise InputError("error.no_map_in_fight")
    name = _as_a_name(words.show(fight.state.title), words)
    notes = fight.journal.encounter.file.notes or ""
    scene = read(Scene, {"name": name, "notes": notes})
    scene_id = scenes.add(scene.model_copy(update={"map": fight.state.map}))
    return words.say("scenes.kept", name=scenes.find(scene_id).name)


@router.post("/scene/{scene_id}")
async def act(scene_id: int, command: SceneCommand, scenes: TheScenes) -> dict[str, Any]:
    if command.do == "override":
        scenes.edit(scene_id, command.verb, command.details)
    elif command.do == "describe":
        scenes.describe(scene_id, command.name, command.notes)
    elif command.do in ("undo", "redo"):
        scenes.reverse(scene_id, redo=command.do == "redo")
    else:
        scenes.set_deleted(scene_id, command.do == "delete")
    return _state(scenes, scene_id)


@router.post("/scene/{scene_id}/map-file")
async def upload(
    scene_id: int,
    file: Annotated[MapFile, Depends()],
    scenes: TheScenes,
    fights: TheFights,
    words: RequestWords,
) -> dict[str, Any]:
    """An encounter file also gives its title and notes, where the GM has written none."""
    given, storing = await file.read(scenes.find(scene_id).map, fights.campaign)
    about, scene = read(_About, given.about), scenes.find(scene_id)
    with storing:
        scenes.edit(scene_id, "map", given.details)
    name, notes = scene.name, scene.notes or about.notes or ""
    if about.title and name.rstrip(" 0123456789") == words.say("scenes.new"):
        name = scenes.free_name(_as_a_name(words.show(about.title), words))
    scenes.describe(scene_id, name, notes)
    return _state(scenes, scene_id) | {"name": name, "notes": notes}


def _as_a_name(title: str, words: Words) -> str:
    return title[: limits.NAME_CHARACTERS].strip() or words.say("scenes.new")


def _state(scenes: Scenes, scene_id: int) -> dict[str, Any]:
    version = terrain(scenes.find(scene_id).map)["version"]
    return {"terrain": version} | scenes.can_reverse(scene_id)
