"""usage: html_outline.py PAGE: a line for each heading, paragraph, row or picture.

* is bold, ! stands out, # is a hash, and a link has its target in brackets.
"""
import base64
import html.parser
import sys

LINES = ("h1", "h2", "h3", "p", "tr", "dt", "pre")


class Outline(html.parser.HTMLParser):
    line = None

    def handle_starttag(self, tag, attrs):
        if tag in LINES:
            self.line = tag + "!" * (dict(attrs).get("class") in ("highlight", "warning"))
            self.line += "" if tag == "tr" else "\t"
        elif tag == "img":
            encoded = dict(attrs)["src"].split("data:image/svg+xml;base64,")[1]
            svg = base64.b64decode(encoded, validate=True)
            print("img", svg.decode().replace("\n", ""), sep="\t")
        elif self.line:
            self.line += {"th": "\t", "td": "\t", "dd": "\t", "strong": "*", "span": "#",
                          "a": f"({dict(attrs).get('href')})"}[tag]

    def handle_data(self, data):
        if self.line:
            self.line += data

    def handle_endtag(self, tag):
        if tag == "dd" or tag in LINES and tag != "dt":
            print(self.line)
            self.line = None


sys.stdout.reconfigure(encoding="utf-8")
with open(sys.argv[1], encoding="utf-8") as page:
    Outline().feed(page.read())
