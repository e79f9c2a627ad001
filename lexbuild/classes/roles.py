"""Who does what, in each built-in class (Merlo and Stevenson 2001; Levin 1993 for feelings)."""

ROLES: dict[str, dict[str, tuple[str, ...]]] = {
    # "The horse raced", and "the rider raced the horse": the horse still does the running.
    "manner-of-motion": {"subj": ("Agent",), "subj obj": ("Causer", "Agent")},
    # "The ice melted", and "the sun melted the ice".
    "change-of-state": {"subj": ("Theme",), "subj obj": ("Causer", "Theme")},
    "object-drop": {"subj": ("Agent",), "subj obj": ("Agent", "Theme")},
    "psych-state": {"subj obj": ("Experiencer", "Stimulus")},
    "psych-causative": {"subj obj": ("Stimulus", "Experiencer")},
}
"""By class, and then by pattern: the role of each slot in turn."""
