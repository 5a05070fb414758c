"""Makes the README's screenshot and the tables of docs/keys.md from the program: python docs/regenerate.py"""

import asyncio
from pathlib import Path

from tfidf_tui.session.opening import Opening, demo_roots
from tfidf_tui.settings.options import Settings
from tfidf_tui.ui.app import ExplorerApp
from tfidf_tui.ui.shell.exporting import screen_as_svg
from tfidf_tui.ui.shell.key_list import key_sections
from tfidf_tui.ui.shell.screen import MainScreen

DOCS = Path(__file__).parent
GENERATED = "<!-- regenerate.py writes the rest of this page. -->\n"


def keys_page() -> str:
    page = (DOCS / "keys.md").read_text("utf-8").partition(GENERATED)[0] + GENERATED
    for heading, keys in key_sections(MainScreen).items():
        page += f"\n### {heading}\n\n| Key | Does | Id |\n|---|---|---|\n"
        for key in keys:
            labels = " ".join(f"`{label}`" for label in key.labels({}))
            page += f"| {labels} | {key.binding.tooltip} | `{key.binding.id}` |\n"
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
