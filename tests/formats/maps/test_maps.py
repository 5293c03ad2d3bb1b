"""The map, the places of fighters on it, and map files."""

import json

import pytest

MAP = '\n[map]\ngrid = "hex"\nwidth = 6\nheight = 4\n'


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def uvtt(width=10, height=8, **keys):
    resolution = {"map_origin": {"x": 2, "y": 1}, "map_size": {"x": width, "y": height}}
    data = {
        "format": 0.3,
        "resolution": resolution | {"pixels_per_grid": 70},
        "line_of_sight": [points((7, 1), (7, 4.5)), points((3, 3)), points((-40, 1), (-40, 2))],
        "objects_line_of_sight": [points((3, 2), (4, 2))],
        "portals": [{"bounds": points((7, 4.5), (7, 5.5)), "closed": False, "rotation": 0}],
        "image": "",
    }
    return json.dumps(data | keys)


def with_file(files, name, keys='grid = "square"'):
    return files.duel(f"[map]\nfile = '{name}'\n{keys}", "trauma")


def test_every_key(files):
    terrain = """
        cover = [[0, 0], "5,3"]
        obstacles = [[1, 1]]
        danger = [[2, 2]]
        walls = [[[0, 1.5], [2, 1.5]]]
        doors = [{ bounds = [[2, 1], [3, 1]] }]
        windows = [[[3, 1], [4, 1]]]
    """
    start = files.load(files.duel('position = [5, 3]\nheading = "no"' + MAP + terrain))
    assert (start.fighters[1].position, start.fighters[1].heading) == ((5, 3), "NE")
    assert start.map.model_dump(mode="json") == {
        "grid": "hex",
        "width": 6,
        "height": 4,
        "cover": [[0, 0], [5, 3]],
        "obstacles": [[1, 1]],
        "danger": [[2, 2]],
        "walls": [[[0, 1.5], [2, 1.5]]],
        "doors": [{"bounds": [[2, 1], [3, 1]], "closed": True}],
        "windows": [[[3, 1], [4, 1]]],
        "picture": None,
        "fog": [],
        "chasm": [],
    }


def test_sides_are_placed_facing_each_other(files):
    foe, hedda = files.load(files.duel(MAP)).fighters
    assert foe.position[0] < hedda.position[0]
    assert (foe.heading, hedda.heading) == ("E", "W")


@pytest.mark.parametrize(("width", "height"), [(6, 4), (40, 1), (1, 40), (2, 9)])
def test_placing_finds_every_free_cell(files, width, height):
    last = (width - 1, height - 1)
    table = f'[map]\ngrid = "hex"\nwidth = {width}\nheight = {height}\n'
    table += f"obstacles = [[0, 0]]\ndanger = [{list(last)}]"
    free = {(column, row) for column in range(width) for row in range(height)} - {(0, 0), last}
    start = files.load(files.duel(f"count = {len(free) - 1}\n{table}"))
    assert {each.position for each in start.fighters} == free
    assert "too few free cells" in files.refusal(files.duel(f"count = {len(free)}\n{table}"))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("position = [6, 0]" + MAP, "6,0 is off the map; columns run from 0 to 5"),
        ("position = [1]" + MAP, "expected two numbers"),
        ("position = [1, 1]" + MAP + "obstacles = [[1, 1]]", "1,1 is an obstacle"),
        ("count = 2\nposition = [1, 1]" + MAP, "one for each copy"),
        ("count = 2\npositions = [[1, 1], [1, 1]]" + MAP, "already stands on 1,1"),
        ("position = [1, 1]\npositions = [[1, 1]]" + MAP, "either 'position' or 'positions'"),
        ('heading = "N"' + MAP, "hexagons have no heading N"),
        (MAP + "cover = [[0, 4]]", "key 'cover': 0,4 is off the map"),
        (MAP + "walls = [[[1, 1]]]", "the least is 2"),
        (MAP + "walls = [[[true, 1], [1, 1]]]", "expected a number, found 'true'"),
        (MAP + "walls = [[[1e9, 1], [1, 1]]]", "the most is 1000000"),
        (MAP.replace("6", "501"), "key 'width': 501 is too large; the most is 500"),
        (MAP + 'fiel = "a.toml"', "did you mean 'file'?"),
        (MAP + 'file = "a.toml"\nWidth = 7', "'Width' is given twice"),
        (MAP + 'file = "a.toml"', "a.toml: there is no such file"),
        (MAP + 'file = "a.png"', "ends in one of: .toml, .dd2vtt"),
        (MAP + 'file = "../a.toml"', "in the encounter file's folder"),
        (MAP + 'file = "maps\\tower.toml"', "write / in a path"),
        (MAP + "file = 1", "expected text"),
    ],
)
def test_refusals(files, keys, words):
    assert words in files.refusal(files.duel(keys))


@pytest.mark.parametrize("name", ["a.dd2vtt", "a.df2vtt", "maps\\Zwei  Türme.UVTT"])
def test_a_universal_vtt_map(files, name):
    files.write(uvtt().encode("utf-8-sig"), name.replace("\\", "/"))
    found = files.load(with_file(files, name)).map
    assert (found.width, found.height) == (10, 8)
    assert found.walls == (((5, 0), (5, 3.5)), ((1, 1), (2, 1)))
    assert [(door.bounds, door.closed) for door in found.doors] == [(((5, 3.5), (5, 4.5)), False)]


def test_hexagons_need_more_rows_for_the_same_picture(files):
    files.write(uvtt(portals=None), "a.uvtt")
    found = files.load(with_file(files, "a.uvtt", 'grid = "Hex"')).map
    assert (found.width, found.height, found.doors) == (10, 9, ())
    assert "'grid' is missing" in files.refusal(with_file(files, "a.uvtt", ""))


@pytest.mark.parametrize(
    "head", ["", "[map]\n", 'system = "ennya"\n[[fighters]]\nname = "Other"\n[map]\n']
)
def test_own_keys_outrank_and_extend_a_toml_map(files, head):
    files.write(head + 'Grid = "hex"\nwidth = 600\nheight = 4\ncover = [[1, 1]]', "a.toml")
    found = files.load(with_file(files, "a.toml", "width = 9\ncover = [[2, 2]]")).map
    assert (found.grid, found.width, found.height, found.cover) == ("hex", 9, 4, ((1, 1), (2, 2)))


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.uvtt", uvtt()[:-20], "line 1: the JSON is cut short"),
        ("a.uvtt", "[]", "not a complete Universal VTT map"),
        ("a.uvtt", "[" * 100_000, "export the map again|not a complete Universal VTT map"),
        ("a.uvtt", uvtt(width=501), "501 × 8"),
        ("a.uvtt", uvtt(height=1.7e308), "is too large"),
        ("a.uvtt", uvtt(height=float("nan")), "expected a number"),
        ("a.uvtt", uvtt(portals=[{}]), "the key 'bounds' is missing"),
        ("a.toml", "widht = 5", "did you mean 'width'?"),
        ("a.toml", "width = 5\nWIDTH = 6", "given twice"),
        ("a.toml", "cover = [[1, 1]]" + MAP, "unknown key 'cover'"),
        ("a.toml", MAP + "cover = [[9, 9]]", "off the map"),
    ],
    ids=lambda text: text[-20:],
)
def test_a_fault_of_the_map_file_names_it(files, name, content, words):
    files.write(content, name)
    message = files.refusal(with_file(files, name))
    assert message.startswith(f", key 'map', {name}")
    assert any(each in message for each in words.split("|"))


def test_the_size_limit_of_a_map_file(files):
    with (files.folder / "a.uvtt").open("wb") as file:
        file.truncate(50_000_001)
    assert "limit of 50 MB" in files.refusal(with_file(files, "a.uvtt"))


def test_a_map_file_of_countless_entries_is_refused_unparsed(files):
    files.write(uvtt()[:-1] + ', "lights": [' + "{}," * 400_000, "map.uvtt")
    assert "limit of 50000 pieces of wall" in files.refusal(with_file(files, "map.uvtt"))
