"""The longer judges and symptoms, kept apart so that an exercise reads like a marking scheme."""
