"""High Seas: ships and galleys on 30-yard hexes."""
