"""Writes random programs whose trace is defined by the dialect alone. `program.generate` is the way in."""
