"""What can be chosen: options, presets, and the formulas and word rules that they name."""
