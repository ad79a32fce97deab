"""The menus, and starting or resuming each mode, as flows of scenes. It loads no Rich, Typer or questionary."""
