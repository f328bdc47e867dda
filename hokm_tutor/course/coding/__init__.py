"""The exercises of Hokm in Python, and their judge.

To write an exercise, in the module of its notebook (a new module is found without being listed anywhere):

1. Write the model solution as a plain function. Its name and parameters are the exercise's. The learner is shown its
   source without the signature's annotations, after whatever helpers, constants and imports it uses.
2. Add a `Task` for it to the module's `TASKS`. A case is the tuple of arguments. `cases.py` helps to make them, and
   `answers.py` has the forms that an answer may take and the ways to expect more than one.
3. Give it `hint.<name>` in each `coding.toml`. A new module also needs `part.<module>` there, in the track's order:
   that heads its column in a class's results.
4. Add at least two typical wrong answers to tests/course/coding/wrong_answers.py.

Cases are tried from the smallest up, so let the seeded ones vary in size. Each argument is drawn by its type, under its
parameter's name: a card or a list of cards as cards, a `View` or a `Round` as the table, and the rest as Python.
A notebook's stub is a function whose body is `...`, with or without a docstring.
"""
