"""The grid's geometry, compiled."""

from navalsim import grid
from navalsim.engine.kernel import inlined, kernel

advance = inlined(grid.advance)
bearing = inlined(grid.bearing)
distance = inlined(grid.distance)
dot = inlined(grid.dot)
off_the_bow = inlined(grid.off_the_bow)
offset = inlined(grid.offset)
on_line = kernel(grid.on_line)
headings_between = inlined(grid.headings_between)
turn = inlined(grid.turn)
