"""What the tests of many pages do to one."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

AXE = Axe().axe_script
# `visit` gives every page this, so that a test can wait for the page's replies.
COUNT_REQUESTS = """{
  const send = fetch;
  window.unanswered = 0;
  window.fetch = (...request) => {
    const reply = send(...request), answered = () => window.unanswered--;
    window.unanswered++;
    reply.then((each) => each.clone().blob()).then(answered, answered);
    return reply;
  };
}"""


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def press_by_keyboard(within, name):
    """This is never taken for the second half of a double tap."""
    button = within.get_by_role("button", name=name, exact=True)
    expect(button).to_be_enabled()
    button.press("Enter")


def violations(page):
    """All that axe finds, however slight. A page comes empty and fills itself, so this waits until it has."""
    page.wait_for_function("() => document.querySelector('h1') && !window.unanswered")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    found = page.evaluate("axe.run({ resultTypes: ['violations'] }).then((results) => results.violations)")
    return [(each["id"], each["nodes"][0]["html"][:120]) for each in found]


def hold(page, pattern):
    """Keep the next such request from the server. Gives a function that lets it go."""
    held = []
    page.route(pattern, lambda route: held.append(route), times=1)

    def release():
        for _ in range(400):
            if held:
                return held[0].continue_()
            page.wait_for_timeout(50)
        raise AssertionError(f"Nothing asked for {pattern}.")

    return release
