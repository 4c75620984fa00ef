from sklearn.base import BaseEstimator


class StandIn(BaseEstimator): ...
