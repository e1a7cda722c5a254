"""Credits, debts and wages."""
