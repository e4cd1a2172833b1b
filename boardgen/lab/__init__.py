"""Beyond one verdict: comparing, mending and inventing layouts, on one machine or a cluster."""
