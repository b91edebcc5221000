"""Pictures of a battle on the hex grid, drawn with matplotlib."""
