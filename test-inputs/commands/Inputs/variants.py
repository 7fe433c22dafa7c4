"""Saves a program as other editors would. Each form must give the clean file's output, in that form."""

import subprocess
import sys
from pathlib import Path

FORMS = {
    "crlf": lambda text: text.replace(b"\n", b"\r\n"),
    "bom": lambda text: b"\xef\xbb\xbf" + text,
    "bom-crlf": lambda text: b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"),
    "no-final-newline": lambda text: text.rstrip(b"\n"),
    # The second byte of the first character is a backslash.
    "gbk": lambda text: text.replace(b"COMMENT", "乗引用计数".encode("gbk")),
    "latin-1": lambda text: text.replace(b"COMMENT", "déjà compté".encode("latin-1")),
    "tabs": lambda text: text.replace(b"  ", b"\t"),
}


def rewritten(name, form):
    Path(name).mkdir()
    for source in map(Path, sys.argv[1:]):
        Path(name, source.name).write_bytes(form(source.read_bytes()))
    subprocess.run(["arc-rewrite", "--out-dir", f"../{name}.out", sys.argv[1]], cwd=name, check=True)
    return {source: Path(f"{name}.out", source).read_bytes() for source in sys.argv[1:]}


clean = rewritten("clean", bytes)
for name, form in FORMS.items():
    for source, text in rewritten(name, form).items():
        assert b"objc_" in text and text == form(clean[source]), f"{name}.out/{source} differs"
