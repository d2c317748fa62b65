"""What every route needs: rate limits and refusals."""
