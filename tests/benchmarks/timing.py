import time
from timeit import timeit


def bests(calls, rounds=5):
    """Each call's shortest time. They take turns, so that a slow spell hits them all."""
    times = [[] for _ in calls]
    for _ in range(rounds):
        for call, its_times in zip(calls, times, strict=True):
            time.sleep(0.2)  # Lets the last library's threads go to sleep.
            deadline = time.perf_counter() + 0.2
            while time.perf_counter() < deadline:
                its_times.append(timeit(call, number=1))
    return [min(its_times) for its_times in times]


def best(call):
    return bests([call])[0]


def row(what, ours, peers):
    """A line of the table, against the fastest of the peers."""
    our_time, *their_times = bests([ours, *peers.values()])
    theirs, peer = min(zip(their_times, peers, strict=True))
    return what, our_time, peer, theirs
