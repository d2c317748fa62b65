"""Making the value network: solves for data, and the fit to them."""
