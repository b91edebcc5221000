"""Where the bundled scenarios and maps are."""

from pathlib import Path

_HERE = Path(__file__).parent
# A wheel carries the checkout's scenarios/ folder as navalsim/scenario/bundled.
BUNDLE = _HERE / "bundled" if (_HERE / "bundled").is_dir() else _HERE.parents[1] / "scenarios"
