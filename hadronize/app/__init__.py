"""What can be started, and going on with it, as flows of scenes. It loads no Rich, Typer or questionary."""
