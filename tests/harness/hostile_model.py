"""A model with markup in every name and text that a picture or a page can show."""

import json

# Each is short enough to be shown whole in a diagram.
NAMES = {
    "message": "<img src=x onerror=f()>",
    "field": "</td>&amp;",
    "component": '</svg><b>"C\\N',
    "port": "p';--]]>",
    "part": "../<u>a</u>",
    "state": "**s** #35; %%{x}",
    "other": "end; direction LR",
    "variable": "$$v$$ |_é_|",
}
TITLE = "</title></script><script>alert(1)</script>"
TEXT = "<!-- <iframe src='x'> & \"so\" \\ on"
UNIT = "<i>N"

MODEL = """
/// {text}
message `{message}` {{ `{field}`: u8 unit "{unit}" }}
/// {text}
component `{component}` {{
  in `{port}` receives `{message}`
  var `{variable}`: u8
  satisfies R1
  states {{
    state `{state}`
    state `{other}` {{ state Inner }}
    `{state}` -> `{other}` on `{port}` do {{ `{variable}` = 1 }}
    `{other}` -> `{state}` sometime if "<b>words</b>"
  }}
}}
component Source {{ out o sends `{message}`; protocol {{ loop {{ send `{message}` }} }} }}
system S {{ part `{part}`: `{component}`; part source: Source; link source.o -> `{part}`.`{port}` {{ lossy }} }}
requirement R1 "{title}" {{ text {quoted}; property never `{part}` in `{other}` }}
requirement R2 "{title}" {{ property `{message}`.`{field}` < 5 }}
case C1 "{title}" {{
  verifies R1
  do send(`{part}`.`{port}`, `{message}`(9))
  do print("{title}")
}}
""".format(**NAMES, title=TITLE, text=TEXT, quoted=json.dumps(TEXT), unit=UNIT)

LOG = "".join(
    json.dumps(line) + "\n"
    for line in [
        {"t": 0, "part": NAMES["part"], "state": NAMES["state"]},
        {"t": 1, "message": NAMES["message"], "fields": {NAMES["field"]: 9}},
        {"t": 2, "part": NAMES["part"], "state": "Inner"},
        {"t": 3, "message": NAMES["message"], "fields": {NAMES["field"]: 1}},
    ]
)

# The elements that those would make if they were read as markup. archec's own pages have none of them.
INTRUDERS = "img, b, u, i, iframe, em, .katex"
