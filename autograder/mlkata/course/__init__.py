"""The trusted side: references, hidden checks and known mistakes. It needs the checkout."""
