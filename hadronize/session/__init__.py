"""A game in progress, local, hosted or joined, behind one interface. Nothing here prints or waits for a person."""
