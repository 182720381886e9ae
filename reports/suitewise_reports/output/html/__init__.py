"""Self-contained HTML reports. `render.render_html` makes one from a `blocks.Page`."""
