"""PDF to clean Markdown and a table of contents."""
