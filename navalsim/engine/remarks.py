"""Phases that only write in the log."""

from navalsim.engine.phase import Phase


class Remark(Phase):
    """It changes no state, and only a watched battle runs it.

    So it may hold one scenario's data, and that scenario can still share a batch in a study.
    """

    key = None
