"""Foldwise: autograded exercises on model selection and SVM kernels."""

__version__ = "1.0.0"
