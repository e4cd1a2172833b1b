"""The CAD models, one module for each recipe. Importing the kernel takes over a second, so only workers do."""
