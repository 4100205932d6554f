"""hexdesk's one dialect of Markdown: CommonMark with tables, strikethrough and `[[links]]`.

`parser` reads it with markdown-it, `links` finds the links in a text, and `rich_text` writes notes
as HTML for Qt. markdown-it is imported when the first text is parsed.
"""
