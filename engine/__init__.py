"""A reasoning engine for testimony: what must be true, what stays open, and why."""

__version__ = "0.1.0"
