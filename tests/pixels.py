"""Reading cells back out of pictures."""

from PIL import Image, ImageSequence

BLACK, WHITE, GRAY = (0, 0, 0), (255, 255, 255), (190, 190, 190)


def frames_of(path):
    with Image.open(path) as image:
        return [frame.convert("RGB") for frame in ImageSequence.Iterator(image)]


def expected_picture(board, size):
    """The RGB bytes of a saved picture, worked out a pixel at a time."""
    lines = size >= 5
    inset = 0 if lines else 1

    def color(x, y):
        x, y = x - inset, y - inset
        if not (0 <= x < board.width * size and 0 <= y < board.height * size):
            return GRAY
        if lines and (x % size == 0 or y % size == 0):
            return GRAY
        return BLACK if board.cells[y // size][x // size] else WHITE

    width, height = board.width * size + inset + 1, board.height * size + inset + 1
    return bytes(value for y in range(height) for x in range(width) for value in color(x, y))


def colors_of_cells(image, width, height, size, corner=(0, 0)):
    """The color in the middle of each cell."""
    pixels, left, top = image.convert("RGB").load(), corner[0] + size // 2, corner[1] + size // 2
    return [[pixels[left + c * size, top + r * size] for c in range(width)] for r in range(height)]


def in_black_and_white(cells):
    return [[BLACK if cell else WHITE for cell in row] for row in cells]
