"""What the package returns and raises."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal

Verdict = Literal["MET", "MISSED", "FAILED", "CANCELLED", "REFUSED"]
Cause = Literal["QUEUE", "DRIVER", "SKEW", "RETRIES", "IMPOSSIBLE", "UNKNOWN"]


class NotLoadedError(RuntimeError):
    """Spark runs without Punctual's plugin, so a deadline would do nothing."""


@dataclass(frozen=True)
class Outcome:
    """How a query with a deadline ended. Its `str` is the line that is logged.

    Only a miss has a `cause`, for which `explanation` gives the evidence.
    """

    query: str
    verdict: Verdict
    start: datetime
    end: datetime
    deadline: datetime
    cause: Cause | None
    explanation: str
    line: str = field(repr=False)

    @property
    def margin(self) -> timedelta:
        """The time that was left at its end; negative if the deadline had passed."""
        return self.deadline - self.end

    def __str__(self) -> str:
        return self.line
