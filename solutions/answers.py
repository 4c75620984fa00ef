"""Questions

Run each experiment with your own functions, and replace None with what you find:

    foldwise experiment q_band_width

or, in Python, `from grader import experiment` and then `experiment("q_band_width")`.

Write a rate as 0.125 or "12.5%", with the digits that the experiment prints. Write yes and no as
True and False, or in quotes. An answer that is right for either edition of splice passes.

"The lesson's folds" are StratifiedKFold(5, shuffle=True, random_state=0), and "the lesson's split"
is train_test_split(test_size=0.3, stratify=y, random_state=0).
"""

# ---- Stratifying (after ex02) ----
# Score make_rbf_model(1, 0.01) on 300 training rows of splice, with five plain folds and with five
# stratified ones. The spread is np.std of the five accuracies, averaged over the shuffles
# np.random.default_rng(0) to np.random.default_rng(39).

# Take the first 300 rows, whose classes are about equally common. Does stratifying at least halve
# the spread? Yes or no.
### BEGIN SOLUTION
q_stratify_balanced = False
### END SOLUTION

# Take the first 285 rows of class -1 and the first 15 of class +1. Does stratifying at least halve
# the spread now? Yes or no.
### BEGIN SOLUTION
q_stratify_rare = True
### END SOLUTION

# ---- Nested cross-validation (after ex04) ----
# Tune make_rbf_model on the 1000 training rows of splice, with C in np.logspace(0.25, 1.25, 3),
# gamma in np.logspace(-2.5, -1.5, 3), and the lesson's folds both inside and outside.

# What accuracy does nested cross-validation estimate? One number, with three decimals.
### BEGIN SOLUTION
q_nested_accuracy = 0.872
### END SOLUTION

# Which is lowest: that estimate ("nested"), the best score of one grid search on all the training
# rows ("grid"), or the accuracy of its refitted winner on the test set ("test")?
### BEGIN SOLUTION
q_lowest_estimate = "nested"
### END SOLUTION

# ---- Spam (after ex07) ----
# Take the lesson's split of Spambase, and StandardScaler followed by LogisticRegression. Choose
# the threshold on out-of-fold scores from the lesson's folds, so that at most 1% of the legitimate
# mail is flagged.

# What share of the test set's spam is caught? Three decimals.
### BEGIN SOLUTION
q_spam_recall = 0.522
### END SOLUTION

# What share of the test set's legitimate mail is flagged? Four decimals.
### BEGIN SOLUTION
q_spam_fpr = 0.0155
### END SOLUTION

# ---- The band on iris (after ex09) ----
# Fit SVC(kernel="linear") to versicolor against virginica, by petal length and width, unscaled, on
# the 70 training flowers of the lesson's split. C is 0.01, 0.1, 1, 10 or 100.

# How many flowers hold the boundary at C = 100? If you use your mask, take tol = 0.001.
### BEGIN SOLUTION
q_support_count = 13
### END SOLUTION

# How wide is the band at C = 100, in cm? Two decimals.
### BEGIN SOLUTION
q_band_width = 0.37
### END SOLUTION

# Which C has the best mean accuracy on the lesson's folds? If several tie, give any one.
### BEGIN SOLUTION
q_best_c = 1
### END SOLUTION

# Which C gives the widest band with no loss in that accuracy?
### BEGIN SOLUTION
q_widest_c = 0.1
### END SOLUTION

# Use sepal length and width instead. Does any C separate the training flowers' species? Yes or no.
### BEGIN SOLUTION
q_sepals_separable = False
### END SOLUTION

# ---- Kernels on wine (after ex10) ----
# Tell cultivar 2 from the other two by the flavanoids alone, on the 124 training wines of the
# lesson's split. Each model scales that feature to x, and then fits an SVM with C = 1. Accuracies
# are means over the lesson's folds.

# How accurate is a linear SVM on x alone? Three decimals.
### BEGIN SOLUTION
q_wine_plain = 0.605
### END SOLUTION

# How accurate is a linear SVM on the quadratic features of x? Three decimals.
### BEGIN SOLUTION
q_wine_lifted = 0.733
### END SOLUTION

# Does an SVM on x with the polynomial kernel of degree 2 predict the same as that one for every
# test wine? Yes or no.
### BEGIN SOLUTION
q_wine_kernel_agrees = True
### END SOLUTION

# With the RBF kernel, which gamma should you choose: 0.3, 1, 3, 10, 100 or 1000?
### BEGIN SOLUTION
q_wine_best_gamma = 3
### END SOLUTION

# ---- Linear against RBF (after ex11) ----
# On the iris petals, scaled, tune a linear SVM (C from 0.01 to 100) and an RBF one (C from 0.1 to
# 100, gamma from 0.01 to 10) in steps of ten, and test both winners. Repeat with random_state 0 to
# 19 for the split and the folds.

# True or false: always take RBF, since the most flexible kernel never does worse on the test set.
### BEGIN SOLUTION
q_always_rbf = False
### END SOLUTION
