"""Prints a case for each sh block of a Markdown file. The blocks after it hold its answers."""
import json
import re
import sys

PIECE = re.compile(r"^#+ (?P<heading>[^\n]*)|^```(?P<kind>\w+) ?(?P<note>[^\n]*)\n(?P<body>.*?)^```", re.M | re.S)

with open(sys.argv[1], encoding="utf-8-sig") as manual:
    text = manual.read()

cases, heading = [], ""
for piece in PIECE.finditer(text):
    if piece["heading"]:
        heading = piece["heading"]
    elif piece["kind"] == "sh":
        line = text.count("\n", 0, piece.start("body")) + 1
        # An example that shows no output may print anything.
        cases.append({"name": heading, "line": line, "text": piece["body"], "stdout": None, "known": piece["note"]})
    elif piece["kind"] in ("stdout", "stderr"):
        cases[-1][piece["kind"]] = piece["body"]
print(json.dumps(cases))
