"""A small process that forks each launcher, since starting Python anew for one would cost as much as three runs.

A request is one byte on the socket that is its standard input, with these descriptors: the launcher's requests, its
replies, its job as JSON, and the program's streams. It ends when gridproof closes the socket.
"""

import json
import os
import signal
import socket
from contextlib import suppress

from gridproof.running.confinement import Access, landlock_version
from gridproof.running.jobs import Job
from gridproof.running.launcher import serve

_MOST_DESCRIPTORS = 16


def main() -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # The system then reaps the launchers.
    landlock_version()  # Loads libseccomp once for all of them.
    requests = socket.socket(fileno=0)
    while descriptors := socket.recv_fds(requests, 1, _MOST_DESCRIPTORS)[1]:
        if os.fork() == 0:
            requests.detach()
            _become_launcher(*descriptors)
            break
        for descriptor in descriptors:
            os.close(descriptor)
    os._exit(0)


def _become_launcher(requests: int, replies: int, job_file: int, *streams: int) -> None:
    os.setsid()
    for number, descriptor in enumerate((requests, replies)):
        os.dup2(descriptor, number)
        os.close(descriptor)
    with open(job_file, "rb") as file:
        job = Job(*json.load(file))
    with suppress(BrokenPipeError, SystemExit):  # Python's own way out is slow, and gridproof waits for it.
        os.write(1, os.getpid().to_bytes(4))
        serve(job._replace(streams=list(streams), access=job.access and Access(*job.access)))
