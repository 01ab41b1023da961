"""Generates C, and builds small programs around it as a user would."""

import json
import re
import subprocess

STRICT = ["-std=c99", "-Wall", "-Wextra", "-Werror", "-pedantic"]
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]

# What arche_runtime.h and arche_print.h ask of a user who has one thread.
SUPPLIED = r"""
#include <stdio.h>
#include <string.h>
#define MS 1000000
uint32_t arche_lock(void) { return 0; }
void arche_unlock(uint32_t key) { (void)key; }
void arche_on_error(arche_error_t error, const char *where) { printf("%s at %s\n", arche_error_text(error), where); }
void arche_on_print(const char *text) { fputs(text, stdout); }
void arche_on_print_real(double value) { printf("%g", value); }
"""


def run(*words, cwd=None, input="", status=0, env=None):
    done = subprocess.run(
        list(map(str, words)), cwd=cwd, input=input, capture_output=True, text=True, timeout=300, check=False, env=env
    )
    assert done.returncode == status, f"{words} ended with {done.returncode}:\n{done.stdout[-3000:]}{done.stderr}"
    return done


def generate(archec, model, output, *flags, target="c", env=None):
    """Gives the target's folder."""
    done = archec("gen", model, "--target", target, "-o", output, "--json", *flags, env=env)
    assert done.status == 0, done.stdout
    return output / target


def build(folder, source, *flags):
    """Links `source` with the modules and the runtime in the folder, and gives the program."""
    headers = "".join(f'#include "{header.name}"\n' for header in sorted(folder.glob("*.h")))
    main = folder.parent / "user.c"
    main.write_text(headers + SUPPLIED + source)
    run("gcc", *STRICT, *SANITIZERS, *flags, "-I", folder, main, *folder.glob("*.c"), "-o", main.with_suffix(""))
    return main.with_suffix("")


def plain(name):
    """What a name in the model and its identifier in C have in common."""
    return re.sub("[^a-z0-9]", "", name.lower())


class Codecs:
    """The codecs that are generated for a model, with a program that decodes frames and encodes them again."""

    def __init__(self, folder):
        header = re.sub(r"/\*.*?\*/", "", (folder / "arche_types.h").read_text(), flags=re.DOTALL)
        self.structs = {name: body for body, name in re.findall(r"typedef struct \{([^}]*)\} (\w+);", header)}
        with_fields = r"bool (\w+)_decode\(\s*\w+ \*msg,"
        # By their headings, since a DBC file may have both `Data_2` and `Data2`.
        sections = re.split(r"/\* ---- (.+) ---- \*/", (folder / "arche_types.c").read_text())
        self.stems = {
            message: stem
            for message, code in zip(sections[1::2], sections[2::2], strict=True)
            for stem in re.findall(with_fields, code)
        }
        assert len(self.stems) == len(re.findall(with_fields, header))
        functions = "".join(self.function(stem) for stem in self.stems.values())
        calls = "".join(f'if (!strcmp(name, "{stem}")) try_{stem}(data, n);\n' for stem in self.stems.values())
        main = folder.parent / "codecs.c"
        main.write_text(f"""#include "arche_types.h"\n{SUPPLIED}{functions}
            int main(void) {{
              char name[256]; uint8_t data[64]; size_t n;
              while (scanf("%255s %zu", name, &n) == 2) {{
                for (size_t i = 0; i < n; i++) if (scanf("%2hhx", &data[i]) != 1) return 1;
                {calls}
              }}
            }}""")
        self.program = main.with_suffix("")
        shared = [path for path in folder.glob("arche_*.c") if path.stem != "arche_inbox"]
        run("gcc", *STRICT, "-I", folder, main, *shared, "-o", self.program)

    def scalars(self, kind, place):
        if kind not in self.structs:
            yield kind, place
        for inner, name, length in re.findall(r"(\w+) (\w+)(?:\[(\d+)\])?;", self.structs.get(kind, "")):
            for item in [f"[{i}]" for i in range(int(length))] if length else [""]:
                yield from self.scalars(inner, f"{place}.{name}{item}")

    def function(self, stem):
        prints = ""
        for kind, place in self.scalars(f"{stem}_msg_t", "msg"):
            is_real, is_signed = kind in ("float", "double"), kind.startswith("int")
            form, cast = ("%a", "double") if is_real else ("%jd", "intmax_t") if is_signed else ("%ju", "uintmax_t")
            prints += f'printf(" {plain(place[4:].replace(".at[", "["))}={form}", ({cast}){place});\n'
        return f"""static void try_{stem}(uint8_t *data, size_t n) {{
              {stem}_msg_t msg;
              if (!{stem}_decode(&msg, data, n)) {{ puts("refused"); return; }}
              n = {stem}_encode(&msg, data);
              for (size_t i = 0; i < n; i++) printf("%02x", data[i]);
              {prints} puts("");
            }}\n"""

    def knows(self, message):
        return message in self.stems

    def read(self, frames):
        """For each (message, hex digits): its values by their `plain` names, and the digits that those encode to."""
        text = "".join(f"{self.stems[message]} {len(data) // 2} {data}\n" for message, data in frames)
        for line in run(self.program, input=text).stdout.splitlines():
            data, *pairs = line.split()
            values = (pair.split("=") for pair in pairs)
            yield (
                {name: int(text) if text.lstrip("-").isdigit() else float.fromhex(text) for name, text in values},
                data,
            )


def with_deployment(model, dice, threads="xy"):
    """For a random model's text: a deployment that spreads its parts over threads, and routes some of its messages."""
    system = model[model.index("\nsystem ") :].split("\n}")[0]
    seats = {}
    for part in re.findall(r"part (\w+)", system):
        seats.setdefault(dice.choice("ab"), {}).setdefault(dice.choice(threads), []).append(part)
    binaries = "".join(
        f"binary {binary}_fw {{\n"
        + "".join(f"thread {name} {{ period 1ms; runs {', '.join(parts)} }}\n" for name, parts in seated.items())
        + "}\n"
        for binary, seated in seats.items()
    )
    routed = [message for message in re.findall(r"^message (\w+)", model, re.MULTILINE) if dice.random() < 0.7]
    routes = "".join(f"route {message} on wire {{ id {number} }}\n" for number, message in enumerate(routed, 1))
    return f"{model}\ndeployment {{\nbus wire: can-fd\n{routes}{binaries}}}\n"


def results_in(file):
    return json.loads(file.read_text())
