"""Everything that a person sees and types."""
