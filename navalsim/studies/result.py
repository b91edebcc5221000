"""What the result of every study has."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from attrs import frozen

from navalsim.drawable import Drawable
from navalsim.errors import InputError
from navalsim.studies.lab import Run

if TYPE_CHECKING:
    import pyarrow as pa

Data = dict[str, Any]


@frozen(kw_only=True, repr=False)
class Result(Drawable):
    run: Run

    def records(self) -> Sequence[Data]:
        """The lines of `table`."""
        raise NotImplementedError

    def summary(self) -> Data:
        """Everything found, as `--json` prints it."""
        raise NotImplementedError

    @property
    def decided_by(self) -> dict[str, float]:
        """The shares of the battles that flight, the weather and the like decided."""
        return self.run.decided_by

    @property
    def table(self) -> "pa.Table":
        """The findings as an Arrow table: use `.to_pandas()`, or `polars.from_arrow`."""
        import pyarrow as pa

        return pa.Table.from_pylist(list(self.records()))

    @property
    def rows(self) -> "pa.Table":
        """A row a battle, as `--out` writes them."""
        if self.run.rows is None:
            raise InputError("the rows were not kept: give the study keep_rows=True")
        return self.run.rows

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.run.battles:,} battles, seed {self.run.seed}>"
