"""Visegrad's orders, for a player who does not type them."""

from engine.table.title.controls import Controls
from engine.titles.visegrad.controls import cautions, fields, labels, standing_forms
from engine.titles.visegrad.state import State

CONTROLS: Controls[State] = Controls(
    label=labels.label,
    fields=fields.of,
    standing=standing_forms.forms,
    costs=fields.costs,
    notes=cautions.notes,
    warnings=cautions.warnings,
)
