"""The replay page: one HTML file that holds a battle and all that is needed to watch it."""

from navalsim.views.page.export import write_page

__all__ = ["write_page"]
