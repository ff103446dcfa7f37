"""The words that follow a figure, if it has a target."""


def at_least(figure, target, unit=""):
    return "" if target is None else _beside(f"{target}{unit}", figure >= target)


def at_most(figure, target, unit=""):
    return "" if target is None else _beside(f"at most {target}{unit}", figure <= target)


def _beside(target, met):
    return f" (target {target}: {'met' if met else 'MISSED'})"
