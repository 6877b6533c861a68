# Steps through root() of frames.c. At each of that file's instructions, unwinding must find main as root() was called.
import re

import gdb

PRESERVED = {
    "i386": r"rbx|rbp|r1[2-5]",
    "aarch64": r"x19|x2[0-9]|v[89]|v1[0-5]",
    "riscv": r"fp|s\d+|fs\d+",
    "arm": r"r[4-9]|r1[01]|d[89]|d1[0-5]",
}


def preserved_part(frame, name):
    value = frame.read_register(name)
    return str(value["d"]["u"][0] if name.startswith("v") else value)


def state_of_main(registers):
    frame = gdb.newest_frame()
    while frame is not None and frame.name() != "main":
        frame = frame.older()
    return frame and {name: preserved_part(frame, name) for name in registers}


gdb.execute("break *root")
gdb.execute("continue")
gdb.execute("set suppress-cli-notifications on")
architecture = gdb.newest_frame().architecture()
pattern = next(names for family, names in PRESERVED.items() if architecture.name().startswith(family))
registers = ["pc", "sp"] + [each.name for each in architecture.registers() if re.fullmatch(pattern, each.name)]
expected = state_of_main(registers)
visited = set()
while gdb.newest_frame().name() != "main":
    frame = gdb.newest_frame()
    source = frame.find_sal().symtab
    if source is not None and source.filename.endswith("frames.c"):
        visited.add(frame.name())
        if state_of_main(registers) != expected:
            print("wrong at", gdb.execute("x/i $pc", to_string=True).strip())
    gdb.execute("stepi", to_string=True)
print("visited", *sorted(visited))
