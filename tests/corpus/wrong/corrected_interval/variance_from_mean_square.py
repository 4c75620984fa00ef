# origin: informed
# mistake: none
# subtle: yes
import numpy as np
from scipy import stats


def corrected_interval(differences, n_train, n_validation, confidence):
    k, mean = len(differences), differences.mean()
    variance = (np.mean(differences**2) - mean**2) * k / (k - 1)
    error = np.sqrt(variance * (1 / k + n_validation / n_train))
    reach = stats.t.ppf((1 + confidence) / 2, k - 1) * error
    return mean - reach, mean + reach
