"""How quickly input past a limit is refused, by a server whose memory is capped."""

import resource

from tests.server import Server

from .harness import Client, megabytes

MB = 2**20
CAP = 512
EXPORT = b'{"format": "canasta-scorekeeper", "version": 1, "matches": ['
# What is sent, where, and the start and the repeated rest of its bytes, up to so many MB.
TOO_MUCH = {
    "A 10 MB hand": ("/api/score", b"", b" ", 10),
    "JSON nested 200,000 deep": ("/api/score", b"", b"[", 0.2),
    "A 70 MB import": ("/api/import", b"", b"1,2\n", 70),
    "A 60 MB export of brackets": ("/api/import", EXPORT, b"[", 60),
    "A 60 MB sheet of commas": ("/api/import", b"", b",", 60),
    "A 60 MB sheet of short rows": ("/api/import", b"Hand,Ann,Bo\n", b"1,5,5\n", 60),
}


def refusals(server: Server) -> dict[str, str]:
    resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (CAP * MB, CAP * MB))
    client, figures = Client(server), {}
    for label, (path, start, rest, size) in TOO_MUCH.items():
        reply = client.send(label, "POST", path, start + rest * int(size * MB / len(rest)), refused=True)
        figures[label] = f"{reply.status} in {client.times[label][0]:,.0f} ms"
    return figures | {f"Peak memory, capped at {CAP} MB": f"{megabytes(server, 'VmHWM'):.0f} MB"}
