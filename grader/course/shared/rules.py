"""What holds for every exercise."""

FROM_SCRATCH = ("sklearn.model_selection", "sklearn.kernel_approximation")
PART_TWO = "part_two"
