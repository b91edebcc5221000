"""Powder: cannon and maneuverability classes."""
