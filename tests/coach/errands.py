"""Things for a worker to do, sent with `Coach.ask`."""

import os
import time


def stall_once(network, marker):
    """Writes its process's id and hangs; asked again, it answers."""
    if not marker.exists():
        marker.write_text(str(os.getpid()))
        time.sleep(600)
    return "answered"


def wait_for(network, started, released):
    started.write_text("started")
    while not released.exists():
        time.sleep(0.005)


def crash(network):
    os._exit(1)


def raise_error(network):
    raise ValueError("a bug")


def echo(network, value):
    print("noise on standard output", flush=True)
    return value


def surroundings(network):
    return dict(os.environ), os.nice(0) if hasattr(os, "nice") else None
