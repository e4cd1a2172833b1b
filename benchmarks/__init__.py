"""Speed, memory and quality figures. Run each as `python -m benchmarks.NAME`."""
