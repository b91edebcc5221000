"""The veteran captain. Each round he goes through these in order, and remembers nothing of it.

| file        | he decides                                    | with                                  |
|-------------|-----------------------------------------------|---------------------------------------|
| `judgement` | whom to fight and how, or to run or strike    | `odds`                                |
| `means`     | oars or sail, and how hard to row             |                                       |
| `fighting`  | the helm, once his enemy is in reach          | `guesses`, `circling`, `lying_to`     |
| `moves`     | the best heading and run of this round        | `worth`, `zones`                      |
| `steering`  | where the navigator is to take her otherwise  | `station`, `hampered`                 |
| `ramming`   | whether a ram can be driven home this round   |                                       |
| `orders`    | how all that is said in her orders            |                                       |

`phases` lists them.
"""
