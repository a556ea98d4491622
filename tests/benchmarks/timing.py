import time
from timeit import timeit


def best(call, seconds=0.5):
    """The shortest of at least three calls, after a pause for other libraries' threads to sleep."""
    time.sleep(0.2)
    times = []
    while len(times) < 3 or sum(times) < seconds:
        times.append(timeit(call, number=1))
    return min(times)


def row(what, ours, peers):
    """A line of the table, against the fastest of the peers."""
    theirs, peer = min((best(call), name) for name, call in peers.items())
    return what, best(ours), peer, theirs
