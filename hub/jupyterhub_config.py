"""Hokm Tutor on a JupyterHub: each pupil logs in to a Linux account of their own. See docs/no-installs.md."""

import itertools
import random
import sys

c = get_config()  # noqa: F821 - JupyterHub provides it

# This machine only. To reach a class, give the machine's address here, with https and the two files below.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"
# c.JupyterHub.ssl_cert, c.JupyterHub.ssl_key = "/etc/hokm/cert.pem", "/etc/hokm/key.pem"

c.PAMAuthenticator.allowed_groups = {"hokm-pupils"}
c.Spawner.cmd = [sys.executable, "-m", "hokm_tutor.serving.pupil", "--lang", "en"]
c.Spawner.environment = {"OPENBLAS_NUM_THREADS": "1"}
# c.Spawner.environment["HOKM_TUTOR_LESSONS"] = "/srv/hokm-lessons"  # your own, in a folder that pupils can read
c.Spawner.http_timeout = 300  # a whole class logs in at once

# A pupil's server stops after half an hour with no page open, and starts again when they come back.
c.Spawner.args = ["--ServerApp.shutdown_no_activity_timeout=1800"]
c.Spawner.poll_interval = 5
c.JupyterHub.implicit_spawn_seconds = 0.1

# Left to find a free port each, two servers that start together can find the same one.
ports = itertools.cycle(random.sample(range(20_000, 30_000), 10_000))
c.Spawner.pre_spawn_hook = lambda spawner: setattr(spawner, "port", next(ports))
