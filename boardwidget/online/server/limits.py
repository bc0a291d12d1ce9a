"""How much one connection, one kernel and one address may ask of a relay."""

import time
from collections import OrderedDict
from typing import NamedTuple

MAX_KEYS = 20_000  # in one allowance


class Rate(NamedTuple):
    burst: int
    per_second: float


class Limits(NamedTuple):
    connections: int = 4_000
    unsent_bytes: int = 128_000  # for one connection, which is cut when it has more
    hello_seconds: float = 10
    messages: Rate = Rate(200, 100)  # on one connection
    kernel_misses: Rate = Rate(10, 1 / 6)  # unknown IDs; beyond it, that kernel is refused
    address_misses: Rate = Rate(200, 2)  # unknown IDs and wrong tokens; beyond it, all are slowed
    rooms: Rate = Rate(1_000, 1 / 60)  # hosted from one address


class Allowance:
    """A token bucket for each key. The keys used longest ago are forgotten."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._buckets: OrderedDict[object, tuple[float, float]] = OrderedDict()

    def wait(self, key: object = None) -> float:
        """Seconds until `key` may spend again."""
        return max(0, 1 - self._credit(key)) / self._rate.per_second

    def spend(self, key: object = None) -> None:
        self._buckets[key] = (max(0, self._credit(key) - 1), time.monotonic())
        self._buckets.move_to_end(key)
        if len(self._buckets) > MAX_KEYS:
            self._buckets.popitem(last=False)

    def _credit(self, key: object) -> float:
        now = time.monotonic()
        credit, since = self._buckets.get(key, (self._rate.burst, now))
        return min(self._rate.burst, credit + (now - since) * self._rate.per_second)
