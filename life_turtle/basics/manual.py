"""Where the manual is, for those who have installed the package and never seen its source."""

from .core_files import PACKAGE

WHERE_THE_MANUAL_IS = f"""\
The manual is in this folder:
  {PACKAGE / "manual"}
Its pages end in .md, and any text editor opens them. Begin with window.md to use the
window, or with exercises.md to change a Life program of your own."""
