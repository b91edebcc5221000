"""A battle in sailors' words. Each module here tells the events of some mechanics."""
