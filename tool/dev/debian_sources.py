"""Unpacks Debian's source of PACKAGE under WORK, and prints its folder.

apt gets a list of sources and a state of its own, so the system's stay as they are.
"""

import subprocess
import sys
from pathlib import Path

DEBIAN_SOURCES = Path("/etc/apt/sources.list.d/debian.sources")


def fetch(package: str, work: Path) -> Path:
    """The folder of the unpacked source."""
    if not DEBIAN_SOURCES.exists():
        sys.exit(f"this takes its projects from the archive that {DEBIAN_SOURCES} names, and there is no such file")
    folder, apt = work / package / "download", work / "apt"
    if not any(folder.glob("*/debian")):
        settings = [f"-oDir::Etc::SourceParts={apt}", "-oDir::Etc::SourceList=/dev/null", f"-oDir::Cache={apt}",
                    f"-oDir::State::Lists={apt}/lists", "-qq"]
        if not any(apt.glob("lists/*Sources*")):
            (apt / "lists/partial").mkdir(parents=True, exist_ok=True)
            (apt / "debian.sources").write_text(DEBIAN_SOURCES.read_text().replace("Types: deb\n", "Types: deb-src\n"))
            subprocess.run(["apt-get", *settings, "update"], check=True)
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", *settings, "source", package], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return next(folder.glob("*/debian")).parent


if __name__ == "__main__":
    print(fetch(sys.argv[1], Path(sys.argv[2])))
