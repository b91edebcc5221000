"""Shipwright."""
