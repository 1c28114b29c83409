"""What tasks and sections share: layers, the recorder of estimates, and the types of results."""
