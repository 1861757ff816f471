"""The browser table: a lobby, the pages that seats play on, and the JSON API behind them."""
