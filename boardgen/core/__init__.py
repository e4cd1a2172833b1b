"""Plain data: boards, tables, rulebooks, findings, colours and errors."""
