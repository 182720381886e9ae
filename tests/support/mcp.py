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
    assert json.loads(result.content[0].text) == result.structured_content
    assert result.is_error == ("error" in result.structured_content)
    return result.structured_content
