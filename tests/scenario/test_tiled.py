import base64
import itertools
import json
import math
import struct
import zlib
from pathlib import Path

import pytest

from navalsim import InputError, build, load

SIDES = """
[[sides]]
name = "Blue"
ships = [{ type = "brig", at = [4, 3], heading = "E" }]
[[sides]]
name = "Red"
ships = [{ type = "brig", at = [2, 1], heading = "E" }]
"""
WIDTH, HEIGHT = 6, 5
FLIPPED = 0xA0000000


def tile(number, **properties):
    listed = "".join(f'<property name="{key}" value="{value}"/>' for key, value in properties.items())
    return f'<tile id="{number}" type="kind {number}"><properties>{listed}</properties></tile>'


def layer(cells, corner=None, more=""):
    """`cells` are tile numbers by (x, y). With a `corner` it is a chunk of an infinite map."""
    left, top = corner or (0, 0)
    csv = ",".join(str(cells.get((left + x, top + y), 0)) for y in range(HEIGHT) for x in range(WIDTH))
    size = f'width="{WIDTH}" height="{HEIGHT}"'
    data = f'<chunk x="{left}" y="{top}" {size}>{csv}</chunk>' if corner else csv
    return f'<layer name="bed" {size} {more}><data encoding="csv">{data}</data></layer>'


def tmx(tiles, layers, axis="x", index="odd", infinite=False, orientation="hexagonal"):
    Path("map.tmx").write_text(
        f'<map version="1.10" tiledversion="1.11.0" orientation="{orientation}" renderorder="right-down"'
        f' width="{WIDTH}" height="{HEIGHT}" tilewidth="32" tileheight="28" infinite="{int(infinite)}"'
        f' hexsidelength="16" staggeraxis="{axis}" staggerindex="{index}" nextlayerid="9" nextobjectid="1">'
        f'<tileset firstgid="1" name="set" tilewidth="32" tileheight="28" tilecount="30" columns="1">{tiles}</tileset>'
        f"{layers}</map>",
        encoding="utf-8",
    )


def scenario(keys="", file="map.tmx"):
    Path("battle.toml").write_text(f'[map]\nfile = "{file}"\n{keys}\n{SIDES}', encoding="utf-8")
    return "battle.toml"


def bottoms(setup, *hexes):
    return [(bottom.ground, bottom.depth) for bottom in itertools.starmap(setup.chart.bottom, hexes)]


def centre_in_tiled(x, y, axis, index):
    """On Tiled's screen, with neighbours 1 apart. The staggered columns are lower, and the rows further right."""
    shift = 0.5 * ((x if axis == "x" else y) % 2 == (index == "odd"))
    return complex(x * math.sqrt(0.75), y + shift) if axis == "x" else complex(x + shift, y * math.sqrt(0.75))


@pytest.mark.parametrize("corner", [None, (-3, -2)])
@pytest.mark.parametrize("index", ["odd", "even"])
@pytest.mark.parametrize("axis", ["x", "y"])
def test_a_map_keeps_the_shape_that_it_has_in_tiled(navalsim, axis, index, corner):
    left, top = corner or (0, 0)
    places = list(itertools.product(range(left, left + WIDTH), range(top, top + HEIGHT)))
    tiles = "".join(tile(number, depth=100 + number) for number in range(len(places)))
    tmx(tiles, layer({at: number for number, at in enumerate(places, 1)}, corner), axis, index, bool(corner))
    setup = load(scenario())
    hexes = {setup.chart.bottom(*at).depth - 100: at for at in itertools.product(range(-9, 9), repeat=2)}
    turn = -1j if axis == "y" else 1  # a quarter to the left, on a screen whose y runs down
    moved = [
        centre_in_tiled(*hexes[number], "x", "odd") - turn * centre_in_tiled(*at, axis, index)
        for number, at in enumerate(places)
    ]
    assert moved == pytest.approx([moved[0]] * WIDTH * HEIGHT)
    assert setup.chart.edged == (not corner)

    said = navalsim("check battle.toml")
    assert ("turned a quarter to the left" in said) == (axis == "y")
    formula = said.partition("is hex ")[2].partition(".")[0]
    assert all(tuple(eval(formula, {"x": x, "y": y})) == hexes[number] for number, (x, y) in enumerate(places))


def test_the_topmost_visible_tile_with_a_ground_decides(navalsim):
    tiles = tile(0, ground="land") + tile(1, Ground="Reef", Depth="3.0") + tile(2, ground="none")
    tiles += tile(3, ground="sea", depth=12)
    above = f'<group name="group">{layer({(1, 0): 2 | FLIPPED, (2, 0): 3})}</group>'
    tmx(tiles, layer({(0, 0): 1, (1, 0): 1, (2, 0): 1, (3, 0): 4}) + above + layer({(0, 0): 9}, more='visible="0"'))
    found = bottoms(load(scenario()), *((column, 0) for column in range(5)))
    assert found == [("land", 0), ("reef", 3), ("land", 0), ("sand", 12), ("sea", 10_000)]


def test_the_legend_names_tiles_by_number_class_or_tileset_and_patches_draw_over_them(navalsim):
    tmx(tile(0, ground="land") + tile(1) + tile(2, ground="land"), layer({(n, 0): n + 1 for n in range(5)}))
    legend = '"set:0" = { ground = "mud", depth = 4 }, "Kind 1" = "reef", set = "land", "." = { depth = 77 }'
    setup = load(scenario(f'at = [0, -1]\nlegend = {{ {legend} }}\npatches = [{{ at = [4, -1], rows = "." }}]'))
    found = bottoms(setup, *((column, -1) for column in range(6)))
    assert found == [("mud", 4), ("reef", 0), ("land", 0), ("land", 0), ("sand", 77), ("sea", 10_000)]
    assert (build(setup.document).chart.depth == setup.chart.depth).all()


def test_a_compressed_json_map_with_a_byte_order_mark_is_read_too(navalsim):
    data = base64.b64encode(zlib.compress(struct.pack("<30I", 0, 1, *[0] * 28))).decode()
    size, tile_size = {"width": WIDTH, "height": HEIGHT}, {"tilewidth": 32, "tileheight": 28}
    land = {"id": 0, "properties": [{"name": "ground", "type": "string", "value": "land"}]}
    tileset = {"firstgid": 1, "name": "set", "tilecount": 1, "columns": 1, "margin": 0, "spacing": 0, "tiles": [land]}
    bed = {"type": "tilelayer", "name": "bed", "opacity": 1, "visible": True, "x": 0, "y": 0, "data": data}
    drawn = {"version": "1.10", "orientation": "hexagonal", "renderorder": "right-down", "nextobjectid": 1}
    drawn |= {"staggeraxis": "x", "staggerindex": "odd", "tilesets": [tileset | tile_size]}
    drawn |= size | tile_size | {"layers": [bed | size | {"encoding": "base64", "compression": "zlib"}]}
    Path("map.tmj").write_text(json.dumps(drawn), encoding="utf-8-sig")
    assert bottoms(load(scenario(file="map.tmj")), (0, 0), (1, 0)) == [("sea", 10_000), ("land", 0)]


@pytest.mark.parametrize(
    ("tiles", "keys", "complaint"),
    [
        (tile(0), "", r'no ground: "set:0" \(kind 0\) in 2 hexes, "set:6" in 1 hex\.'),
        (tile(0, ground="lnad"), 'legend = { set = "sea" }', r'tile "set:0".*did you mean "land"'),
        (tile(0, depth="deep"), 'legend = { set = "sea" }', r'tile "set:0".*depth'),
        (tile(0), 'legend = { set = "sea", "knd 0" = "land" }', 'did you mean "kind 0"'),
        ("", 'legend = { set = "sea" }\nat = [1, 0]', "an even number of columns"),
        ("", 'rows = "..."', "`file` or `rows`, not both"),
        ("<tile", "", "not a map as Tiled saves one"),
    ],
)
def test_a_mistake_is_named(navalsim, tiles, keys, complaint):
    tmx(tiles, layer({(0, 0): 1, (1, 0): 1, (2, 0): 7}))
    with pytest.raises(InputError, match=complaint):
        load(scenario(keys))


def test_a_square_grid_and_a_missing_file_are_refused(navalsim):
    tmx("", layer({}), orientation="orthogonal")
    with pytest.raises(InputError, match="orthogonal; make a hexagonal one"):
        load(scenario())
    with pytest.raises(InputError, match=r'no such file.*did you mean "map\.tmx"'):
        load(scenario(file="mpa.tmx"))


def test_a_log_needs_no_map_file_and_never_reads_one(navalsim):
    tmx(tile(0, depth=77), layer({(0, 0): 1}))
    navalsim(f"run {scenario()} --seed 1 --set max_rounds=2 --log game.jsonl")
    Path("map.tmx").rename("moved.tmx")
    assert {"ground": "sand", "depth": 77} in navalsim.log().header["chart"]["legend"]

    header, *rest = Path("game.jsonl").read_text(encoding="utf-8").splitlines(keepends=True)
    header = json.loads(header)
    header["scenario"]["map"] = {"file": "moved.tmx"}
    Path("game.jsonl").write_text(json.dumps(header) + "\n" + "".join(rest), encoding="utf-8")
    navalsim("replay game.jsonl --verify")
    assert navalsim.status and "cannot name a file" in navalsim.errors


def test_no_output_replaces_the_map_or_a_tileset(navalsim):
    tmx("", layer({}))
    Path("tiles.tsx").write_text("<tileset/>")
    with pytest.raises(InputError, match="already uses"):
        navalsim(f"run {scenario()} --log map.tmx --force")
    with pytest.raises(InputError, match="holds a map or a tileset"):
        navalsim("run battle.toml --log tiles.tsx")


def test_a_copy_of_the_bundled_scenario_still_finds_its_map(navalsim):
    Path("ours.toml").write_text(navalsim("scenarios gannet-strait"), encoding="utf-8")
    assert bottoms(load("ours.toml"), (46, 20), (24, 34), (45, 13)) == [("land", 0), ("reef", 2), ("sand", 12)]
