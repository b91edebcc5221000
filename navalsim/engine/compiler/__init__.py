"""Compiling rules with numba. Nothing else imports numba or llvmlite, and this is imported only when it is needed."""
