"""The chart: land, shoals, tides and currents."""
