"""What says that an answer is right: a function, a program, a checker or rules."""
