"""The veteran captain. Each round he goes through these in order, and remembers nothing of it.

| file        | he decides                                    | with                                  |
|-------------|-----------------------------------------------|---------------------------------------|
| `judgement` | whom to fight and how, or to run or strike    | `odds`                                |
| `means`     | oars or sail, and how hard to row             |                                       |
| `fighting`  | the helm, once his enemy is in reach          | `worth`, `circling`, `lying_to`       |
| `steering`  | where the navigator is to take her otherwise  | `station`, `hampered`                 |
| `ramming`   | whether a ram can be driven home this round   |                                       |
| `orders`    | how all that is said in her orders            |                                       |

`phases` lists them.
"""
