"""Makes the README's screenshot and the tables of docs/keys.md from the program: python docs/regenerate.py"""

import asyncio
from pathlib import Path

from tfidf_tui.settings.options import Settings
from tfidf_tui.storage.opening import Opening, demo_roots
from tfidf_tui.ui.app import ExplorerApp
from tfidf_tui.ui.exporting import screen_as_svg
from tfidf_tui.ui.key_list import sections
from tfidf_tui.ui.screen import MainScreen

DOCS = Path(__file__).parent
GENERATED = "<!-- regenerate.py writes the rest of this page. -->\n"


def keys_page() -> str:
    page = (DOCS / "keys.md").read_text("utf-8").partition(GENERATED)[0] + GENERATED
    for heading, keys in sections(MainScreen).items():
        page += f"\n### {heading}\n\n| Key | Does |\n|---|---|\n"
        page += "".join(f"| {' '.join(f'`{label}`' for label in key.labels)} | {key.help} |\n" for key in keys)
    return page


async def screenshot() -> str:
    app = ExplorerApp(Opening(demo_roots(), Settings()))
    async with app.run_test(size=(112, 32)) as pilot:
        for key in ["up", "O", "down"]:
            await pilot.pause(0.5)
            await pilot.press(key)
        await pilot.pause(0.5)
        return screen_as_svg(app)


if __name__ == "__main__":
    (DOCS / "keys.md").write_text(keys_page(), "utf-8")
    (DOCS / "screenshot.svg").write_text(asyncio.run(screenshot()), "utf-8")
