"""A stand-in. pdfminer.six imports this for its HTML and XML writers, which we never call."""
