"""A hand as every feature stores, tells and draws it."""
