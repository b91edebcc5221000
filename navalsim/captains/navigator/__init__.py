"""The navigator: he gets a ship to a place in close to the least time, by her own ruleset's speeds and turns.

| file       | job                                                                  |
|------------|----------------------------------------------------------------------|
| `geometry` | distances along and across a heading                                 |
| `motion`   | how she goes this round, and what a turn costs her                   |
| `charts`   | tables made once from the scenario's chart                           |
| `waters`   | how far she can run before she meets ground, an edge or a fixed hull |
| `route`    | the next place to steer for, round land                              |
| `legs`     | the quickest way to a place in two legs                              |
| `passage`  | the heading and the run for this round                               |
| `flight`   | the same, away from a pursuer                                        |
| `pilot`    | the last check against running aground                               |
| `traffic`  | the last check against running into a ship                           |

Times are in hundredths of a round, and speeds in hundredths of a hex a round.
"""
