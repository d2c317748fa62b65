"""Where heavy work runs: locally, or on a Dask cluster."""
