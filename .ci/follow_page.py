"""Follows a page of the manual in the working folder, with whichever `navalsim` and `python` are on the PATH."""

import re
import subprocess
import sys
from pathlib import Path

import navalsim

if Path(navalsim.__file__).is_relative_to(Path(__file__).resolve().parents[1]):
    sys.exit("this is the checkout's navalsim, and not an installed one")
page, ran = Path(sys.argv[1]), 0
for language, block in re.findall(r"^```(\w*)\n(.*?)^```$", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL):
    if named := re.match(r"# ([\w-]+\.(?:toml|py))\n", block):
        Path(named[1]).write_text(block, encoding="utf-8")
    elif language in ("sh", "python"):
        command = ["bash", "-euo", "pipefail", "-c"] if language == "sh" else [sys.executable, "-c"]
        subprocess.run([*command, block], check=True, stdout=subprocess.DEVNULL)
        ran += 1
if not ran:
    sys.exit(f"{page.name} has nothing to run")
print(f"{page.name}: works.")
