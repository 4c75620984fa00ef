# origin: blind
# subtle: yes
# mistake: assumes-zero-one zero-denominator
"""Two faults: only 0 counts as negative, and a zero denominator raises."""


def precision_recall_f1(y_true, y_pred):
    tp = fp = fn = 0
    for i in range(len(y_true)):
        if y_true[i] == 1 and y_pred[i] == 1:
            tp += 1
        if y_true[i] == 0 and y_pred[i] == 1:
            fp += 1
        if y_true[i] == 1 and y_pred[i] == 0:
            fn += 1
    precision = tp / (tp + fp)
    recall = tp / (tp + fn)
    return precision, recall, 2 * precision * recall / (precision + recall)
