"""How Agent Down's older stories are brought up to date."""

from coldopen.engine.upgrades import StepUpgrade, StoredStep


def _store_the_fate(step: StoredStep) -> None:
    """Format 1 kept the fate only as the lines that told it."""
    stage, told = step.state["stage"], " ".join(event["line"] for event in step.events)
    if step.parent and stage["name"] in ("fate", "closed"):
        before = step.parent["stage"]
        stage["lives"] = before.get("lives", "The Agent lives" in told)
        stage["fewest"] = before.get("fewest", ": the fewest." in told)


UPGRADES = [StepUpgrade("state", _store_the_fate)]
