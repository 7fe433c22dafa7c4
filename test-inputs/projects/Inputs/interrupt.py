"""Interrupts a command as soon as a folder has its first entry: interrupt.py FOLDER COMMAND..."""

import os
import signal
import subprocess
import sys

signal.signal(signal.SIGINT, signal.SIG_DFL)
process = subprocess.Popen(sys.argv[2:])
while process.poll() is None and not os.listdir(sys.argv[1]):
    pass
process.send_signal(signal.SIGINT)
process.wait()
