"""Document -> Markdown, JSON, an outline, or a PDF's bookmarks."""
