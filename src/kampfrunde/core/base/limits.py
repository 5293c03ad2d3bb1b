"""The sizes past which input is refused."""

from typing import Final

EXPRESSION_CHARACTERS: Final = 200
DICE: Final = 100
SIDES: Final = 1_000
FIGHTERS: Final = 500
CHARACTERS: Final = 200  # of one game in a campaign
MAP_CELLS: Final = 500
MAP_FILE_BYTES: Final = 50_000_000
CAMPAIGN_BYTES: Final = 2_000_000_000
PICTURE_PIXELS: Final = 100_000_000
WALL_SEGMENTS: Final = 50_000  # drawn or uploaded, doors included
WALL_METRES: Final = 100_000
FILE_BYTES: Final = 5_000_000
SHEET_ROWS: Final = 5_000  # filled ones, in an import
SHEET_COLUMNS: Final = 500
SHEET_CELLS: Final = 1_000_000  # of a workbook, up to its last filled row and column
UNPACKED_BYTES: Final = 20_000_000
ROUNDS: Final = 10_000
LOG_ENTRIES: Final = 1_000_000  # events, answers and steps that one change adds to a fight
NUMBER: Final = 1_000_000
NAME_CHARACTERS: Final = 100
TEXT_CHARACTERS: Final = 2_000
NOTE_CHARACTERS: Final = 10_000  # of a scene
SPEED: Final = 100
SIZE: Final = 10  # the width of a fighter, in metres
WEAPONS: Final = 100
KEYS: Final = 200  # in one of a fighter's tables, such as the skills
EFFECTS: Final = 20  # in one list
STACKED: Final = 20  # of one condition on one fighter
POOLS: Final = 20
MODES: Final = 20  # of one weapon
TABLE_ROWS: Final = 1_000
TABLE_DEPTH: Final = 10  # tables that roll on the next
TABLE_ROLLS: Final = 200  # that follow from one hit, tick or use
TICKS_AT_REST: Final = 10_000  # of one condition, while one span of time passes
FIGHTS: Final = 1_000_000_000
JOBS: Final = 61  # the most that Windows allows
VALUES: Final = 100  # of one thing that is varied
DAMAGE_RESULTS: Final = 1_000  # different results of one damage roll, for exact odds
EXACT_ROLLS: Final = 500_000  # that exact odds go through for the effects of one hit or use
EXACT_ROLLS_FOR_A_BUTTON: Final = 20_000
