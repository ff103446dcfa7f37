// What the player can order now, from the actions route, and which unit is selected for it.

const listed = ({ commands, labels, hexes }) =>
  commands.map((command, n) => ({ command, label: labels[n], hex: hexes[n] }));

/** The selected unit's commands, and those that need no unit. */
export function offersOf({ at, unit, actions, unitActions }) {
  if (at) return [];
  const general = listed(actions);
  if (!unit) return general;
  return [...listed(unitActions), ...general.filter(({ command, hex }) => !hex && !command.unit)];
}

/** A unit whose order was taken back; else the same as before; else one that must be ordered. */
export function unitToSelect(unit, before, actions, tookBack) {
  const pressing = actions.commands.find((command) => command.unit)?.unit;
  const sameDecision = JSON.stringify(before?.decision) === JSON.stringify(actions.decision);
  const freed = tookBack && sameDecision && actions.units.find((id) => !before.units.includes(id));
  return freed || (actions.units.includes(unit) ? unit : pressing);
}
