"""What a JupyterHub starts for each pupil: its own single-user server, with the course's pages and the pupil's Lab.

python -m hokm_tutor.serving.pupil [--lang L] [JUPYTER OPTIONS]
"""

import argparse

from jupyterhub.singleuser.extension import JupyterHubSingleUser

from hokm_tutor.course.folders import learner_home
from hokm_tutor.locales import LANGUAGES
from hokm_tutor.serving.lab import lab_config, own_copies, trust
from hokm_tutor.serving.rendering import page_routes, start_page

IDLE_SECONDS = 600  # longer than for one learner: a school's network drops, and a kernel may hold a pupil's own work


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--lang", choices=LANGUAGES, default="en")
    own, for_jupyter = parser.parse_known_args()

    copies = own_copies()
    learner_home().chmod(0o700)  # whatever the machine's habit is with home folders
    config = lab_config(copies, start_page(own.lang))
    config.MappingKernelManager.cull_idle_timeout = IDLE_SECONDS
    del config.ServerApp.tornado_settings["headers"]  # the hub's policy keeps one pupil's page from framing another's
    extensions = {JupyterHubSingleUser.get_extension_package(): True, **config.ServerApp.pop("jpserver_extensions")}
    server = JupyterHubSingleUser.make_serverapp(config=config, jpserver_extensions=extensions)
    server.initialize(for_jupyter, starter_extension=JupyterHubSingleUser.name, find_extensions=False)
    server.web_app.add_handlers(".*", page_routes(server.base_url, own.lang))
    trust(server, copies)
    server.start()


if __name__ == "__main__":
    main()
