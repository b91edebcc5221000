"""Powder: cannon and maneuverability classes, on 500-foot hexes."""
