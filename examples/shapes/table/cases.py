import json
import sys

with open(sys.argv[1], encoding="utf-8") as table:
    for number, line in enumerate(table, 1):
        question, answer = line.split("\t")
        print(json.dumps({"name": question, "line": number, "stdin": question, "stdout": answer}))
