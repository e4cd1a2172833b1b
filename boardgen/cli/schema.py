"""`boardgen schema`."""

from boardgen.cli.common import print_json


def schema() -> None:
    """Print the configs' JSON Schema, for an editor's hints and checks."""
    from boardgen.games.loading import json_schema

    print_json(json_schema())
