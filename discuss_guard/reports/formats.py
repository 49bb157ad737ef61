"""The formats of `check`. A new one is a module here and a row in FORMATS."""

from discuss_guard.reports import alerts, github, json, markdown, text

# Each takes one result for each workspace. Only a monorepo has several.
FORMATS = {
    "text": text.render,
    "json": json.render,
    "markdown": markdown.render,
    "github": github.render,
    "sarif": alerts.render_sarif,
    "gitlab": alerts.render_gitlab,
}
