"""Captains: they read the view, give orders, and remember nothing but the orders that they gave."""
