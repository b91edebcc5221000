"""Pictures of a battle on the hex grid, drawn with matplotlib."""

from navalsim.views import plotting as plotting  # before any module here imports matplotlib
