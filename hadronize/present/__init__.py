"""What a viewer is shown, as scenes that any front end can draw. It loads no Rich, Typer or questionary."""
