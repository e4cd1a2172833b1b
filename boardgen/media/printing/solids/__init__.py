"""The CadQuery models, one module for each recipe. Importing any of them takes seconds, so only workers do."""
