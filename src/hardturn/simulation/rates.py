"""How often something happened, and how sure that is."""

import math
from dataclasses import dataclass

Z_95 = 1.959964


@dataclass(frozen=True)
class Rate:
    count: int
    out_of: int

    @property
    def share(self) -> float:
        return self.count / self.out_of if self.out_of else 0.0

    def interval(self, z: float = Z_95) -> tuple[float, float]:
        """Wilson's score interval, which stays honest near 0 and 1 and with few battles."""
        if not self.out_of:
            return 0.0, 1.0
        middle = (self.count + z * z / 2) / (self.out_of + z * z)
        reach = z * math.sqrt(self.count * (1 - self.share) + z * z / 4) / (self.out_of + z * z)
        return (middle - reach if self.count else 0.0), (middle + reach if self.count < self.out_of else 1.0)

    def allows(self, share: float, z: float = Z_95) -> bool:
        low, high = self.interval(z)
        return low <= share <= high

    def summary(self) -> dict[str, float]:
        low, high = self.interval()
        return {"rate": self.share, "low": low, "high": high}

    def at(self, x: float) -> tuple[float, float, float, float]:
        """As a point on a chart."""
        return (x, self.share, *self.interval())

    def bounds(self) -> str:
        return " to ".join(f"{bound:.1%}" for bound in self.interval())

    def __str__(self) -> str:
        return percent(self.share)


@dataclass(frozen=True)
class Shift:
    """How a rate differs between two variants. Only the seeds that ended differently carry any noise."""

    gained: int
    lost: int
    out_of: int

    @property
    def share(self) -> float:
        return (self.gained - self.lost) / max(self.out_of, 1)

    def interval(self) -> tuple[float, float]:
        """Bonett and Price's 95% interval for paired proportions."""
        pairs = self.out_of + 2
        up, down = (self.gained + 1) / pairs, (self.lost + 1) / pairs
        reach = Z_95 * math.sqrt((up + down - (up - down) ** 2) / pairs)
        return max(up - down - reach, -1.0), min(up - down + reach, 1.0)

    def summary(self) -> dict[str, float]:
        low, high = self.interval()
        return {"change": self.share, "low": low, "high": high}

    def is_clear(self) -> bool:
        low, high = self.interval()
        return low > 0 or high < 0

    def bounds(self) -> str:
        return " to ".join(f"{100 * bound:+.1f}" for bound in self.interval())

    def __str__(self) -> str:
        return f"{100 * self.share:+.1f}"


def percent(share: float) -> str:
    """Never "0.0%" for something that happened, nor "100.0%" for something that did not always."""
    if 0 < share < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= share < 1 else f"{share:.1%}"
