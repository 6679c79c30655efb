"""The only code that imports nbgrader: its converters, gradebook and plugins."""

import sys

# jsonschema, which nbformat imports, spends over a second compiling this optional package's
# grammar of web addresses. Notebooks never use it, and None makes the import fail at once.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
