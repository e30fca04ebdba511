"""What crosses a boundary: setup, orders, refusals, events and Views."""
