"""Reads the Dispatch as a player does: its front page, and the pages that open from it."""

from playwright.sync_api import expect


def press(player, button):
    button.tap() if player.touch else button.click()


def front_page(player):
    """Unfold the Dispatch if it is folded, and return its contents."""
    expect(player.dispatch).to_be_visible()
    folded = player.dispatch.locator('.fold[aria-expanded="false"]')
    if folded.count():
        press(player, folded)
    page = player.dispatch.locator(".front-page")
    expect(page).to_be_visible()
    return page


def all_news(player):
    """Open all the news, unless the headline is all that there is, and return the contents."""
    page = front_page(player)
    opener = page.locator('[data-opens="news"]')
    if opener.count():
        press(player, opener)
    return page
