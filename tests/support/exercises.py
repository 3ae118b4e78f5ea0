"""Every exercise and quiz of the course, by names such as "margin.width"."""

from support.labs import modules

from svmcourse.exercises import Exercise, Quiz


def all_of(kind):
    return {
        f"{module.__name__.rpartition('.')[2]}.{name}": value
        for module in modules("svmcourse.exercises")
        for name, value in vars(module).items()
        if isinstance(value, kind)
    }


EXERCISES, QUIZZES = all_of(Exercise), all_of(Quiz)
