"""The CadQuery models: for each recipe, the module of its name has a `make`. Only workers import them."""
