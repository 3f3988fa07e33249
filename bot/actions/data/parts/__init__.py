"""The parts of an export. Each module has its format, a `write` from the table and a `read` back into entities.

To add a part, give it a field with a default in `Archive`, and a line in `exporting.py` and `importing.py`.
"""
