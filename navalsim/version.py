"""The release number, which logs and study results record."""

VERSION = "0.2.0"
