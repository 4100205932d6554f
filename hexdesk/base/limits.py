"""The stated limits. Past one of them, hexdesk refuses at once and names it."""

MAX_SIDE = 4096
MAX_HEX_NUMBER = 9999
MAX_FILE_BYTES = 512 * 2**20
MAX_PICTURE_PIXELS = 256_000_000
MAX_LAYER_ID = 65_535  # of a terrain or region, whose layers hold 16 bits
MAX_MAPS = 500
MAX_MAP_DEPTH = 10  # maps within maps, the outermost included
MAX_SCALE = 36  # hexes of a detail map across one of its parent's
USUAL_SCALE = 6
MAX_TOTAL_SCALE = 2000  # of detail maps within each other, multiplied
MAX_SIGHT = 100  # hexes
MAX_DETAIL_SIDE = 400  # of a detail map as it is made
MAX_PARTIES = 50
MAX_NAME = 100  # letters, of a map or a party
MAX_SUPPLIES = 99_999
MAX_ELEVATION = 32_000
MAX_TABLE_DEPTH = 20
MAX_DICE = 1000
