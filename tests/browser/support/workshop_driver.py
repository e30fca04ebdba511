"""Drives the workshop and its editors in a page."""

from math import sqrt

from playwright.sync_api import expect

from game_driver import BrowserPlayer, button_name_pattern


def upload(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


class Modder(BrowserPlayer):
    def card(self, name):
        return self.page.get_by_role("listitem", name=name, exact=True)

    def press_on_card(self, name, button):
        """Press a button on the card of a library item."""
        self.card(name).get_by_role("button", name=button_name_pattern(button)).click()

    def reload_to_title(self):
        """Load the page as a new tab would, which does not return to the open editor."""
        self.page.evaluate("sessionStorage.removeItem('everylastcity open editor')")
        self.page.reload()

    def add_examples(self, *names):
        self.choose("Find more")
        for name in names:
            self.press_on_card(name, "Add")
            expect(self.card(name).get_by_role("button", name="Added")).to_be_visible()
        self.choose("Your library")

    def import_files(self, *files):
        with self.page.expect_file_chooser() as chooser:
            self.press("Import a file")
        chooser.value.set_files(files)

    def enable(self, name):
        self.card(name).get_by_role("checkbox").click()
        expect(self.card(name).get_by_role("checkbox")).to_be_checked()

    def enable_bot(self, name):
        """Enable an imported bot, and allow it to run."""
        self.card(name).get_by_role("checkbox").click()
        self.page.get_by_role("button", name="let it run").click()
        expect(self.card(name).get_by_role("checkbox")).to_be_checked()

    def export_item(self, name, folder):
        with self.page.expect_download() as download:
            self.press_on_card(name, "Export")
        download.value.save_as(path := folder / download.value.suggested_filename)
        return path

    def type_in(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)
        self.page.keyboard.press("Tab")

    def select(self, label, option):
        self.page.get_by_role("combobox", name=label, exact=True).select_option(label=option)

    def pick_hexes(self, label, *places):
        """Pick hexes on the map for a field of a script."""
        field = self.page.get_by_role("group", name=label, exact=True)
        field.get_by_role("button", name="Pick on the map").click()
        for place in places:
            self.click_place(*place)

    def await_edits_saved(self):
        """Wait until an editor's changes are in the library."""
        expect(self.page.locator("[aria-busy=true]")).to_have_count(0)

    def stored_files(self):
        """Return the text of every file in the browser's storage, oldest first."""
        return self.page.evaluate(
            """async () => {
              const done = (request) => new Promise((resolve) => { request.onsuccess = resolve; });
              const database = (await done(indexedDB.open("everylastcity workshop"))).target.result;
              const all = await done(database.transaction("items").objectStore("items").getAll());
              database.close();
              return all.target.result.sort((a, b) => a.addedAt - b.addedAt)
                .map(({ file }) => atob(file.base64));
            }"""
        )

    @property
    def code(self):
        return self.page.frame_locator(".py-editor iframe").get_by_role("textbox")

    def point_of_place(self, column, row):
        """Return the screen point of a map editor position, which may be between hexes."""
        box, (x, y, zoom) = self.map.bounding_box(), self.camera()
        east = (column + int(row) % 2 / 2) * sqrt(3) - x
        return (
            box["x"] + box["width"] / 2 + east * zoom,
            box["y"] + box["height"] / 2 + (row * 1.5 - y) * zoom,
        )

    def click_place(self, column, row):
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(
            *self.point_of_place(column, row)
        )

    def stroke(self, *places):
        self.draw([self.point_of_place(*place) for place in places])
