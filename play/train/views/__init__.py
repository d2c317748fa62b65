"""The pages under /train/, and the requests that they make."""
