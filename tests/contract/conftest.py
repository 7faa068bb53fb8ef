from tests.contract.games import fourth_game  # noqa: F401
