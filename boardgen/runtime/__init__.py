"""What any long job needs: the cache, the process pool, files, bundled resources and progress."""
