"""Commands that we print for the user to paste into a shell."""

import re
import shlex
import sys
from collections.abc import Sequence

# After this word PowerShell passes a line on as cmd does. cmd passes the word itself, and `navalsim` skips it.
VERBATIM = "--%"
_BARE = re.compile(r"[\w./\\:=+-]+")
# PowerShell reads these even between double quotes, or drops them on the way to a program.
_POWERSHELL_ALTERS = re.compile(r'["$`\u201c-\u201e]|\\\Z|\A\Z')


def command_line(words: Sequence[str]) -> str:
    """A `navalsim` command, quoted for this system. On Windows, one line serves both cmd and PowerShell."""
    if sys.platform != "win32":
        return shlex.join(words)
    program, *arguments = words
    verbatim = [VERBATIM] if any(map(_POWERSHELL_ALTERS.search, arguments)) else []
    return " ".join([program, *verbatim, *map(_quoted_for_windows, arguments)])


def _quoted_for_windows(word: str) -> str:
    """A quote is doubled, since cmd does not know `\\"`. So are the backslashes that come before any quote."""
    if _BARE.fullmatch(word):
        return word
    return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""') + '"'
