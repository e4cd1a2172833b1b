"""`boardgen games`."""

from boardgen.cli.common import HaveOption, JsonOption, out, print_json, progress_display


def games(have: HaveOption = None, as_json: JsonOption = False) -> None:
    """List the bundled games."""
    from rich.table import Column, Table

    from boardgen import api

    with progress_display() as progress:
        shelf = api.shelf(have=have or (), progress=progress)
    if as_json:
        print_json(shelf.to_json())
        return
    figures = ["Players", "Minutes", "Age", *(["To print"] if have else [])]
    columns = [Column("Name", no_wrap=True), *(Column(name, justify="right") for name in figures), Column("Verdict")]
    table = Table(*columns, box=None, pad_edge=False)
    for game in shelf.games:
        grams = [f"{game.grams} g"] if have else []
        verdict = f"{game.verdict} ({', '.join(game.findings)})" if game.findings else game.verdict
        table.add_row(game.name, str(game.players), str(game.minutes), f"{game.age}+", *grams, verdict)
    out.print(table)
    out.print("\nBuild one:   boardgen build dino-dash\nChange one:  boardgen new --from dino-dash -o mine.yaml")
