"""What a JupyterHub starts for each pupil: its own single-user server, with the course's pages and the pupil's Lab.

python -m hokm_tutor.serving.pupil [--lang L] [JUPYTER OPTIONS]
"""

import argparse
import os
from tempfile import TemporaryDirectory

from jupyterhub.singleuser.extension import JupyterHubSingleUser

from hokm_tutor.learner.home import learner_home
from hokm_tutor.locales import LANGUAGES
from hokm_tutor.serving.lab import lab_config, own_copies, trust
from hokm_tutor.serving.rendering import page_routes, start_page

IDLE_SECONDS = 600  # longer than for one learner: a school's network drops, and a kernel may hold a pupil's own work


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--lang", choices=LANGUAGES, default="en")
    own, for_jupyter = parser.parse_known_args()
    # The kernels' sockets go here: a folder closed to others, with a path short enough for a socket.
    with TemporaryDirectory(prefix="hokm-") as sockets:
        os.environ["JUPYTER_RUNTIME_DIR"] = sockets
        _serve(own.lang, for_jupyter)


def _serve(lang: str, for_jupyter: list[str]) -> None:
    copies = own_copies()
    learner_home().chmod(0o700)  # whatever the machine's habit is with home folders
    config = lab_config(copies, start_page(lang))
    # On TCP, kernels that start together can be given the same port, and any account can listen in on one.
    config.KernelManager.transport = "ipc"
    config.MappingKernelManager.cull_idle_timeout = IDLE_SECONDS
    del config.ServerApp.tornado_settings["headers"]  # the hub's policy keeps one pupil's page from framing another's
    extensions = {JupyterHubSingleUser.get_extension_package(): True, **config.ServerApp.pop("jpserver_extensions")}
    server = JupyterHubSingleUser.make_serverapp(config=config, jpserver_extensions=extensions)
    server.initialize(for_jupyter, starter_extension=JupyterHubSingleUser.name, find_extensions=False)
    server.web_app.add_handlers(".*", page_routes(server.base_url, lang, beside_lab=True))
    trust(server, copies)
    server.start()


if __name__ == "__main__":
    main()
