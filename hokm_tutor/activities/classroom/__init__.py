"""In a class: the projector, the class code and handing in."""
