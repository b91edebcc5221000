"""Compiling rules. Nothing else imports numba or llvmlite, and this is imported only when it is needed.

| module                           | job                                                       | needs    |
|----------------------------------|-----------------------------------------------------------|----------|
| `routines`                       | what is to be compiled                                    |          |
| `build`, `pointers`, `wrapping`  | a routine into machine code                               | numba    |
| `arithmetic`                     | cheaper code for dividing and indexing                    | numba    |
| `lowering`                       | a rule module's code says at which line it failed         | numba    |
| `lines`, `reach`                 | telling that line; and all that such code is made from    |          |
| `processes`, `__main__`          | building on every core                                    |          |
| `cache`, `machine`, `library`    | keeping machine code, loading it, and finding it by need  | llvmlite |
| `tiles`, `drive`                 | running it over a batch                                   |          |

So a process whose cache is warm imports no numba.
"""
