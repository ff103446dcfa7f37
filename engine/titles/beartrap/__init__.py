"""Into a Bear Trap. Rule numbers are those of the published rulebook."""
