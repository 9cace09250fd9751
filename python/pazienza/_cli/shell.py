"""Commands that work when they are pasted into the user's shell."""

import os
import shlex
import shutil
import string
import subprocess
import sys

_PLAIN = string.ascii_letters + string.digits + " ./_-"


def own_command() -> str:
    """How to start this program, also where its virtual environment is not active."""
    return "pazienza" if shutil.which("pazienza") else f"{shell_word(sys.executable)} -m pazienza"


def shell_word(text: str) -> str:
    if os.name == "nt":
        return subprocess.list2cmdline([text])
    encoding = sys.stdout.encoding
    if text.isprintable() and text.encode(encoding, "replace").decode(encoding) == text:
        return shlex.quote(text)
    plain = (chr(byte) if chr(byte) in _PLAIN else f"\\{byte:03o}" for byte in os.fsencode(text))
    return f"$'{''.join(plain)}'"
