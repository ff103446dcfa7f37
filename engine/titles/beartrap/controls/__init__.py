"""The orders of Into a Bear Trap, for a player who does not type them."""

from engine.table.title.controls import Controls
from engine.titles.beartrap.controls import cautions, fields, labels, standing_forms
from engine.titles.beartrap.state import State

CONTROLS: Controls[State] = Controls(
    label=labels.label,
    fields=fields.of,
    forms=fields.forms,
    standing=standing_forms.forms,
    costs=fields.costs,
    notes=cautions.notes,
    warnings=cautions.warnings,
)
