"""`boardgen show`."""

from boardgen.cli.common import ConfigArgument, load_config, out


def show(config: ConfigArgument) -> None:
    """Draw the board, with its coordinates."""
    from boardgen.games import game_of
    from boardgen.media.terminal import picture

    layout = load_config(config)
    out.print(picture(game_of(layout).table(layout)), soft_wrap=True)
