"""`boardgen solve`."""

from boardgen.cli.common import ConfigArgument, JsonOption, load_config, out, print_json, progress_display


def solve(config: ConfigArgument, as_json: JsonOption = False) -> None:
    """The exact win shares of a small game for two, under perfect play."""
    from boardgen import api

    layout = load_config(config)
    with progress_display() as progress:
        solution = api.solve(layout, progress=progress)
    if as_json:
        print_json(solution.to_json())
        return
    out.print(f"{layout.title}: perfect play, from {solution.positions:,} positions", style="bold")
    for player, share in zip(layout.players, solution.win_share, strict=True):
        out.print(f"  {share:7.2%}  {player.name}")
