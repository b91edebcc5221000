from navalsim.logs.side_view import as_known_to
from navalsim.views.story import story_of

SECRETS = ("Widowmaker", "Stoat", "Freebooters", "987654321")


def test_the_dusk_convoy_is_played_to_its_end_and_keeps_each_secret_until_it_is_out(navalsim):
    start = "play dusk-convoy --seed 987654321 --log game.jsonl --human Kittiwake"
    early = navalsim(start, "speed 5", "next 9", "fleet", "map", "sheet Good Intent", "hint", "help orders")
    assert "Sail ho! Good Intent (cargo-medium)." in early and "The sun goes down" in early and "Visibility 16" in early
    assert not navalsim.errors and not [secret for secret in (*SECRETS, "harbour lantern") if secret in early]

    late = navalsim("play game.jsonl", "auto", "go")
    assert "Good Intent is not what she seemed: she is Widowmaker (brig)." in late
    assert "Sail ho! Stoat" in late and "Victory to" in late

    log = navalsim.log()
    sighted = next(line.round for line in story_of(as_known_to(log, "Company")) if "Stoat" in line.text)
    joined = next(line.round for line in story_of(log) if line.event["kind"] == "joined")
    assert joined < sighted
