"""Many submissions: intake, the batch, nbgrader and exports."""
