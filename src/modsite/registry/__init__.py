"""Everything that touches MLflow: the store, runs, the pyfunc, versions and their aliases."""
