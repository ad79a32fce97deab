"""Run an arena on Dask's local cluster, and compare its report. It needs: pip install distributed"""

import sys

from distributed import Client, LocalCluster

import hadronize


def main() -> int:
    entrants = [lambda state: state.active, "ev"]
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        on_dask = hadronize.run_arena(entrants, games=2000, seed=1, executor=client.get_executor())
    same = on_dask == hadronize.run_arena(entrants, games=2000, seed=1)
    print(f"{on_dask.games} games on Dask. The report is {'the same' if same else 'DIFFERENT'} without it.")
    return int(not same)


if __name__ == "__main__":
    sys.exit(main())
