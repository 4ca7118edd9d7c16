"""A problem file's Z3 rules and CP-SAT model, as oracles."""
