"""The commodore of each side. He gives signals, afresh each round, and the captains carry them out.

| file       | he decides                                                        |
|------------|-------------------------------------------------------------------|
| `strength` | whether to fight or run, from his whole side against the enemy's  |
| `targets`  | which enemy each ship goes for                                    |
| `convoy`   | who makes for the objective, and who screens them                 |
| `line`     | which ships are in a line, so that it closes its gaps             |
| `guide`    | its course and pace, and when to break it                         |
| `stations` | how each ship of a line keeps her place                           |
| `prizes`   | who goes to man a ship that has struck                            |
| `peace`    | what a ship does who has no enemy                                 |

A later signal replaces an earlier one. `posts` reads the scenario, and lists the phases that it needs.
"""
