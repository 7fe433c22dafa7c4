"""Runs a command with DISTCC_HOSTS naming a distccd on loopback, whose PATH has only g++ and the assembler."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

with socket.create_server(("127.0.0.1", 0)) as probe:
    port = probe.getsockname()[1]

# Started by root, the server becomes another user, who cannot see into lit's own temporary folder.
with tempfile.TemporaryDirectory(dir="/tmp") as tools:
    os.chmod(tools, 0o755)
    for name in ["g++", "as", subprocess.check_output(["g++", "-dumpmachine"], text=True).strip() + "-g++"]:
        Path(tools, name).symlink_to(Path("/usr/bin", name))
    command = [shutil.which("distccd"), "--daemon", "--no-detach", "--log-stderr", "--log-level=info", "--jobs=2"]
    command += ["--listen=127.0.0.1", "--allow=127.0.0.1", f"--port={port}"]
    server = subprocess.Popen(command, env={"PATH": tools}, stderr=subprocess.PIPE, text=True, start_new_session=True)
    try:
        next(line for line in server.stderr if "listening on" in line)
        client = {"DISTCC_HOSTS": f"127.0.0.1:{port}", "DISTCC_FALLBACK": "0", "DISTCC_DIR": os.getcwd()}
        status = subprocess.run(sys.argv[1:], env=os.environ | client).returncode
    finally:
        server.terminate()
    Path("distccd.log").write_text(server.communicate()[1])
sys.exit(status)
