"""`foldwise grade`: a whole class, on this machine or on a Dask cluster."""
