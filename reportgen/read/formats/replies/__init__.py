"""The replies of models, as their vendors' batch interfaces return them."""
