"""Reading a hexagonal map that was drawn in Tiled: which ground lies in which hex."""

import bisect
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import pytiled_parser
from attrs import frozen
from pytiled_parser import Layer, LayerGroup, OrderedPair, TiledMap, TileLayer, Tileset

from navalsim.errors import InputError

_NUMBER_BITS = 0x0FFFFFFF  # of a cell. The rest say how its tile is flipped


@frozen
class Tile:
    names: tuple[str, ...]  # "tileset:id", and then its class and its image's name, if it has them
    tileset: str
    properties: Mapping[str, Any]  # `ground` and `depth`, if it has them

    def __str__(self) -> str:
        return f'"{self.names[0]}"' + (f" ({', '.join(self.names[1:])})" if self.names[1:] else "")


class Drawing:
    """Raises InputError for a file that is not such a map."""

    def __init__(self, path: Path) -> None:
        try:
            self._map: TiledMap = pytiled_parser.parse_map(path, "utf-8-sig")
        except OSError as error:
            raise InputError(f"{error.filename or path}: {error.strerror}") from None
        except Exception as error:  # the parser lets through whatever a damaged file happens to cause
            cause = f"it has no {error}" if isinstance(error, KeyError) else str(error) or type(error).__name__
            raise InputError(f"{path}: not a map as Tiled saves one: {cause}") from None
        if self._map.orientation != "hexagonal":
            raise InputError(f"{path}: the map is {self._map.orientation}; make a hexagonal one")
        if self._map.stagger_axis not in ("x", "y") or self._map.stagger_index not in ("odd", "even"):
            raise InputError(f"{path}: the map does not say how its hexes are staggered; save it again from Tiled")
        self.path, self.infinite, self.turned = path, self._map.infinite, self._map.stagger_axis == "y"
        # Our odd columns are the lower ones. Where Tiled's are not, all move one column east.
        self._east = int((self._map.stagger_index == "odd") == self.turned)
        self._last_x = 0 if self.infinite else int(self._map.map_size.width) - 1

    def hex_of(self, x: int, y: int) -> tuple[int, int]:
        """A pointy-topped map is given a quarter turn to the left."""
        return (y + self._east, self._last_x - x) if self.turned else (x + self._east, y)

    def placement(self, at: tuple[int, int]) -> str:
        """`hex_of` as a formula, for a map that is moved by `at`."""

        def plus(axis: str, number: int) -> str:
            return f"{axis} {'+' if number > 0 else '-'} {abs(number)}" if number else axis

        column, row = (own + moved for own, moved in zip(self.hex_of(0, 0), at, strict=True))
        if self.turned:
            return f"[{plus('y', column)}, {f'{row} - x' if row else '-x'}]"
        return f"[{plus('x', column)}, {plus('y', row)}]"

    def corners(self) -> list[tuple[int, int]]:
        """The hexes that bound a finite map."""
        width, height = map(int, self._map.map_size)
        return [] if self.infinite else [self.hex_of(0, 0), self.hex_of(width - 1, height - 1)]

    def cells(self) -> Iterator[tuple[tuple[int, int], int]]:
        """Each painted hex and its tile's number, through the visible layers from the bottom up."""
        for layer in _tile_layers(self._map.layers):
            blocks = [(chunk.coordinates, chunk.data) for chunk in layer.chunks or ()]
            for (left, top), rows in blocks or [(OrderedPair(0, 0), layer.data or [])]:
                for y, row in enumerate(rows, int(top)):
                    for x, cell in enumerate(row, int(left)):
                        if number := cell & _NUMBER_BITS:
                            yield self.hex_of(x, y), number

    def tile(self, number: int) -> Tile:
        firsts = sorted(self._map.tilesets)
        if not (place := bisect.bisect_right(firsts, number)):
            raise InputError(f"{self.path}: tile {number} is in no tileset")
        return _tile(self._map.tilesets[firsts[place - 1]], number - firsts[place - 1])

    def tile_names(self) -> Iterator[str]:
        """All that a legend may call a tile or a tileset, painted or not."""
        for tileset in self._map.tilesets.values():
            yield tileset.name
            for number in sorted({*range(min(tileset.tile_count, 100_000)), *(tileset.tiles or ())}):
                yield from _tile(tileset, number).names


def _tile_layers(layers: Iterable[Layer]) -> Iterator[TileLayer]:
    for layer in layers:
        if layer.visible and isinstance(layer, LayerGroup):
            yield from _tile_layers(layer.layers or ())
        elif layer.visible and isinstance(layer, TileLayer):
            yield layer


def _tile(tileset: Tileset, number: int) -> Tile:
    names, properties = [f"{tileset.name}:{number}"], {}
    if tile := (tileset.tiles or {}).get(number):
        names += filter(None, (tile.class_, tile.image.stem if tile.image else None))
        properties = {key.strip().lower(): value for key, value in (tile.properties or {}).items()}
    return Tile(tuple(names), tileset.name, {key: properties[key] for key in ("ground", "depth") if key in properties})
