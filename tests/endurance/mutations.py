"""Spoiling a file a little: its bytes, and what is inside it if it is JSON, text, a zip or gzip."""

import gzip
import io
import json
import re
import zipfile
from contextlib import suppress

ODD_VALUES = [
    *(None, True, "", "x\ny", "<b>&", "\ud800", "go", "night", "brighter-worlds", "9999d9999"),
    *([], {}, [0, 0], [200, -200], [10**6, 3], [2**63, -(2**63)]),
    *(0, 1, -1, 3, 7, 25, 999, 4096, 70_000, 2**31, 10**20, 10**400),
    *(0.5, -0.5, 1e-300, 1e300, float("nan"), float("inf")),
]
ODD_WORDS = [str(value).encode(errors="replace") for value in ODD_VALUES] + [b"[" * 5000]


def mutated(rng, data):
    if rng.random() > 0.12:
        if data.startswith(b"PK"):
            return _in_zip(rng, data)
        if data.startswith(b"\x1f\x8b"):
            return gzip.compress(mutated(rng, gzip.decompress(data)), 1, mtime=0)
        with suppress(ValueError, IndexError):
            return _in_json(rng, data)
        for encoding in ("utf-8", "utf-16"):
            with suppress(UnicodeError, IndexError):
                return _in_text(rng, data.decode(encoding).encode()).decode().encode(encoding)
    return _in_bytes(rng, data)


def _in_zip(rng, data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    weights = [8 if re.search(r"\.(jsonl?|xml|zip)$", name) else 1 for name in members]
    (name,) = rng.choices(list(members), weights)
    if rng.random() < 0.03:
        del members[name]
    else:
        members[name] = mutated(rng, members[name])
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return stream.getvalue()


def _slots(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _slots(value[key])


def _in_json(rng, data):
    """One value, or one a line."""
    try:
        documents = [json.loads(data)]
    except ValueError:
        documents = [json.loads(line) for line in data.splitlines()]
    # A part is chosen first, or the longest list would get nearly every change.
    part, key = documents, rng.randrange(len(documents))
    while isinstance(part[key], dict | list) and part[key] and rng.random() < 0.6:
        part = part[key]
        key = rng.choice(list(part) if isinstance(part, dict) else range(len(part)))
    slots = list(_slots(part[key])) or [(part, key)]
    (owner, key), (other, other_key), luck = rng.choice(slots), rng.choice(slots), rng.random()
    if luck > 0.3 and isinstance(owner[key], str) and owner[key].startswith('{"'):
        owner[key] = _in_json(rng, owner[key]).decode()  # as Tiled's properties hold it
    elif luck < 0.12:
        del owner[key]
    elif luck < 0.2 and isinstance(owner, dict):
        owner[rng.choice(ODD_WORDS).decode()] = owner.pop(key)
    elif luck < 0.35:
        owner[key] = json.loads(json.dumps(other[other_key]))
    else:
        alike = [value for value in ODD_VALUES if type(value) is type(owner[key])]
        owner[key] = rng.choice(alike * 10 + ODD_VALUES)
    return "".join(json.dumps(document) + "\n" for document in documents).encode()


def _in_text(rng, data):
    pattern = rng.choice([rb"-?\d+(\.\d+)?", rb"-?\d+(\.\d+)?", rb"\w+", rb'"[^"]*"', rb".*\n"])
    found = list(re.finditer(pattern, data))
    spot, other = rng.choice(found), rng.choice(found)
    nearby = str(rng.choice((0, 1, 2, 6, 24, 99, 9999))).encode()  # which a check lets through
    new = rng.choice(
        [
            b"",
            nearby,
            nearby,
            other[0],
            spot[0] * 50,
            spot[0][:40] * 2000,
            *rng.sample(ODD_WORDS, 4),
        ]
    )
    return data[: spot.start()] + new + data[spot.end() :]


def _in_bytes(rng, data):
    at, length = rng.randrange(len(data) + 1), rng.choice((1, 1, 1, 2, 4, 60))
    new = rng.choice([rng.randbytes(length), *(bytes([byte]) * length for byte in (0, 1, 3, 255))])
    return rng.choices(
        [data[:at] + new + data[at + length :], data[:at] + new + data[at:], data[:at]], [6, 1, 1]
    )[0]
