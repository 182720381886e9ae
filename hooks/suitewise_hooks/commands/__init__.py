"""One module per command, each with `add_arguments(parser)` and `run(args) -> exit code`.

A module is imported only when its command is run, so nothing may be imported here.
"""

SUMMARIES = {
    "check": "List findings, each with its code",
    "score": "Show the hygiene scorecard",
    "tests": "List the tests by risk or sleep, or those that a change touches",
    "unused": "List the helpers, members and fixtures that no test reaches",
    "hook": "Judge a commit by what it introduces",
    "init": "Set up the commit hook in this repository",
    "probe": "Run tests under stress, and replace sleeps with proof",
    "migrate": "Carry eslint-plugin-playwright's setup over",
    "rules": "List the rules",
    "explain": "Show one rule's reason and examples",
    "suppressions": "List every suppression with its reason and age",
    "runs": "Count flakes in Playwright's run reports",
    "quality": "Score, record and compare what tests are worth",
    "audit": "Review a suite in 18 categories",
    "preflight": "Run the checklist for a new test",
    "scan": "Map the testing of a whole repository",
    "lsp": "Run the language server on stdio",
    "mcp": "Run the MCP server on stdio",
}
SERVERS = ("lsp", "mcp")
