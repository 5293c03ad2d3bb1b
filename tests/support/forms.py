"""An editor's form, filled in as a browser would."""

import json
from html.parser import HTMLParser

from support.web import body


class Form(HTMLParser):
    """An editor as it was opened."""

    def __init__(self, client, address, language="en"):
        super().__init__()
        self.client, self.language = client, language
        self.fields, self.seen, self._templates, self._select = {}, {}, 0, None
        self.page = client.get(address, headers={"Accept-Language": language}).text
        self.feed(self.page)

    def handle_starttag(self, tag, pairs):
        given = dict(pairs)
        self._templates += tag == "template"
        if self._templates:
            return
        is_sent = given.get("type") != "checkbox" or "checked" in given
        if tag == "form":
            self.address, self.opened = given["data-address"], json.loads(given["data-opened"])
            self.address += f"?copy={given['data-copy']}" if given["data-copy"] else ""
        elif tag == "textarea":
            self.fields[given["name"]] = ""
        elif tag == "select":
            self._select = given.get("name")
        elif tag == "option" and "selected" in given and self._select:
            self.fields[self._select] = given["value"]
        elif tag == "input" and "name" in given and is_sent:
            self.fields[given["name"]] = given["value"]

    def handle_data(self, data):
        if data.strip() and self.get_starttag_text().startswith("<textarea"):
            self.fields[next(reversed(self.fields))] = data

    def handle_endtag(self, tag):
        self._templates -= tag == "template"

    def submit(self, changes=(), **more):
        self.fields.update(changes)
        sent = {"fields": self.fields, "opened": self.opened, "seen": self.seen} | more
        headers = {"Accept-Language": self.language}
        outcome = body(self.client.post(self.address, json=sent, headers=headers))
        self.seen |= outcome.get("seen", {})
        return outcome

    def save(self, changes=(), **more):
        outcome = self.submit(changes, **more)
        assert "errors" not in outcome
        return outcome["id"]

    def read_back(self, changes=(), **more):
        self.fields.update(changes)
        path, mark, query = self.address.partition("?")
        sent, headers = {"fields": self.fields} | more, {"Accept-Language": self.language}
        return body(self.client.post(f"{path}/read-back{mark}{query}", json=sent, headers=headers))
