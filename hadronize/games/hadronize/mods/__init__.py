"""The bundled mods. Each uses only what a mod from a file can."""
