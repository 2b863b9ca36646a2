"""Web hosts that treat a folder's address in their own ways."""

import shutil

from harness import FileHost


class CleanUrls(FileHost):
    """Vercel with `cleanUrls` on and `trailingSlash` off, which is the hardest of its settings.

    A folder's page is at its address with no final slash, and its other addresses lead there.
    """

    def route(self, path):
        clean = path.removesuffix("/index.html").removesuffix("/")
        if clean != path:
            return 308, {"Location": clean}
        is_folder = (self.folder / f"{path}/".removeprefix(self.PREFIX)).is_dir()
        return f"{path}/index.html" if is_folder else path


class Itch(FileHost):
    """itch.io. Each upload has a numbered folder, and all but a file is refused with 403."""

    PREFIX = "/html/1001/"

    def __init__(self, upload, folder):
        super().__init__(shutil.copytree(upload, folder))
        with (folder / "index.html").open("a") as index:  # it adds a script of its own
            index.write('<script defer src="/htmlgame.js"></script>')

    def upload_again(self):
        self.PREFIX = "/html/1001-2002/"  # as its uploader, butler, numbers them

    def route(self, path):
        is_ours = path.startswith(self.PREFIX)
        is_file = is_ours and (self.folder / path.removeprefix(self.PREFIX)).is_file()
        return path if is_file else (403, {})

    def game_page(self, folder):
        """Writes into another host's folder the page that shows the game in a frame."""
        frame = f'<iframe src="{self.url}index.html" width="800" height="700"></iframe>'
        (folder / "index.html").write_text(frame)
