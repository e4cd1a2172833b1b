from boardgen.core.errors import explained


def explain(error: Exception) -> str:
    return str(explained(error))
