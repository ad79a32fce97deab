"""The campaign as data: a run, what it is offered, and what it earns. Its content is in `bundled_mods/campaign`."""
