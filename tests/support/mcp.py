"""Talks to a real `suitewise mcp` over stdio, with the official client."""

import json
import sys

from mcp import Client, StdioServerParameters


def mcp_client(*roots, cwd=None):
    arguments = ["-m", "suitewise_hooks", "mcp", *map(str, roots)]
    return Client(StdioServerParameters(command=sys.executable, args=arguments, cwd=cwd))


async def call(client, tool, **arguments):
    """A refusal is the result that has an `error`."""
    result = await client.call_tool(tool, arguments)
    content = json.loads(result.content[0].text)
    assert result.is_error == ("error" in content)
    # It would break the tool's output schema, and some clients then throw.
    assert result.structured_content == (None if result.is_error else content)
    return content
