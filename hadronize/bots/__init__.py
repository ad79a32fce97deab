"""Running a bot: in this process, in a process of its own, or as a program."""
