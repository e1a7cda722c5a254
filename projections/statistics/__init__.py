"""Statistics of past rolls, and the odds of the next one."""
