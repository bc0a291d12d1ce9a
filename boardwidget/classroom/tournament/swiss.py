"""Swiss pairing: players with like scores meet, and no two meet twice."""

from collections import deque
from collections.abc import Collection, Sequence

Pair = tuple[str, str]


def pair(
    ranked: Sequence[str], met: set[frozenset[str]], had_bye: Collection[str]
) -> tuple[list[Pair], str | None]:
    """The pairs of a round, best first, and who has the bye.

    The bye goes to the lowest player who has had none, and without whom the rest can be paired.
    Two players meet again only if every pairing would have such a pair.
    """
    byes: list[str | None] = [None]
    if len(ranked) % 2:
        byes = [name for name in reversed(ranked) if name not in had_bye] or [ranked[-1]]
    rounds = []
    for bye in byes:
        names = [name for name in ranked if name != bye]
        partner: dict[str, str] = {}
        for name in names:
            if name not in partner:
                _add_player(name, names, met, partner)
        again = [name for name in names if name not in partner]
        place = {name: at for at, name in enumerate(names)}
        pairs = [(one, partner[one]) for one in names if place[one] < place[partner.get(one, one)]]
        rounds.append((len(again), pairs + list(zip(again[::2], again[1::2], strict=True)), bye))
        if not again:
            break
    return min(rounds, key=lambda each: each[0])[1:]


def _add_player(
    root: str, names: list[str], met: set[frozenset[str]], partner: dict[str, str]
) -> None:
    """Give `root` a partner if that can be done, by re-pairing as few others as possible.

    This is one search of Edmonds's blossom algorithm for a maximum matching.
    """
    base = {name: name for name in names}  # of the odd cycle, or blossom, that each is in
    parent: dict[str, str] = {}
    queue, queued = deque([root]), {root}

    def bases_above(name: str) -> list[str]:
        bases = [base[name]]
        while bases[-1] != root:
            bases.append(base[parent[partner[bases[-1]]]])
        return bases

    while queue:
        at = names.index(one := queue.popleft())
        for other in [*names[at + 1 :], *reversed(names[:at])]:  # those below it first
            if base[one] == base[other] or partner.get(one) == other or {one, other} in met:
                continue
            if other in queued:  # an odd cycle, which from here on counts as one player
                above = bases_above(other)
                top, blossom = next(each for each in bases_above(one) if each in above), set()
                for name, child in ((one, other), (other, one)):
                    while base[name] != top:
                        blossom |= {base[name], base[partner[name]]}
                        parent[name], child = child, partner[name]
                        name = parent[child]
                inside = [name for name in names if base[name] in blossom]
                base.update(dict.fromkeys(inside, top))
                queue.extend(name for name in inside if name not in queued)
                queued.update(inside)
            elif other not in parent:
                parent[other] = one
                if other not in partner:
                    return _swap_along(other, parent, partner)
                queue.append(partner[other])
                queued.add(partner[other])
    return None


def _swap_along(end: str | None, parent: dict[str, str], partner: dict[str, str]) -> None:
    while end is not None:
        displaced = partner.get(one := parent[end])
        partner[end], partner[one] = one, end
        end = displaced
