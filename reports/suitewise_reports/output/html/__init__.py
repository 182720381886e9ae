"""Self-contained HTML reports. Describe one as a `page.Page` and give it to `shell.render`."""
