"""The written questions: their marking scheme, their key, and the experiments behind them."""
