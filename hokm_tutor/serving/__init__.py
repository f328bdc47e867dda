"""The two ways to open the course: as pages through Voilà, and as the learner's own notebooks in JupyterLab."""
