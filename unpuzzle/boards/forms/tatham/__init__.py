"""The game IDs of Simon Tatham's collection. `games` reads and writes those of the genres."""

#: Each kind, and his name for its game.
GAMES = {
    "traintracks": "tracks",
    "pegs": "pegs",
    "sudoku": "solo",
    "killer": "solo",
    "calcudoku": "keen",
    "skyscrapers": "towers",
    "futoshiki": "unequal",
    "nonogram": "pattern",
    "hitori": "singles",
    "kurodoko": "range",
    "akari": "lightup",
    "tents": "tents",
    "slant": "slant",
    "slitherlink": "loopy",
    "masyu": "pearl",
    "hashi": "bridges",
    "fillomino": "filling",
    "shikaku": "rect",
    "galaxies": "galaxies",
}


def kind_played_in(game: str, parameters: str) -> str | None:
    if game == "solo" and "k" in parameters:
        return "killer"
    return next((kind for kind, its_game in GAMES.items() if its_game == game), None)
