"""The file names that hold JavaScript or TypeScript."""

SCRIPT_SUFFIXES = (".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs")
# `<T>value` is a cast in these and JSX in the others, so they need a grammar of their own.
SUFFIXES_WITHOUT_JSX = (".ts", ".mts", ".cts")


def is_script(path: str) -> bool:
    return path.endswith(SCRIPT_SUFFIXES)
