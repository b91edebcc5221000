from navalsim.telling.library import story_for


def is_told(event, rules):
    """In words of its own, and not as its bare values."""
    return f": {event['kind']} (" not in story_for(rules).line(0, event).text
