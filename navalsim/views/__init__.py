"""What users read and look at: tables, the story, charts, pages and reports."""
