"""A preview on this computer alone, rebuilt and reloaded when an input changes."""

import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from mkdocs.livereload import LiveReloadServer

HOST = "127.0.0.1"


def preview(
    build: Callable[[Path], bool],
    inputs: Callable[[], Iterable[Path]],
    port: int,
    announce: Callable[[str], None],
    open_browser: bool,
) -> bool:
    """Serve until interrupted, unless the first `build` fails and returns False."""
    with tempfile.TemporaryDirectory(prefix="reportgen-") as scratch:
        folder = Path(scratch) / "report"
        if not build(folder):
            return False

        def watch() -> None:
            for path in filter(Path.exists, inputs()):
                server.watch(str(path))

        def rebuild() -> None:
            build(folder)
            watch()

        server = LiveReloadServer(rebuild, HOST, port, root=str(folder / "site"))
        watch()
        announce(server.url)
        try:
            server.serve(open_in_browser=open_browser)  # type: ignore[no-untyped-call]
        except KeyboardInterrupt:
            pass
        finally:
            server.shutdown()
    return True
