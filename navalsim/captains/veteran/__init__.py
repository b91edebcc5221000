"""The veteran captain. Each round he goes through these in order, and remembers nothing of it.

| file        | he decides                                                            |
|-------------|-----------------------------------------------------------------------|
| `judgement` | whom to fight and how, or whether to run or strike, by the `odds`     |
| `means`     | oars or sail, and how hard to row                                     |
| `fighting`  | the helm once his enemy is in reach, by what each position is `worth` |
| `steering`  | where the navigator is to take her otherwise                          |
| `ramming`   | whether a ram can be driven home this round                           |
| `orders`    | how all that is said in her orders                                    |
"""
