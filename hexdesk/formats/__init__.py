"""Reading other programs' files. `registry` chooses a map's reader, which returns `Imported`.

Each format has a module or a package. They share `files`, `text` and `conversion`.
"""
